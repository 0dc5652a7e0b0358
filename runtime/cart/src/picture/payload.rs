//! A cart's bytes in the two lowest bits of each red, green and blue. `docs/sharing.md` has the
//! format. Pixels are all that every lossless tool keeps, so nothing rests on chunks or opacity.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use typein_machine::View;

use super::Picture;
use crate::text::within_limit;
use crate::{MAX_BYTES, Problem};

const MAGIC: &[u8] = b"TYPEIN";
const VERSION: u8 = 1;
/// The magic word, the version, and four numbers: width, height, length and checksum.
const HEAD_BYTES: usize = MAGIC.len() + 1 + 4 * 4;
const BITS: u8 = 0b11;
const SHIFTS: [u8; 4] = [6, 4, 2, 0];
const SMALLEST_SCALE: usize = 2;
const ASK_AGAIN: &str = "ask for the original picture, sent as a file or in a zip";

/// `view`, enlarged until there is room in it for `cart`.
pub(super) fn hide(view: &View, cart: &[u8]) -> Picture {
    let packed = compress_to_vec_zlib(cart, 9);
    let needed = ((HEAD_BYTES + packed.len()) * SHIFTS.len()).div_ceil(3);
    let area = needed.div_ceil(view.canvas.pixels().len());
    let scale = ((area - 1).isqrt() + 1).max(SMALLEST_SCALE);
    let (width, height) = (view.canvas.width() * scale, view.canvas.height() * scale);
    let numbers = [width, height, packed.len()].map(|number| (number as u32).to_be_bytes());
    let checksum = crc32fast::hash(&packed).to_be_bytes();
    let payload = [
        MAGIC,
        &[VERSION],
        numbers.as_flattened(),
        &checksum,
        &packed,
    ]
    .concat();

    let mut pixels = view.to_rgb(scale);
    let places = pixels.as_flattened_mut().chunks_exact_mut(SHIFTS.len());
    for (levels, byte) in places.zip(payload) {
        for (level, shift) in levels.iter_mut().zip(SHIFTS) {
            *level = *level & !BITS | byte >> shift & BITS;
        }
    }
    Picture {
        width,
        height,
        pixels: pixels.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
        numbers: Vec::new(),
    }
}

/// The bytes of the cart that a picture holds.
pub fn reveal(picture: &Picture) -> Result<Vec<u8>, Problem> {
    let refusal = |message: &str| Problem::new(0, message).with_hint(ASK_AGAIN);
    let damaged = || refusal("this picture has been damaged or drawn on, and its cart is lost");
    let mut levels = picture.pixels.iter().flat_map(|pixel| &pixel[..3]);
    let mut bytes = std::iter::from_fn(|| {
        (SHIFTS.iter()).try_fold(0, |byte, shift| {
            Some(byte | (levels.next()? & BITS) << shift)
        })
    });
    if !bytes.by_ref().take(MAGIC.len()).eq(MAGIC.iter().copied()) {
        return Err(refusal(
            "this picture holds no cart; if it did, it has been resized or damaged",
        ));
    }
    match bytes.next() {
        Some(VERSION) => {}
        Some(version) if version > VERSION => {
            let message = format!(
                "this picture's format is version {version}; this Typein reads version {VERSION}"
            );
            return Err(Problem::new(0, message).with_hint("update Typein"));
        }
        _ => return Err(damaged()),
    }
    let [width, height, length, checksum] = [(); 4].map(|()| {
        let four = bytes.by_ref().take(4);
        four.fold(0, |number, byte| number << 8 | usize::from(byte))
    });
    let packed: Vec<u8> = bytes.take(length).collect();
    if crc32fast::hash(&packed) as usize != checksum {
        return Err(if (width, height) == (picture.width, picture.height) {
            damaged()
        } else {
            refusal(&format!(
                "this picture has been resized or cropped from {width}x{height}, and its cart is lost"
            ))
        });
    }
    let cart = match decompress_to_vec_zlib_with_limit(&packed, MAX_BYTES + 1) {
        Ok(cart) => cart,
        Err(cut) if cut.status == TINFLStatus::HasMoreOutput => cut.output,
        Err(_) => return Err(damaged()),
    };
    within_limit(cart.len()).map(|()| cart)
}
