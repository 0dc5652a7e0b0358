//! Art into a cart, which otherwise stays as it is.

use std::io::{BufRead, Seek};

use typein_cart::{Cart, Cover, Problem, picture, write};

use crate::png;

pub const MAX_PALETTE_BYTES: usize = 64 * 1024;

pub struct Imported {
    /// The cart with the art in it.
    pub text: String,
    /// What went in, for the user.
    pub summary: String,
}

/// Which of the two files is at fault.
#[derive(Debug, thiserror::Error)]
pub enum ArtError {
    #[error(transparent)]
    Art(Problem),
    #[error(transparent)]
    Cart(Problem),
}

/// Puts a PNG on the sheet, from the corner of `sprite`.
pub fn sheet(file: impl BufRead + Seek, cart: &str, sprite: u8) -> Result<Imported, ArtError> {
    let picture = png::read(file).map_err(ArtError::Art)?;
    let mut data = Cart::parse(cart).map_err(ArtError::Cart)?;
    let inexact =
        picture::paint(&mut data.sheet, &picture, sprite, &data.palette).map_err(ArtError::Art)?;
    let text = write::sheet(cart, &data.sheet).map_err(ArtError::Cart)?;
    let (width, height) = (picture.width, picture.height);
    let mut summary = format!("{width}x{height} pixels went in at sprite {sprite}.");
    if inexact > 0 {
        summary += &format!(" {inexact} of them took the nearest colour in the palette.");
    }
    Ok(Imported { text, summary })
}

/// Gives the cart the colours in a .hex or .gpl file.
pub fn palette(file: &str, cart: &str) -> Result<Imported, ArtError> {
    let colors = typein_cart::swatches(file).map_err(ArtError::Art)?;
    let mut palette = Cover::parse_lenient(cart).0.palette;
    palette.0[..colors.len()].copy_from_slice(&colors);
    let text = write::palette(cart, &palette).map_err(ArtError::Cart)?;
    let mut summary = format!("Colours 0 to {} came from the file", colors.len() - 1);
    summary += if colors.len() < palette.0.len() {
        "; the rest are as they were."
    } else {
        "."
    };
    Ok(Imported { text, summary })
}
