//! Where a cart comes from, and reading it from there.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use typein_cart::{Cover, Problem};
use typein_console::Fault;
use typein_convert::{Export, Unwrapped, page, slug, unwrap_cart};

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
    /// The game that a web page was exported with, and that page's address.
    Page(Arc<page::Game>, String),
    /// A link, or a file that a browser has handed over: a name and its bytes, and no place.
    Given(String, Arc<[u8]>),
}

impl Origin {
    /// The link is not judged until it is read, so a damaged one ends on the error screen.
    pub fn link(link: &str) -> Self {
        let bytes: Arc<[u8]> = link.as_bytes().into();
        let cart = unwrap_cart(Path::new(""), Ok(Cursor::new(&bytes)));
        let title = cart
            .ok()
            .and_then(|cart| Cover::header_only(&cart.text).header.title);
        let name = title.map_or("link".into(), |title| format!("{}.cart", slug(&title)));
        Self::Given(name, bytes)
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::Bundled(cart) => format!("{}.cart", cart.name),
            Self::File(path) => path.display().to_string(),
            Self::Page(game, _) => game.name.clone(),
            Self::Given(name, _) => name.clone(),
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

    /// What its page says of whose saved data it has.
    pub fn mark(&self) -> Option<String> {
        match self {
            Self::Page(game, _) => game.mark.clone(),
            _ => None,
        }
    }

    /// Its file as it is, whatever that holds, but no more than one byte past `limit`.
    pub fn bytes(&self, limit: usize, storage: &dyn Storage) -> anyhow::Result<Vec<u8>> {
        match self {
            Self::File(path) => (storage.read(path, limit))
                .with_context(|| format!("{}: cannot read it", path.display())),
            Self::Given(_, bytes) => Ok(bytes[..bytes.len().min(limit + 1)].into()),
            _ => Ok(self.open(storage)?.bytes),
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
            Self::Page(game, _) => &game.text,
            Self::Given(name, bytes) => {
                return unwrap_cart(Path::new(name), Ok(Cursor::new(bytes)));
            }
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
    /// It came out of a picture, a link or a stand-alone game, where no text may be saved.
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
        self.convert(mark, |export| format.make(export, materials))
    }

    /// Runs something of `typein-convert` on it, and places any mistake that that finds.
    pub fn convert<T>(
        &self,
        mark: Option<&str>,
        work: impl FnOnce(&Export<'_>) -> Result<T, typein_convert::Error>,
    ) -> anyhow::Result<T> {
        let export = Export {
            name: &self.origin.file_name(),
            text: &self.text,
            bytes: &self.bytes,
            mark,
        };
        work(&export).map_err(|error| match error {
            typein_convert::Error::Cart(problem) => self.error(problem),
            other => other.into(),
        })
    }
}
