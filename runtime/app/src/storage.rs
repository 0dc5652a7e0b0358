//! Where things are kept: a disk, a browser's storage, or memory.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use typein_cart::Problem;
use typein_convert::Unwrapped;

use crate::mistake::Mistake;

/// Each call is over when it returns, so whatever may be slow is called from a job.
pub trait Storage: Send + Sync {
    /// A file's bytes, but no more than one past `limit`: enough to tell that it is too large.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// The cart in a file, which may be a picture or a stand-alone game.
    fn read_cart(&self, path: &Path) -> Result<Unwrapped, Problem>;

    /// Writes all of `bytes`, or leaves what was there.
    fn write(&self, path: &Path, bytes: &[u8], if_exists: IfExists) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// What is in a folder. Nothing, if it cannot be read.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// `None` if nothing is there.
    fn facts(&self, path: &Path) -> Option<Facts>;

    /// Keeps other windows from taking the same lock, waiting a little for one that has it.
    fn lock(&self, path: &Path) -> io::Result<Lock>;

    /// Like [`Self::lock`], but gives `None` at once if another window has it.
    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        self.lock(path).map(Some)
    }

    /// Makes a folder, and those above it.
    fn make_folder(&self, _folder: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Lets a file be run as a program.
    fn make_runnable(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    /// The one spelling of a path, with no link in it.
    fn real_path(&self, path: &Path) -> PathBuf {
        path.into()
    }

    /// Where the user will find a file.
    fn describe(&self, path: &Path) -> String {
        self.real_path(path).display().to_string()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfExists {
    Replace,
    Refuse,
}

pub struct Facts {
    pub is_file: bool,
    /// Differs after each change.
    pub stamp: u64,
    /// What the file is still known by after a move, where there is such a thing.
    pub serial: Option<String>,
}

/// Held until it is dropped, or its program ends.
pub type Lock = Box<dyn Any + Send>;

/// The text in bytes that were read from `path` with this limit.
pub fn text_in(path: &Path, bytes: &[u8], limit: usize) -> anyhow::Result<String> {
    let (name, kibibytes) = (path.display(), limit / 1024);
    ensure!(
        bytes.len() <= limit,
        "{name}: this is larger than the limit of {kibibytes} KiB"
    );
    Ok(typein_cart::unicode(bytes).map_err(|problem| Mistake::new(name, "", problem))?)
}
