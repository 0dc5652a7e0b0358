//! What some text that the user has brought in turns out to be.

use anyhow::{anyhow, ensure};
use typein_advice::{check_syntax, listing_problems};
use typein_cart::listing::Pasted;
use typein_cart::{BlockKind, Problem};
use typein_convert::link;

pub enum Found {
    Cart(String),
    Link(String),
    /// Its cart, and what is wrong with that if anything is.
    Listing(String, Option<Vec<Problem>>),
}

impl Found {
    /// The error does not quote the text, which may be a password from the clipboard.
    pub fn in_text(text: &str) -> anyhow::Result<Self> {
        ensure!(!text.trim().is_empty(), "it holds no text");
        if let Some(listing) = Self::listing_in(text) {
            return Ok(listing);
        }
        let cart = typein_cart::decode(text.as_bytes()).map_err(|problem| anyhow!("{problem}"))?;
        // A cart with a mistake in it is kept, to be put right.
        let has_header =
            typein_cart::blocks(&cart).any(|block| block.kind() == Some(BlockKind::Cart));
        if has_header || check_syntax(&cart).is_ok() {
            return Ok(Self::Cart(cart));
        }
        link::find(text)
            .map(Self::Link)
            .ok_or_else(|| anyhow!("its text is not Lua"))
    }

    /// Other text may have a few lines that start as a listing's do, but they do not fit their codes.
    pub fn listing_in(text: &str) -> Option<Self> {
        let listing = Pasted::read(text.as_bytes()).ok()?;
        let lines = listing
            .text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .count();
        let is_mostly_right = 2 * (listing.mismatches.len() + listing.unchecked.len()) < lines;
        // A cart may quote one.
        let is_listing = (listing.is_sound() || is_mostly_right) && check_syntax(text).is_err();
        is_listing.then(|| {
            let problems = (!listing.is_sound()).then(|| listing_problems(&listing));
            Self::Listing(listing.text, problems)
        })
    }
}
