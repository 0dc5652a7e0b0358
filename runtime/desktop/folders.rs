//! Where this system keeps the user's things.

use std::env;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use directories::{ProjectDirs, UserDirs};
use typein_app::{Home, SpareFolder};

use crate::disk::Disk;

/// The user's folder: carts, saved data, settings and captures.
pub fn home() -> anyhow::Result<Home> {
    let chosen = env::var_os("TYPEIN_HOME").filter(|folder| !folder.is_empty());
    let usual = || Some(ProjectDirs::from("", "", "Typein")?.data_dir().into());
    let folder = chosen.map(PathBuf::from).or_else(usual);
    Ok(Home {
        storage: Arc::new(Disk),
        folder: folder.context("there is no home folder; set TYPEIN_HOME to one")?,
    })
}

/// For work whose own place cannot be written. The temporary folder is often on another disk.
pub fn spare() -> Vec<SpareFolder> {
    let own = UserDirs::new().map(|user| match user.document_dir() {
        Some(documents) => ("your documents", documents.into()),
        None => ("your home folder", user.home_dir().into()),
    });
    let folders = own
        .into_iter()
        .chain([("the temporary folder", env::temp_dir())]);
    folders
        .map(|(label, path)| SpareFolder { label, path })
        .collect()
}
