//! Files in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use typein_cart::Problem;
use typein_convert::Unwrapped;

use crate::home::Home;
use crate::storage::{Facts, IfExists, Lock, Storage};

type Fails = Box<dyn FnMut(&Path) -> bool + Send>;

/// Clones are the same storage. Its user's folder is `/home`.
#[derive(Clone, Default)]
pub struct MemoryStorage(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    files: BTreeMap<PathBuf, File>,
    locks: BTreeSet<PathBuf>,
    changes: u64,
    fails: Option<Fails>,
}

struct File {
    bytes: Vec<u8>,
    stamp: u64,
    serial: u64,
}

struct Held(MemoryStorage, PathBuf);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.contents().locks.remove(&self.1);
    }
}

impl MemoryStorage {
    pub fn home(&self) -> Home {
        Home {
            storage: Arc::new(self.clone()),
            folder: "/home".into(),
        }
    }

    /// From now on, a write or a removal fails if `fails` says so of its path.
    pub fn fail(&self, fails: impl FnMut(&Path) -> bool + Send + 'static) {
        self.contents().fails = Some(Box::new(fails));
    }

    /// Writes a file in place, as another program might. It never fails.
    pub fn put(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let mut contents = self.contents();
        contents.changes += 1;
        let (bytes, stamp) = (bytes.as_ref().into(), contents.changes);
        let serial = (contents.files.get(path.as_ref())).map_or(stamp, |old| old.serial);
        let file = File {
            bytes,
            stamp,
            serial,
        };
        contents.files.insert(path.as_ref().into(), file);
    }

    pub fn get(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        Some(self.contents().files.get(path.as_ref())?.bytes.clone())
    }

    pub fn rename(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) {
        let files = &mut self.contents().files;
        let moved = files.remove(from.as_ref());
        files.extend(moved.map(|file| (to.as_ref().into(), file)));
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn allow(&self, path: &Path) -> io::Result<()> {
        // Taken out meanwhile, so that it may look at the storage itself.
        let mut fails = self.contents().fails.take();
        let has_failed = fails.as_mut().is_some_and(|fails| fails(path));
        self.contents().fails = fails;
        match has_failed {
            true => Err(io::Error::new(ErrorKind::StorageFull, "the disk is full")),
            false => Ok(()),
        }
    }
}

impl Storage for MemoryStorage {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = self.get(path).ok_or(ErrorKind::NotFound)?;
        bytes.truncate(limit.saturating_add(1));
        Ok(bytes)
    }

    fn read_cart(&self, path: &Path) -> Result<Unwrapped, Problem> {
        let file = self.get(path).map(Cursor::new);
        typein_convert::unwrap_cart(path, file.ok_or(ErrorKind::NotFound.into()))
    }

    fn write(&self, path: &Path, bytes: &[u8], if_exists: IfExists) -> io::Result<()> {
        self.allow(path)?;
        if if_exists == IfExists::Refuse && self.get(path).is_some() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.put(path, bytes);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.allow(path)?;
        let removed = self.contents().files.remove(path);
        removed.map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let contents = self.contents();
        let files = contents.files.keys();
        files
            .filter(|path| path.parent() == Some(folder))
            .cloned()
            .collect()
    }

    /// As on a disk, a folder changes when files come and go, and not when one is written in place.
    fn facts(&self, path: &Path) -> Option<Facts> {
        let contents = self.contents();
        let Some(file) = contents.files.get(path) else {
            let inside = (contents.files.iter()).filter(|(own, _)| own.parent() == Some(path));
            return Some(Facts {
                is_file: false,
                stamp: inside
                    .map(|(_, file)| file.serial)
                    .reduce(u64::wrapping_add)?,
                serial: None,
            });
        };
        Some(Facts {
            is_file: true,
            stamp: file.stamp,
            serial: Some(file.serial.to_string()),
        })
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        self.try_lock(path)?.ok_or(ErrorKind::WouldBlock.into())
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let is_free = self.contents().locks.insert(path.into());
        Ok(is_free.then(|| Box::new(Held(self.clone(), path.into())) as Lock))
    }
}
