//! Carts as PNG files.

use std::iter::repeat_with;

use image::{Rgb, RgbImage};
use typein_cart::MAX_BYTES;

use super::HELLO;
use crate::support::{self, Scratch};

/// A folder with `cart` in `a.cart`, and in `a.cart.png`.
fn exported(cart: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a.cart", cart);
    scratch.does("export a.cart -o a.cart.png");
    scratch
}

#[track_caller]
fn assert_holds(scratch: &Scratch, picture: &str, cart: &[u8]) {
    scratch.does(&format!("import {picture} -o back.cart --force"));
    assert!(
        scratch.bytes("back.cart") == cart,
        "{picture} came back changed"
    );
}

/// A picture made from `docs/sharing.md` alone.
fn by_the_book(version: u8, cart: &[u8]) -> RgbImage {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(cart, 1);
    let numbers = [300, 300, packed.len() as u32, crc32fast::hash(&packed)].map(u32::to_be_bytes);
    let payload = [b"TYPEIN", &[version][..], numbers.as_flattened(), &packed].concat();
    let mut levels: Vec<u8> = (payload.iter())
        .flat_map(|byte| [6, 4, 2, 0].map(|shift| 128 | byte >> shift & 3))
        .collect();
    levels.resize(300 * 300 * 3, 0);
    RgbImage::from_raw(300, 300, levels).unwrap()
}

#[test]
fn every_way_of_saving_text_comes_back_byte_for_byte() {
    let utf16 = format!("\u{feff}{HELLO}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        String::new(),
        HELLO.trim().into(),
        format!("\u{feff}{}", HELLO.replace('\n', "\r\n")),
        HELLO.replace('\n', "\r"),
        "if broken then".into(),
    ];
    for cart in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let scratch = exported(&cart);
        assert_holds(&scratch, "a.cart.png", &cart);
        scratch.does("export a.cart.png -o COPY.CART");
        assert_eq!(scratch.bytes("COPY.CART"), cart);
    }
}

#[test]
fn a_picture_opens_wherever_a_cart_does_whatever_its_name() {
    let scratch = exported(HELLO);
    scratch.write("download", scratch.bytes("a.cart.png"));
    for name in ["a.cart.png", "download"] {
        assert_eq!(
            scratch.does(&format!("run {name} --headless --frames 1 --set to=you")),
            "hello\tyou\n"
        );
        assert_eq!(
            scratch.does(&format!("list {name}")),
            scratch.does("list a.cart")
        );
    }
}

#[test]
fn the_cartridge_shows_the_screen_and_the_title() {
    let picture = image::open(exported(HELLO).path("a.cart.png"))
        .unwrap()
        .to_rgb8();
    let visible = RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        Rgb(picture.get_pixel(x, y).0.map(|level| level & !3))
    });
    support::assert_golden(
        &visible,
        &support::project("tests/commands/sharing/cartridge.png"),
    );
}

#[test]
fn a_picture_of_the_first_version_still_opens() {
    let scratch = Scratch::new();
    std::fs::copy(
        support::project("tests/commands/sharing/version-1.cart.png"),
        scratch.path("old.cart.png"),
    )
    .unwrap();
    assert_holds(&scratch, "old.cart.png", HELLO.as_bytes());
    by_the_book(1, b"log(1)")
        .save(scratch.path("book.png"))
        .unwrap();
    assert_holds(&scratch, "book.png", b"log(1)");
    by_the_book(2, b"log(1)")
        .save(scratch.path("new.png"))
        .unwrap();
    scratch.refuses("import new.png -o new.cart", "version 2");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs ImageMagick")]
fn it_survives_lossless_tools() {
    let cart = support::bundled("shooter");
    let scratch = exported(&cart);
    for command in [
        "convert a.cart.png -strip b.png",
        "convert a.cart.png PNG24:b.png",
        "convert a.cart.png PNG48:b.png",
        "convert a.cart.png -interlace PNG PNG64:b.png",
        "convert a.cart.png -define png:compression-level=0 -set comment hello PNG32:b.png",
        "optipng -o1 -i1 -strip all -clobber -out b.png a.cart.png",
    ] {
        scratch.tool(command);
        assert_holds(&scratch, "b.png", cart.as_bytes());
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs ImageMagick")]
fn harm_is_named() {
    let scratch = exported(support::bundled("shooter"));
    for (change, words) in [
        ("-resize 50% b.png", "resized"),
        ("-sample 200% b.png", "resized"),
        ("-crop 390x448+0+0 b.png", "cropped from 400x448"),
        ("-region 9x9+50+5 -negate b.png", "damaged"),
        ("JPEG:b.png", "not a PNG"),
    ] {
        scratch.tool(&format!("convert a.cart.png {change}"));
        scratch.refuses("import b.png -o b.cart", words);
    }
    let mut file = scratch.bytes("a.cart.png");
    scratch.write("b.png", &file[..file.len() / 2]);
    scratch.refuses("run b.png --headless", "its end is missing");
    file[1000] ^= 1;
    scratch.write("b.png", file);
    scratch.refuses("run b.png --headless", "damaged");
    assert!(!scratch.path("b.cart").exists());
}

#[test]
fn the_largest_cart_fits_though_it_is_noise() {
    let mut dice = fastrand::Rng::with_seed(7);
    let noise = repeat_with(|| dice.u8(1..128)).filter(|byte| !b"\r\n".contains(byte));
    let cart: Vec<u8> = b"-- "
        .iter()
        .copied()
        .chain(noise)
        .take(MAX_BYTES)
        .collect();
    assert_holds(&exported(&cart), "a.cart.png", &cart);
}

#[test]
fn bombs_are_refused() {
    let scratch = Scratch::new();
    by_the_book(1, &vec![b' '; MAX_BYTES + 1])
        .save(scratch.path("deep.png"))
        .unwrap();
    scratch.refuses("import deep.png -o a.cart", "larger than 2 MiB");
    // Only the header is changed: the size alone is enough to refuse it.
    let mut wide = scratch.bytes("deep.png");
    wide[16..24].copy_from_slice([60_000u32.to_be_bytes(); 2].as_flattened());
    let checksum = crc32fast::hash(&wide[12..29]);
    wide[29..33].copy_from_slice(&checksum.to_be_bytes());
    scratch.write("wide.png", wide);
    scratch.refuses("run wide.png --headless", "60000x60000, which is too large");
    scratch.refuses("import --sheet wide.png -o a.cart", "too large");
}

#[test]
fn nothing_is_replaced_without_consent() {
    let scratch = exported(HELLO);
    let picture = scratch.bytes("a.cart.png");
    scratch.write("p.hex", "112233");
    scratch.write("a.txt", scratch.does("list a.cart"));
    scratch.refuses("export ball -o a.cart.png", "--force");
    scratch.refuses("import a.cart.png -o a.cart", "--force");
    scratch.refuses(
        "export a.cart.png -o ./a.cart.png --force",
        "also being read",
    );
    scratch.refuses(
        "import a.txt -o a.cart.png --force",
        "text cannot be written",
    );
    scratch.refuses(
        "import --palette p.hex -o a.cart.png",
        "text cannot be written",
    );
    scratch.refuses("new a.cart.png --force", "text cannot be written");
    for slip in [
        "export ball -o a.zip",
        "export ball --sheet -o a.cart.png --force",
        "export ball --exe -o a.cart --force",
    ] {
        assert_eq!(scratch.typein(slip).status, 2, "{slip}");
    }
    assert_eq!(
        (scratch.bytes("a.cart.png"), scratch.read("a.cart")),
        (picture, HELLO.into())
    );
}
