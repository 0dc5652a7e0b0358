//! `typein import --sheet` and `--palette`: art into a cart, which otherwise stays as it is.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, bail};
use typein_app::{CartFile, Mistake, Origin};
use typein_convert::art::{self, ArtError, Imported, MAX_PALETTE_BYTES};

use super::files::{self, Target};
use crate::{carts, report};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// FILE is a PNG: put it on CART's sprite sheet, in the nearest colours
    #[arg(long)]
    pub sheet: bool,
    /// The sprite at whose corner the picture goes
    #[arg(long, value_name = "N", default_value_t = 0, requires = "sheet")]
    at: u8,
    /// FILE is a .hex or .gpl palette: give its colours to CART
    #[arg(long, conflicts_with = "sheet")]
    pub palette: bool,
}

pub fn import(file: &Path, cart: &Path, args: &Args) -> anyhow::Result<()> {
    // Or a file with nothing but the art would take the cart's name.
    if let Ok(Origin::Bundled(bundled)) = carts::find(cart) {
        let name = bundled.name;
        bail!(
            "{name}: a bundled cart cannot be changed\nhint: make a copy with `typein export {name} -o {name}.cart`"
        );
    }
    let target = Target::claim(cart, true, &[file])?;
    let cart = if cart.exists() {
        carts::open(cart)?
    } else {
        CartFile::unsaved(Origin::File(cart.into()), String::new())
    };
    let name = file.display();
    let (source, imported) = if args.sheet {
        let opened = File::open(file).with_context(|| format!("{name}: cannot read it"))?;
        (
            String::new(),
            art::sheet(BufReader::new(opened), &cart.text, args.at),
        )
    } else {
        let source = files::read_text(file, MAX_PALETTE_BYTES)?;
        let imported = art::palette(&source, &cart.text);
        (source, imported)
    };
    let Imported { text, summary } = imported.map_err(|error| match error {
        ArtError::Art(problem) => Mistake::new(name, &source, problem).into(),
        ArtError::Cart(problem) => cart.error(problem),
    })?;
    let bytes = typein_cart::encode(&text, &cart.bytes);
    // The art may have taken it past the limit.
    typein_cart::decode(&bytes).map_err(|problem| cart.error(problem))?;
    target.write(&bytes)?;
    report::output(&format!("Wrote {}. {summary}\n", cart.origin.name()))
}
