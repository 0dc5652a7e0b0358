//! `typein import --sheet` and `--palette`: art into a cart, which otherwise stays as it is.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, bail};
use typein_cart::{Cart, Problem, picture, write};

use crate::carts::{self, CartFile, Origin};
use crate::files::{self, Target};
use crate::report;
use crate::sharing::png;

const MAX_PALETTE_BYTES: usize = 64 * 1024;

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
    if let Ok(Origin::Bundled { name, .. }) = Origin::find(cart) {
        bail!(
            "{name}: a bundled cart cannot be changed\nhint: make a copy with `typein export {name} -o {name}.cart`"
        );
    }
    let target = Target::claim(cart, true, &[file])?;
    let cart = if cart.exists() {
        carts::open(cart)?
    } else {
        CartFile {
            name: cart.display().to_string(),
            ..CartFile::default()
        }
    };
    let (text, summary) = if args.sheet {
        sheet(file, &cart, args.at)
    } else {
        palette(file, &cart)
    }?;
    let bytes = typein_cart::encode(&text, &cart.bytes);
    // The art may have taken it past the limit.
    typein_cart::decode(&bytes).map_err(|problem| cart.error(problem))?;
    target.write(&bytes)?;
    report::output(&format!("Wrote {}. {summary}\n", cart.name))
}

fn sheet(file: &Path, cart: &CartFile, sprite: u8) -> anyhow::Result<(String, String)> {
    let name = file.display().to_string();
    let in_picture = |problem: Problem| report::in_file(&name, "", problem);
    let opened = File::open(file).with_context(|| format!("{name}: cannot read it"))?;
    let picture = png::read(BufReader::new(opened)).map_err(in_picture)?;
    let mut data = Cart::parse(&cart.text).map_err(|problem| cart.error(problem))?;
    let inexact =
        picture::paint(&mut data.sheet, &picture, sprite, &data.palette).map_err(in_picture)?;
    let text = write::sheet(&cart.text, &data.sheet).map_err(|problem| cart.error(problem))?;
    let mut summary = format!(
        "{}x{} pixels went in at sprite {sprite}.",
        picture.width, picture.height
    );
    if inexact > 0 {
        summary += &format!(" {inexact} of them took the nearest colour in the palette.");
    }
    Ok((text, summary))
}

fn palette(file: &Path, cart: &CartFile) -> anyhow::Result<(String, String)> {
    let source = files::read_text(file, MAX_PALETTE_BYTES)?;
    let colors = typein_cart::swatches(&source)
        .map_err(|problem| report::in_file(&file.display().to_string(), &source, problem))?;
    let mut palette = typein_cart::Cover::parse_lenient(&cart.text).0.palette;
    palette.0[..colors.len()].copy_from_slice(&colors);
    let text = write::palette(&cart.text, &palette).map_err(|problem| cart.error(problem))?;
    let mut summary = format!("Colours 0 to {} came from the file", colors.len() - 1);
    summary += if colors.len() < palette.0.len() {
        "; the rest are as they were."
    } else {
        "."
    };
    Ok((text, summary))
}
