//! Any bytes, as a PNG file or as the payload in one, give a picture or a cart, or are refused.

#![no_main]

use std::io::Cursor;

use libfuzzer_sys::fuzz_target;
use typein_cart::picture::{Picture, paint, reveal};
use typein_machine::{Palette, Sheet};

/// Where a payload's length is; its checksum and then its data follow.
const LENGTH: usize = 15;

fuzz_target!(|bytes: &[u8]| {
    if let Ok(picture) = typein_convert::png::read(Cursor::new(bytes)) {
        assert_eq!(picture.pixels.len(), picture.width * picture.height);
        drop(reveal(&picture));
        drop(paint(
            &mut Sheet::default(),
            &picture,
            0,
            &Palette::default(),
        ));
    }
    drop(reveal(&hiding(bytes)));

    // No fuzzer would guess a checksum.
    if let Some((head, packed)) = bytes.split_at_checked(LENGTH) {
        let numbers = [packed.len() as u32, crc32fast::hash(packed)].map(u32::to_be_bytes);
        if let Ok(cart) = reveal(&hiding(&[head, numbers.as_flattened(), packed].concat())) {
            assert!(cart.len() <= typein_cart::MAX_BYTES);
        }
    }
});

/// A row of pixels with `payload` in their low bits.
fn hiding(payload: &[u8]) -> Picture {
    let pairs = |byte: &u8| [6, 4, 2, 0].map(|shift| byte >> shift & 3);
    let levels: Vec<_> = payload.iter().flat_map(pairs).chain([0, 0]).collect();
    let opaque = |&[r, g, b]: &[u8; 3]| [r, g, b, 255];
    let pixels: Vec<_> = levels.as_chunks().0.iter().map(opaque).collect();
    Picture {
        width: pixels.len(),
        height: 1,
        pixels,
        numbers: Vec::new(),
    }
}
