//! How a host spells its settings.

use std::collections::BTreeMap;

use serde_json::Value;
use typein_cart::Problem;

/// A value, and the names that lead to it, such as `keys`, `player1`, `left`.
pub type Entry = (Vec<String>, Value);
pub type Entries = BTreeMap<Vec<String>, Value>;

pub struct Notation {
    /// Its name in the user's folder.
    pub(super) file: &'static str,
    /// Fails only if none of it can be read.
    pub(super) read: fn(&str) -> Result<Reading, Problem>,
    /// Sets these entries in a text, and keeps all else that is in it.
    pub(super) write: fn(&str, &[Entry]) -> Result<String, Problem>,
}

#[derive(Default)]
pub struct Reading {
    pub entries: Entries,
    /// Where each entry is, if the notation has lines.
    pub lines: BTreeMap<Vec<String>, usize>,
    /// The lines that were passed over.
    pub problems: Vec<Problem>,
}
