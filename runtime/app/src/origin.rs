//! Where a cart comes from, and reading it from there.

use std::path::{Path, PathBuf};

use typein_cart::Problem;
use typein_console::Fault;
use typein_convert::{Export, Unwrapped};

use crate::mistake::Mistake;
use crate::storage::Storage;

/// A cart that is built into the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bundled {
    pub name: &'static str,
    pub text: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Bundled(Bundled),
    File(PathBuf),
    /// The one cart of a web page.
    Page {
        name: String,
        text: String,
        address: String,
        is_bundled: bool,
    },
}

impl Origin {
    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::Bundled(cart) => format!("{}.cart", cart.name),
            Self::File(path) => path.display().to_string(),
            Self::Page { name, .. } => name.clone(),
        }
    }

    /// Its name without its folder.
    pub fn file_name(&self) -> String {
        self.path()
            .and_then(Path::file_name)
            .map_or_else(|| self.name(), |file| file.display().to_string())
    }

    /// Its name without its folder or its endings.
    pub fn stem(&self) -> String {
        typein_convert::stem(&self.name())
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    pub fn read(&self, storage: &dyn Storage) -> Result<String, Problem> {
        Ok(self.unwrapped(storage)?.text)
    }

    /// Like [`Self::read`], but keeps all that saving or exporting it needs.
    pub fn open(&self, storage: &dyn Storage) -> anyhow::Result<CartFile> {
        let refusal = |problem| Mistake::new(self.name(), "", problem);
        let Unwrapped {
            text,
            bytes,
            was_wrapped,
        } = self.unwrapped(storage).map_err(refusal)?;
        Ok(CartFile {
            origin: self.clone(),
            text,
            bytes,
            was_wrapped,
        })
    }

    fn unwrapped(&self, storage: &dyn Storage) -> Result<Unwrapped, Problem> {
        let text = match self {
            Self::File(path) => return storage.read_cart(path),
            Self::Bundled(cart) => cart.text,
            Self::Page { text, .. } => text,
        };
        Ok(Unwrapped {
            text: text.into(),
            bytes: text.into(),
            was_wrapped: false,
        })
    }
}

/// A cart that has been read.
pub struct CartFile {
    pub origin: Origin,
    pub text: String,
    /// The text as it was saved.
    pub bytes: Vec<u8>,
    /// It came out of a picture or a stand-alone game, where no text may be saved.
    pub was_wrapped: bool,
}

impl CartFile {
    /// A text that its file does not hold yet.
    pub fn unsaved(origin: Origin, text: String) -> Self {
        Self {
            origin,
            bytes: text.clone().into(),
            text,
            was_wrapped: false,
        }
    }

    /// A [`Fault`] or a `Problem` as an error that shows its place in this cart.
    pub fn error(&self, fault: impl Into<Fault>) -> anyhow::Error {
        Mistake::new(self.origin.name(), &self.text, fault).into()
    }

    /// It as a file of another kind. `mark` is from [`export_mark`](crate::export_mark).
    pub fn export(
        &self,
        format: typein_convert::Format,
        mark: Option<&str>,
        materials: &typein_convert::Materials<'_>,
    ) -> anyhow::Result<Vec<u8>> {
        let export = Export {
            name: &self.origin.file_name(),
            text: &self.text,
            bytes: &self.bytes,
            mark,
        };
        format
            .make(&export, materials)
            .map_err(|error| match error {
                typein_convert::Error::Cart(problem) => self.error(problem),
                other => other.into(),
            })
    }
}
