//! The user's folder, in some storage.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use crate::storage::{IfExists, Lock, Storage, text_in};

#[derive(Clone)]
pub struct Home {
    pub storage: Arc<dyn Storage>,
    pub folder: PathBuf,
}

impl Home {
    /// A file or a folder in it, which may not exist yet.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn carts(&self) -> PathBuf {
        self.path("carts")
    }

    pub fn has(&self, path: &Path) -> bool {
        self.storage.facts(path).is_some()
    }

    /// Hold it from reading a file that other windows share until writing it back.
    pub fn lock(&self) -> anyhow::Result<Lock> {
        (self.storage.make_folder(&self.folder))
            .and_then(|()| self.storage.lock(&self.path(".lock")))
            .with_context(|| format!("Cannot write in {}", self.folder.display()))
    }

    /// `None` if there is no such file.
    pub fn read(&self, path: &Path, limit: usize) -> anyhow::Result<Option<Vec<u8>>> {
        match self.storage.read(path, limit) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(error) => Err(error).context(format!("{}: cannot read it", path.display())),
        }
    }

    pub fn read_text(&self, path: &Path, limit: usize) -> anyhow::Result<Option<String>> {
        let bytes = self.read(path, limit)?;
        bytes.map(|bytes| text_in(path, &bytes, limit)).transpose()
    }

    /// Replaces one of Typein's own files, making its folder if need be.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        (self.storage.make_folder(path.parent().unwrap_or(path)))
            .and_then(|()| self.storage.write(path, bytes, IfExists::Replace))
            .with_context(|| format!("Cannot write {}", path.display()))
    }
}
