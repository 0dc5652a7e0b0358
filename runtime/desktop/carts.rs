//! Finding and reading a cart: a file, or one of those built into the binary.

use std::path::{Path, PathBuf};

use anyhow::bail;
use typein_cart::Problem;
use typein_console::Fault;

use crate::{report, sharing};

/// Each cart in `carts/`: its name and its text.
pub const BUNDLED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// Where a cart comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Bundled {
        name: &'static str,
        text: &'static str,
    },
    File(PathBuf),
}

impl Origin {
    /// What a command's CART names. A file comes before a bundled cart of the same name.
    pub fn find(cart: &Path) -> anyhow::Result<Self> {
        let bundled = BUNDLED.iter().find(|(name, _)| cart == Path::new(name));
        if let Some(&(name, text)) = bundled.filter(|_| !cart.is_file()) {
            return Ok(Self::Bundled { name, text });
        }
        if cart.try_exists().is_ok_and(|exists| !exists) {
            let name = cart.display().to_string();
            let names: Vec<_> = BUNDLED.iter().map(|(name, _)| *name).collect();
            match typein_cart::closest(name.trim_end_matches(".cart"), names.iter().copied()) {
                Some(near) => {
                    bail!("{name}: there is no such file; did you mean the bundled cart `{near}`?")
                }
                None => bail!(
                    "{name}: there is no such file; the bundled carts are {}",
                    names.join(", ")
                ),
            }
        }
        Ok(Self::File(cart.into()))
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::Bundled { name, .. } => format!("{name}.cart"),
            Self::File(path) => path.display().to_string(),
        }
    }

    /// Its name without its folder.
    pub fn file_name(&self) -> String {
        self.path()
            .and_then(Path::file_name)
            .map_or_else(|| self.name(), |file| file.display().to_string())
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Bundled { .. } => None,
            Self::File(path) => Some(path),
        }
    }

    /// The file, if text may be saved in it: not a picture or a stand-alone game.
    pub fn text_file(&self) -> Option<&Path> {
        self.path().filter(|path| !sharing::is_wrapped(path))
    }

    /// Its name without its folder or its endings.
    pub fn stem(&self) -> String {
        stem(&self.name())
    }

    pub fn read(&self) -> Result<String, Problem> {
        typein_cart::decode(&self.bytes()?)
    }

    /// Reads it for a command.
    pub fn open(&self) -> anyhow::Result<CartFile> {
        let name = self.name();
        let refusal = |problem| report::in_file(&name, "", problem);
        let bytes = self.bytes().map_err(refusal)?;
        Ok(CartFile {
            text: typein_cart::decode(&bytes).map_err(refusal)?,
            path: self.path().map(PathBuf::from),
            name,
            bytes,
        })
    }

    fn bytes(&self) -> Result<Vec<u8>, Problem> {
        match self {
            Self::Bundled { text, .. } => Ok(text.as_bytes().into()),
            Self::File(path) => sharing::unwrapped(path),
        }
    }
}

/// A cart that has been read for a command.
#[derive(Default)]
pub struct CartFile {
    /// What messages call it.
    pub name: String,
    /// `None` for a bundled cart.
    pub path: Option<PathBuf>,
    pub text: String,
    /// The text as it was saved.
    pub bytes: Vec<u8>,
}

impl CartFile {
    /// A [`Fault`] or a `Problem` as an error that shows its place in this cart.
    pub fn error(&self, fault: impl Into<Fault>) -> anyhow::Error {
        report::in_file(&self.name, &self.text, fault)
    }

    /// Its name without its folder or its endings.
    pub fn stem(&self) -> String {
        stem(&self.name)
    }
}

/// Reads what a command's CART names.
pub fn open(cart: &Path) -> anyhow::Result<CartFile> {
    Origin::find(cart)?.open()
}

pub fn stem(name: &str) -> String {
    let stem = Path::new(name).file_stem().unwrap_or_default();
    stem.to_string_lossy().trim_end_matches(".cart").into()
}
