//! From a paint program's picture to the sprite sheet.

use typein_machine::{Color, Palette, Px, Sheet};

use super::Picture;
use crate::Problem;

/// A pixel that is less opaque is transparent.
const HALF_OPAQUE: u8 = 128;

/// Puts `picture` on the sheet from the corner of `sprite`, in the nearest colours of `palette`,
/// with 0 where it is transparent. Returns how many pixels had no exact match.
pub fn paint(
    sheet: &mut Sheet,
    picture: &Picture,
    sprite: u8,
    palette: &Palette,
) -> Result<usize, Problem> {
    let corner = Sheet::corner(sprite);
    let (width, height) = (picture.width as Px, picture.height as Px);
    let (across, down) = (Sheet::SIZE - corner.x, Sheet::SIZE - corner.y);
    if width > across || height > down {
        let message = format!(
            "this picture is {width}x{height} and does not fit: from sprite {sprite}, the sheet has room for {across}x{down}"
        );
        return Err(
            Problem::new(0, message).with_hint("crop it, or save it without enlarging its pixels")
        );
    }
    let mut inexact = 0;
    for (index, &[red, green, blue, opacity]) in picture.pixels.iter().enumerate() {
        let (x, y) = (
            corner.x + index as Px % width,
            corner.y + index as Px / width,
        );
        if opacity < HALF_OPAQUE {
            sheet.set(x, y, Color::default());
            continue;
        }
        let nearest = palette.nearest([red, green, blue]);
        inexact += usize::from(palette.get(nearest) != [red, green, blue]);
        // A palette may have a colour twice. Then the file's own number tells which is meant, or
        // else the pixel that is there already.
        let numbered = picture.numbers.get(index).map(|&number| Color::new(number));
        let mut likelier = numbered.into_iter().chain([sheet.get(x, y)]);
        let color = likelier.find(|&color| palette.get(color) == palette.get(nearest));
        sheet.set(x, y, color.unwrap_or(nearest));
    }
    Ok(inexact)
}
