//! `typein edit`.

use std::path::{Path, PathBuf};

use typein_app::Origin;

use super::new;
use super::run::WindowArgs;
use crate::carts::{self, BUNDLED};
use crate::platform;

#[derive(clap::Args)]
pub struct Args {
    /// A path, where a new cart is started if there is none, or a bundled cart to copy
    cart: PathBuf,
    #[command(flatten)]
    window: WindowArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let origin = match carts::find(&args.cart) {
        Err(_) if names_a_new_cart(&args.cart) && !args.cart.to_string_lossy().contains("://") => {
            new::write_starter(&args.cart, false)?;
            Origin::File(args.cart)
        }
        found => found?,
    };
    let mut app = platform::app()?;
    app.edit(&origin)?;
    args.window.show(app)
}

/// Not a picture, which text would not be, nor a slip for a bundled cart's name.
fn names_a_new_cart(path: &Path) -> bool {
    match path.extension() {
        Some(ending) => !ending.eq_ignore_ascii_case("png"),
        None => typein_cart::closest(
            &path.to_string_lossy(),
            BUNDLED.iter().map(|cart| cart.name),
        )
        .is_none(),
    }
}
