//! Sprite sheets and palettes, in and out.

use image::{Rgba, RgbaImage};
use typein_cart::Cart;
use typein_machine::{Color, Palette};

use super::HELLO;
use crate::support::{self, Scratch};

fn cart(scratch: &Scratch, name: &str) -> Cart {
    Cart::parse(&typein_cart::decode(&scratch.bytes(name)).unwrap()).unwrap()
}

/// The start of the sheet's first row.
fn top_row<const N: usize>(cart: &Cart) -> [u8; N] {
    std::array::from_fn(|x| cart.sheet.get(x as i64, 0).index())
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs ImageMagick")]
fn a_sheet_goes_out_and_comes_back_in_every_kind_of_png() {
    let scratch = Scratch::new();
    let text = support::bundled("shooter");
    scratch.write("a.cart", &text);
    scratch.does("export a.cart --sheet -o sheet.png");
    scratch.does("import --sheet sheet.png -o a.cart");
    assert_eq!(scratch.read("a.cart"), text);
    let original = cart(&scratch, "a.cart");
    let bare = typein_cart::write::palette("", &original.palette).unwrap();
    for command in [
        "convert sheet.png PNG8:b.png",
        "convert sheet.png PNG32:b.png",
        "convert sheet.png -interlace PNG PNG64:b.png",
        "optipng -o1 -i1 -clobber -out b.png sheet.png",
    ] {
        scratch.tool(command);
        scratch.write("b.cart", &bare);
        scratch.does("import b.png --sheet -o b.cart");
        assert!(
            cart(&scratch, "b.cart").sheet.canvas() == original.sheet.canvas(),
            "{command}"
        );
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs ImageMagick")]
fn colours_that_look_alike_keep_their_numbers() {
    let scratch = Scratch::new();
    let palette = format!("--[[#palette\n{}\n]]\n", "000000 ff0000 ".repeat(8));
    let text = format!("{palette}--[[#sprite 0\n0123456789abcdef\n]]\n");
    scratch.write("a.cart", &text);
    scratch.write("empty.cart", &palette);
    scratch.does("export a.cart --sheet -o sheet.png");
    scratch.does("import --sheet sheet.png -o empty.cart");
    assert_eq!(
        cart(&scratch, "empty.cart").sheet,
        cart(&scratch, "a.cart").sheet
    );
    // The numbers are gone from this file, but the cart still has them.
    scratch.tool("convert sheet.png PNG32:plain.png");
    scratch.does("import --sheet plain.png -o a.cart");
    assert_eq!(scratch.read("a.cart"), text);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs ImageMagick")]
fn pixels_take_the_nearest_colour_and_nothing_else_changes() {
    let scratch = Scratch::new();
    let before = format!("\u{feff}{HELLO}--[[#sprite 0 wall\n55555\n]]\n").replace('\n', "\r\n");
    scratch.write("a.cart", &before);
    let pixels = [
        [250, 250, 250, 255],
        [255, 40, 70, 200],
        [255, 255, 255, 20],
        [0, 0, 0, 255],
    ];
    RgbaImage::from_fn(4, 1, |x, _| Rgba(pixels[x as usize]))
        .save(scratch.path("p.png"))
        .unwrap();
    assert!(
        scratch
            .does("import --sheet p.png -o a.cart")
            .contains("2 of them took the nearest")
    );
    assert_eq!(scratch.read("a.cart"), before.replace("55555", "78..5"));

    for depth in [2, 8, 16] {
        scratch.tool(&format!("convert -size 1x1 xc:white xc:black xc:#555 +append -define png:color-type=0 -define png:bit-depth={depth} grey.png"));
        scratch.does(&format!("import --sheet grey.png --at 1 -o {depth}.cart"));
        assert_eq!(
            top_row(&cart(&scratch, &format!("{depth}.cart"))),
            [0, 0, 0, 0, 0, 0, 0, 0, 7, 0, 5]
        );
    }
}

#[test]
fn a_png_whose_own_palette_is_cut_short_is_black_past_its_end() {
    let scratch = Scratch::new();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Two);
    encoder.set_palette(vec![255; 4]);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[0b0001_0000]).unwrap();
    writer.finish().unwrap();
    scratch.write("p.png", file);
    scratch.does("import --sheet p.png -o a.cart");
    assert_eq!(top_row(&cart(&scratch, "a.cart")), [7, 0, 7]);
}

#[test]
fn a_picture_that_does_not_fit_changes_nothing() {
    let scratch = Scratch::new();
    scratch.write("a.cart", HELLO);
    RgbaImage::new(129, 8)
        .save(scratch.path("wide.png"))
        .unwrap();
    RgbaImage::new(16, 16)
        .save(scratch.path("small.png"))
        .unwrap();
    scratch.refuses(
        "import --sheet wide.png -o a.cart",
        "129x8 and does not fit",
    );
    scratch.refuses(
        "import --sheet small.png --at 15 -o a.cart",
        "room for 8x128",
    );
    assert_eq!(scratch.read("a.cart"), HELLO);
}

#[test]
fn palette_files_replace_the_first_colours() {
    let scratch = Scratch::new();
    let mut expected = Palette::default();
    expected.set(Color::new(0), [0x10, 0x20, 0x30]);
    expected.set(Color::new(1), [0xff, 0x00, 0xab]);
    for file in [
        "102030\nff00ab\n",
        "\u{feff}#102030\r\n\r\n#FF00AB",
        "GIMP Palette\n#Palette Name: Two\n#Colors: 2\n16\t32\t48\t102030\n255\t0\t171\tff00ab\n",
        "GIMP Palette\r\nName: Two\r\nColumns: 4\r\n#\r\n 16  32  48 Deep blue\r\n255   0 171",
    ] {
        scratch.write("a.cart", HELLO);
        scratch.write("palette", file);
        assert!(
            scratch
                .does("import --palette palette -o a.cart")
                .contains("Colours 0 to 1")
        );
        assert_eq!(cart(&scratch, "a.cart").palette, expected, "{file}");
        assert!(scratch.read("a.cart").starts_with(HELLO));
    }
}

#[test]
fn a_bad_palette_file_is_named_with_its_line() {
    let scratch = Scratch::new();
    scratch.write("a.cart", HELLO);
    for (file, words) in [
        ("102030\n12345", "p:2: `12345` is not a colour"),
        ("GIMP Palette\n1 2 3\n1 256 3", "p:3: expected a level"),
        ("GIMP Palette\n1 2", "p:2: expected a level"),
        (&"102030\n".repeat(17), "17 colours"),
        ("", "no colours"),
    ] {
        scratch.write("p", file);
        scratch.refuses("import --palette p -o a.cart", words);
    }
    assert_eq!(scratch.read("a.cart"), HELLO);
}

#[test]
fn art_goes_into_no_page_and_hides_no_bundled_cart() {
    let scratch = Scratch::new();
    scratch.write("p.hex", "102030");
    scratch.write("game.html", "<!DOCTYPE html>");
    scratch.refuses("import --palette p.hex -o game.html", "a page");
    assert_eq!(scratch.read("game.html"), "<!DOCTYPE html>");
    scratch.refuses("import --palette p.hex -o tunnel", "-o tunnel.cart");
    assert!(!scratch.path("tunnel").exists());
}
