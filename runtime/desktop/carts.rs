//! Finding the cart that a command names: a file, a link, or one of those built into the binary.

use std::path::Path;

use anyhow::bail;
use typein_app::{Bundled, CartFile, Origin};

use crate::disk::Disk;

/// Each cart in `carts/`.
pub const BUNDLED: &[Bundled] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// What a command's CART names. A file comes before a bundled cart of the same name.
pub fn find(cart: &Path) -> anyhow::Result<Origin> {
    if let Some(link) = link(cart) {
        return Ok(Origin::link(&link));
    }
    if cart.to_str().is_some_and(|cart| cart.contains("://")) && !cart.exists() {
        bail!(
            "{}: this address has no cart after a `#`, and Typein fetches nothing\nhint: put quotes around a link, and copy all of it",
            cart.display()
        );
    }
    let bundled = BUNDLED.iter().find(|own| cart == Path::new(own.name));
    if let Some(&bundled) = bundled.filter(|_| !cart.is_file()) {
        return Ok(Origin::Bundled(bundled));
    }
    if cart.try_exists().is_ok_and(|exists| !exists) {
        let name = cart.display().to_string();
        let names: Vec<_> = BUNDLED.iter().map(|cart| cart.name).collect();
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
    let in_bundle = Some(cart.join(typein_convert::bundle::CART)).filter(|path| path.is_file());
    Ok(Origin::File(in_bundle.unwrap_or(cart.into())))
}

/// The link that a CART is, if it is no file.
pub fn link(cart: &Path) -> Option<String> {
    typein_convert::link::find(cart.to_str()?).filter(|_| !cart.exists())
}

/// Reads what a command's CART names.
pub fn open(cart: &Path) -> anyhow::Result<CartFile> {
    find(cart)?.open(&Disk)
}
