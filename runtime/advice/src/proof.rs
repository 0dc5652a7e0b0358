//! Proofreading with what the console knows of the language.

use typein_cart::listing::{Code, Knowledge, Listing};
use typein_console::{api, compile};

/// What line `number` may have been for it to have `code`, best first. See [`Listing::proof`].
pub fn repairs(listing: &Listing, number: usize, code: Code) -> Vec<String> {
    let declared = api::entries().map(|entry| entry.name);
    let names: Vec<_> = declared
        .chain(api::STANDARD_NAMES.iter().copied())
        .collect();
    listing.proof(
        number,
        code,
        Knowledge {
            names: &names,
            compiles: &|source| compile(source).is_ok(),
        },
    )
}
