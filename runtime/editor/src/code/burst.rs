//! Which keys are undone together.

use crate::document::{Document, Selection};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Typing,
    Erasing,
}

/// Keys of one kind in a row, which are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burst {
    kind: Kind,
    revision: u64,
    selection: Selection,
}

impl Burst {
    pub fn now(kind: Kind, document: &Document) -> Self {
        Self {
            kind,
            revision: document.revision(),
            selection: document.selection,
        }
    }
}
