//! Any text is refused with a place, or is a palette's colours, which read back from hex.

#![no_main]

use libfuzzer_sys::fuzz_target;
use typein_cart::swatches;

fuzz_target!(|text: &str| {
    match swatches(text) {
        Ok(colors) => {
            assert!((1..=16).contains(&colors.len()));
            let hex = |[r, g, b]: &[u8; 3]| format!("{r:02x}{g:02x}{b:02x}\n");
            let written: String = colors.iter().map(hex).collect();
            assert_eq!(swatches(&written), Ok(colors));
        }
        Err(problem) => assert!(problem.line <= text.lines().count(), "{problem:?}"),
    }
});
