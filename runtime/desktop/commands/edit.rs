//! `typein edit`.

use std::path::{Path, PathBuf};

use super::new;
use super::run::WindowArgs;
use crate::carts::{BUNDLED, Origin};
use crate::desktop::Desktop;

#[derive(clap::Args)]
pub struct Args {
    /// A path, where a new cart is started if there is none, or a bundled cart to copy
    cart: PathBuf,
    #[command(flatten)]
    window: WindowArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let origin = match Origin::find(&args.cart) {
        Err(_) if names_a_new_cart(&args.cart) => {
            new::write_starter(&args.cart, false)?;
            Origin::File(args.cart)
        }
        found => found?,
    };
    args.window.show(Desktop::editing(&origin)?)
}

/// Not a picture, which text would not be, nor a slip for a bundled cart's name.
fn names_a_new_cart(path: &Path) -> bool {
    match path.extension() {
        Some(ending) => !ending.eq_ignore_ascii_case("png"),
        None => typein_cart::closest(
            &path.to_string_lossy(),
            BUNDLED.iter().map(|(name, _)| *name),
        )
        .is_none(),
    }
}
