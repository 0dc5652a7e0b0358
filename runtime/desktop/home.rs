//! The user's folder: carts, saved data, settings and captures.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Context;
use typein_cart::{Header, Problem};
use typein_console::SavedData;
use typein_shell::Settings;

use crate::{files, report};

/// Far more than settings or saved data can take, however they are spelled.
const LARGEST_FILE: usize = 1024 * 1024;

#[derive(Clone)]
pub struct Home(PathBuf);

impl Home {
    pub fn find() -> anyhow::Result<Self> {
        let chosen = env::var_os("TYPEIN_HOME")
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from);
        let usual = || {
            Some(
                directories::ProjectDirs::from("", "", "Typein")?
                    .data_dir()
                    .into(),
            )
        };
        chosen
            .or_else(usual)
            .map(Self)
            .context("there is no home folder; set TYPEIN_HOME to one")
    }

    /// A file or a folder in it, which may not exist yet.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn carts(&self) -> PathBuf {
        self.path("carts")
    }

    pub fn settings_file(&self) -> PathBuf {
        self.path("settings.toml")
    }

    pub fn settings(&self) -> anyhow::Result<Settings> {
        let path = self.settings_file();
        let text = read_if_any(&path)?.unwrap_or_default();
        toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start));
            let line = before.map_or(0, |before| before.matches('\n').count() + 1);
            report::in_file(
                &path.display().to_string(),
                &text,
                Problem::new(line, error.message()),
            )
        })
    }

    pub fn save_file(&self, header: &Header, file: &str, bundled: bool) -> PathBuf {
        self.path(&save_name(header, file, bundled))
    }
}

/// Where a cart's saved data lives, in the user's folder or in a browser's storage. It belongs to
/// the title and the author, or else to the name of the cart's `file`, so it survives edits and
/// moves. Bundled carts have a folder of their own, which no other cart can name.
pub fn save_name(header: &Header, file: &str, bundled: bool) -> String {
    let (name, owner) = match &header.title {
        Some(title) => (
            &**title,
            format!("{title}\n{}", header.author.as_deref().unwrap_or_default()),
        ),
        None => (file, file.into()),
    };
    let folder = if bundled { "saves/bundled" } else { "saves" };
    let owner = crc32fast::hash(owner.as_bytes());
    format!("{folder}/{}-{owner:08x}.json", slug(name))
}

pub fn read_saved(path: &Path) -> anyhow::Result<SavedData> {
    let saved = read_if_any(path)?
        .map(|text| SavedData::from_json(&text))
        .transpose();
    Ok(saved
        .map_err(|error| anyhow::anyhow!("{}: {error}", path.display()))?
        .unwrap_or_default())
}

fn read_if_any(path: &Path) -> anyhow::Result<Option<String>> {
    path.exists()
        .then(|| files::read_text(path, LARGEST_FILE))
        .transpose()
}

/// A cart's own words as a short, harmless part of a file name.
pub fn slug(text: &str) -> String {
    let words = text
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let slug: String = words
        .collect::<Vec<_>>()
        .join("-")
        .to_lowercase()
        .chars()
        .take(32)
        .collect();
    if slug.is_empty() { "cart".into() } else { slug }
}
