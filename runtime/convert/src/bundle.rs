//! A stand-alone game for macOS: a folder, with the program as it was and the cart beside it. A
//! program with bytes added to its end could not be signed.

use typein_cart::html_text;

use crate::export::Export;

/// Places in the bundle. Typein's own has its program there too.
pub const PROGRAM: &str = "Contents/MacOS/typein";
pub const CART: &str = "Contents/Resources/game.cart";
pub const MARK: &str = "Contents/Resources/mark";

/// Typein's icon, as a PNG 256 pixels square.
pub const ICON: &[u8] = include_bytes!("icon.png");

/// Each file's place in the bundle, and its bytes.
pub fn files(cart: &Export<'_>, program: Vec<u8>) -> Vec<(&'static str, Vec<u8>)> {
    let title = cart.title();
    let (name, id) = (html_text(&title), crc32fast::hash(title.as_bytes()));
    let list = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
<key>CFBundleName</key><string>{name}</string>
<key>CFBundleIdentifier</key><string>typein.game.g{id:08x}</string>
<key>CFBundleExecutable</key><string>typein</string>
<key>CFBundleIconFile</key><string>icon</string>
<key>CFBundlePackageType</key><string>APPL</string>
<key>NSHighResolutionCapable</key><true/>
</dict></plist>
"#
    );
    // Each part of an .icns file has its kind and its whole length in front.
    let part =
        |kind: &[u8], bytes: &[u8]| [kind, &(bytes.len() as u32 + 8).to_be_bytes(), bytes].concat();
    vec![
        ("Contents/Info.plist", list.into()),
        (
            "Contents/Resources/icon.icns",
            part(b"icns", &part(b"ic08", ICON)),
        ),
        (CART, cart.bytes.into()),
        (MARK, cart.mark.unwrap_or_default().into()),
        (PROGRAM, program),
    ]
}
