//! Copies of unsaved work, in the user's folder. Each is the cart's text under one line of comment,
//! so it runs as it is. A lock beside it tells work in progress from work that was left behind.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::home::Home;
use crate::new_file::Place;
use crate::storage::Lock;

const FOLDER: &str = "recovery";
const VERSION: u32 = 1;
const PREFIX: &str = "-- Typein recovery ";
/// Room for the first line, with a long path in it.
const LARGEST: usize = typein_cart::MAX_BYTES + 64 * 1024;

#[derive(Deserialize, Serialize)]
struct Heading {
    version: u32,
    cart: PathBuf,
    base: Base,
}

/// A checksum of the file that some work began with.
#[derive(Clone, Copy, Deserialize, PartialEq, Eq, Serialize)]
pub struct Base(u32);

impl Base {
    pub fn of(bytes: &[u8]) -> Self {
        Self(crc32fast::hash(bytes))
    }
}

pub struct Work {
    pub cart: PathBuf,
    pub base: Base,
    pub text: String,
}

impl Work {
    fn read(file: &Path, home: &Home) -> anyhow::Result<Option<Self>> {
        let Some(whole) = home.read_text(file, LARGEST)? else {
            return Ok(None);
        };
        let (first, text) = whole.split_once('\n').unwrap_or((&whole, ""));
        let heading: Heading = serde_json::from_str(first.trim_start_matches(PREFIX))
            .context("its first line is damaged")?;
        ensure!(
            heading.version == VERSION,
            "it is from another version of Typein"
        );
        Ok(Some(Self {
            cart: heading.cart,
            base: heading.base,
            text: typein_cart::decode(text.as_bytes())?,
        }))
    }
}

/// One window's place for one cart's copy.
pub struct Recovery {
    pub file: PathBuf,
    cart: PathBuf,
    /// `None` where no lock can be made, which is no reason to keep no copy.
    lock: Option<Lock>,
}

/// A copy on its way to storage, or with no `bytes` its removal.
pub struct RecoveryWrite {
    file: PathBuf,
    bytes: Option<Vec<u8>>,
    /// Held until the copy is gone, so that no other window takes it for work left behind.
    _lock: Option<Lock>,
}

impl Recovery {
    /// Takes over a copy of `cart` that was left behind, or else a place that no window has.
    pub fn claim(cart: &Path, home: &Home) -> Self {
        let cart = home.storage.real_path(cart);
        let stem = typein_convert::slug(&cart.file_stem().unwrap_or_default().to_string_lossy());
        let hash = crc32fast::hash(cart.as_os_str().as_encoded_bytes());
        let (name, folder) = (format!("{stem}-{hash:08x}-"), home.path(FOLDER));
        // If this fails, so does the first copy, which says why.
        let _ = home.storage.make_folder(&folder);
        let mut left = copies(home).filter(|file| {
            let is_its = |work: Work| home.storage.real_path(&work.cart) == cart;
            let own = file.file_name().unwrap_or_default().to_string_lossy();
            own.starts_with(&name) || Work::read(file, home).ok().flatten().is_some_and(is_its)
        });
        let mut number = 0;
        loop {
            let file = left.next().unwrap_or_else(|| {
                number += 1;
                folder.join(format!("{name}{number}.cart"))
            });
            if let Some(recovery) = Self::lock(file, &cart, home) {
                return recovery;
            }
        }
    }

    /// `None` if a window that is open has it.
    fn lock(file: PathBuf, cart: &Path, home: &Home) -> Option<Self> {
        let lock = match home.storage.try_lock(&file.with_extension("lock")) {
            Ok(free) => Some(free?),
            Err(_) => None,
        };
        let cart = cart.into();
        Some(Self { file, cart, lock })
    }

    /// One that cannot be read is moved aside, so that it is not written over.
    pub fn read(&self, home: &Home) -> anyhow::Result<Option<Work>> {
        Work::read(&self.file, home).with_context(|| {
            let set_aside = || -> anyhow::Result<PathBuf> {
                let name = self.file.file_stem().unwrap_or_default().to_string_lossy();
                let bytes = home.storage.read(&self.file, u32::MAX as usize)?;
                let place = Place::numbered(home.path(FOLDER), &name, ".unread");
                let aside = place.write(&bytes, &*home.storage)?;
                Ok(home.storage.remove(&self.file).map(|()| aside)?)
            };
            let place = set_aside().unwrap_or_else(|_| self.file.clone());
            format!("{}: this recovery copy cannot be used", place.display())
        })
    }

    pub fn copy(&self, text: &str, base: Base) -> RecoveryWrite {
        let heading = Heading {
            version: VERSION,
            // As text, since JSON takes no other path.
            cart: self.cart.display().to_string().into(),
            base,
        };
        let heading = serde_json::to_string(&heading).unwrap_or_default();
        RecoveryWrite {
            bytes: Some([PREFIX, &heading, "\n", text].concat().into()),
            ..self.removal()
        }
    }

    pub fn removal(&self) -> RecoveryWrite {
        RecoveryWrite {
            file: self.file.clone(),
            bytes: None,
            _lock: None,
        }
    }

    /// Removes the copy, and then gives up the place.
    pub fn release(self) -> RecoveryWrite {
        RecoveryWrite {
            file: self.file,
            bytes: None,
            _lock: self.lock,
        }
    }
}

impl RecoveryWrite {
    pub fn run(self, home: &Home) -> anyhow::Result<()> {
        match &self.bytes {
            Some(bytes) => home.write(&self.file, bytes)?,
            // At worst it is offered again.
            None => _ = home.storage.remove(&self.file),
        }
        Ok(())
    }
}

fn copies(home: &Home) -> impl Iterator<Item = PathBuf> + use<> {
    let files = home.storage.list(&home.path(FOLDER)).into_iter();
    files.filter(|file| file.extension().is_some_and(|ending| ending == "cart"))
}

/// Work that no open window has.
pub fn abandoned(home: &Home) -> Option<(Recovery, Work)> {
    copies(home).find_map(|file| {
        let work = Work::read(&file, home).ok()??;
        Some((Recovery::lock(file, &work.cart, home)?, work))
    })
}

/// All the work that has a copy, whether or not a window has it open.
pub fn unsaved(home: &Home) -> impl Iterator<Item = Work> {
    copies(home).filter_map(|file| Work::read(&file, home).ok()?)
}
