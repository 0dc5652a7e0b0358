//! Any bytes import as a listing or are refused; any cart comes back from its own listing; and
//! a repair is one line.

#![no_main]

use libfuzzer_sys::fuzz_target;
use typein_cart::listing::{Knowledge, Listing, Pasted};

/// A repair's search grows with the square of the line, and would starve the other checks.
const LONGEST_REPAIRED: usize = 12;

fuzz_target!(|bytes: &[u8]| {
    drop(Pasted::read(bytes));
    let Ok(text) = typein_cart::decode(bytes) else {
        return;
    };
    let listing = Listing::new(&text);
    let pasted = Pasted::read(listing.to_string().as_bytes()).expect("a listing imports");
    assert!(pasted.vouched_for, "{pasted:?}");
    assert!(pasted.mismatches.is_empty(), "{pasted:?}");

    // Repairs the second line towards the first one's code.
    let (Some(code), Some(line)) = (listing.code(1), listing.line(2)) else {
        return;
    };
    if line.len() <= LONGEST_REPAIRED && text.len() % 8 == 0 {
        let knowledge = Knowledge {
            names: &[],
            compiles: &|_| true,
        };
        for repair in listing.proof(2, code, knowledge) {
            assert!(!repair.contains('\n'), "{repair:?}");
        }
    }
});
