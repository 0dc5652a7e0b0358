//! Finding a cart: a file, or one of those built into the binary.

use std::path::{Path, PathBuf};

use anyhow::bail;
use typein_console::Fault;

use crate::{files, report};

/// Each cart in `carts/`: its name and its text.
pub const BUNDLED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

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

/// Opens what a command's CART names. A file comes before a bundled cart of the same name.
pub fn open(cart: &Path) -> anyhow::Result<CartFile> {
    let bundled = BUNDLED.iter().find(|(name, _)| cart == Path::new(name));
    if let Some((name, text)) = bundled.filter(|_| !cart.is_file()) {
        return Ok(CartFile {
            name: format!("{name}.cart"),
            path: None,
            text: (*text).into(),
        });
    }
    let name = cart.display().to_string();
    if cart.try_exists().is_ok_and(|exists| !exists) {
        let names = BUNDLED.iter().map(|(name, _)| *name);
        let stem = name.strip_suffix(".cart").unwrap_or(&name);
        match typein_cart::closest(stem, names.clone()) {
            Some(near) => {
                bail!("{name}: there is no such file; did you mean the bundled cart `{near}`?")
            }
            None => bail!(
                "{name}: there is no such file; the bundled carts are {}",
                names.collect::<Vec<_>>().join(", ")
            ),
        }
    }
    let bytes = files::read(cart, typein_cart::MAX_BYTES)?;
    let text =
        typein_cart::decode(&bytes).map_err(|problem| report::in_file(&name, "", problem))?;
    Ok(CartFile {
        name,
        path: Some(cart.into()),
        text,
    })
}
