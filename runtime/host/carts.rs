//! Finding and reading a cart: a file, or one of those built into the binary.

use std::path::{Path, PathBuf};

use anyhow::bail;
use typein_cart::Problem;
use typein_console::Fault;

use crate::{files, report};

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

    pub fn read(&self) -> Result<String, Problem> {
        match self {
            Self::Bundled { text, .. } => Ok((*text).into()),
            Self::File(path) => match files::read(path, typein_cart::MAX_BYTES) {
                Ok(bytes) => typein_cart::decode(&bytes),
                Err(error) => Err(Problem::new(
                    0,
                    format!("cannot read it: {}", error.root_cause()),
                )),
            },
        }
    }
}

/// A cart that has been read for a command.
pub struct CartFile {
    /// What messages call it.
    pub name: String,
    /// `None` for a bundled cart.
    pub path: Option<PathBuf>,
    pub text: String,
}

impl CartFile {
    /// A [`Fault`] or a `Problem` as an error that shows its place in this cart.
    pub fn error(&self, fault: impl Into<Fault>) -> anyhow::Error {
        report::in_file(&self.name, &self.text, fault)
    }
}

/// Reads what a command's CART names.
pub fn open(cart: &Path) -> anyhow::Result<CartFile> {
    let origin = Origin::find(cart)?;
    let name = origin.name();
    let text = origin
        .read()
        .map_err(|problem| report::in_file(&name, "", problem))?;
    Ok(CartFile {
        name,
        path: origin.path().map(PathBuf::from),
        text,
    })
}
