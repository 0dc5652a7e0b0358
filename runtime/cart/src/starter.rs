//! The cart that a new game starts from.

use crate::{Header, write};

const STARTER: &str = include_str!("starter.cart");

/// A small game that runs, with this title.
pub fn starter(title: &str) -> String {
    let header = Header {
        title: Some(title.into()),
        ..Header::default()
    };
    // A title that a header cannot hold leaves the cart untitled.
    write::header(STARTER, &header).unwrap_or_else(|_| STARTER.into())
}
