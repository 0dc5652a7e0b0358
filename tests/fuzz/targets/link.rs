//! Any bytes are refused, or hold a cart that a link carries unchanged.

#![no_main]

use std::io::Cursor;
use std::path::Path;

use libfuzzer_sys::fuzz_target;
use typein_convert::{link, unwrap_cart};

fuzz_target!(|bytes: &[u8]| {
    let open = |bytes: &[u8]| unwrap_cart(Path::new(""), Ok(Cursor::new(bytes)));
    if let Ok(cart) = open(bytes) {
        let link = link::make("typein.html", &cart.bytes).unwrap();
        assert_eq!(open(link.as_bytes()).unwrap().bytes, cart.bytes);
    }
});
