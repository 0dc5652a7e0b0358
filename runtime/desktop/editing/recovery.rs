//! Copies of unsaved work, in the user's folder. Each is the cart's text under one line of comment,
//! so it runs as it is. A lock beside it tells work in progress from work that was left behind.

use std::fs::{self, File, TryLockError};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::home::{self, Home};
use crate::scribe::Scribe;

const FOLDER: &str = "recovery";
const VERSION: u32 = 1;
const PREFIX: &str = "-- Typein recovery ";
/// Room for the first line, with a long path in it.
const LARGEST: usize = typein_cart::MAX_BYTES + 64 * 1024;

#[derive(Deserialize, Serialize)]
struct Heading {
    version: u32,
    cart: String,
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
    heading: Heading,
    pub text: String,
}

impl Work {
    fn read(file: &Path) -> anyhow::Result<Self> {
        let whole = files::read_text(file, LARGEST)?;
        let (first, text) = whole.split_once('\n').unwrap_or((&whole, ""));
        let heading: Heading = serde_json::from_str(first.trim_start_matches(PREFIX))
            .context("its first line is damaged")?;
        ensure!(
            heading.version == VERSION,
            "it is from another version of Typein"
        );
        Ok(Self {
            heading,
            text: typein_cart::decode(text.as_bytes())?,
        })
    }

    pub fn base(&self) -> Base {
        self.heading.base
    }
}

/// One window's place for one cart's copy.
pub struct Recovery {
    file: PathBuf,
    cart: PathBuf,
    /// `None` where no lock can be made, which is no reason to keep no copy.
    lock: Option<File>,
}

impl Recovery {
    /// Takes over a copy of `cart` that was left behind, or else a place that no window has.
    pub fn claim(home: &Home, cart: &Path) -> Self {
        let cart = fs::canonicalize(cart)
            .or_else(|_| path::absolute(cart))
            .unwrap_or(cart.into());
        let stem = home::slug(&cart.file_stem().unwrap_or_default().to_string_lossy());
        let name = format!(
            "{stem}-{:08x}-",
            crc32fast::hash(cart.as_os_str().as_encoded_bytes())
        );
        let folder = home.path(FOLDER);
        // If this fails, so does the first copy, which says why.
        let _ = fs::create_dir_all(&folder);
        let mut left = copies(home).filter(|file| {
            file.file_name()
                .is_some_and(|own| own.to_string_lossy().starts_with(&name))
        });
        let mut number = 0;
        loop {
            let file = left.next().unwrap_or_else(|| {
                number += 1;
                folder.join(format!("{name}{number}.cart"))
            });
            if let Some(recovery) = Self::lock(file, &cart) {
                return recovery;
            }
        }
    }

    /// `None` if a window that is open has it.
    fn lock(file: PathBuf, cart: &Path) -> Option<Self> {
        let lock = File::create(file.with_extension("lock")).ok();
        match lock.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => None,
            _ => Some(Self {
                file,
                cart: cart.into(),
                lock,
            }),
        }
    }

    /// One that cannot be read is moved aside, so that it is not written over.
    pub fn read(&self) -> anyhow::Result<Option<Work>> {
        let work = self
            .file
            .exists()
            .then(|| Work::read(&self.file))
            .transpose();
        work.with_context(|| {
            let aside = self
                .file
                .with_extension(format!("{:08x}.unread", fastrand::u32(..)));
            let place = fs::rename(&self.file, &aside).map_or(&self.file, |()| &aside);
            format!("{}: this recovery copy cannot be used", place.display())
        })
    }

    pub fn write(&self, text: &str, base: Base, scribe: &Scribe) {
        let heading = Heading {
            version: VERSION,
            cart: self.cart.display().to_string(),
            base,
        };
        if let Ok(heading) = serde_json::to_string(&heading) {
            scribe.write(
                self.file.clone(),
                [PREFIX, &heading, "\n", text].concat().into(),
            );
        }
    }

    pub fn discard(&self) {
        // At worst it is offered again.
        let _ = fs::remove_file(&self.file);
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if self.lock.take().is_some() {
            let _ = fs::remove_file(self.file.with_extension("lock"));
        }
    }
}

fn copies(home: &Home) -> impl Iterator<Item = PathBuf> + use<> {
    let files = fs::read_dir(home.path(FOLDER))
        .into_iter()
        .flatten()
        .flatten();
    files
        .map(|entry| entry.path())
        .filter(|file| file.extension().is_some_and(|ending| ending == "cart"))
}

/// Work that no open window has.
pub struct Abandoned {
    recovery: Recovery,
    pub cart: PathBuf,
    pub text: String,
}

impl Abandoned {
    /// It is safe elsewhere now.
    pub fn discard(self) {
        self.recovery.discard();
    }
}

pub fn abandoned(home: &Home) -> Option<Abandoned> {
    copies(home).find_map(|file| {
        let Work { heading, text } = Work::read(&file).ok()?;
        let cart = PathBuf::from(heading.cart);
        Some(Abandoned {
            recovery: Recovery::lock(file, &cart)?,
            cart,
            text,
        })
    })
}
