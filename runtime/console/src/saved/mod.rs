//! A cart's saved data: plain Lua values, kept as JSON.

mod datum;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use datum::Datum;
pub(crate) use datum::settled_bits;
use datum::size_of_entries;

/// New values by key. `None` removes a key.
pub type Changes = BTreeMap<Datum, Option<Datum>>;

const VERSION: u32 = 1;
/// Strings count their bytes and one more; anything else counts 8 or less.
pub(crate) const MOST_BYTES: usize = 64 * 1024;
pub(crate) const TOO_MUCH: &str = "a cart's saved data may take at most 64 KiB";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedData {
    entries: BTreeMap<Datum, Datum>,
    size: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum SavedDataError {
    #[error("this is not saved data: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error("this saved data is version {0}, from a newer Typein")]
    Newer(u32),
    #[error("{TOO_MUCH}")]
    TooLarge,
}

#[derive(Serialize, Deserialize)]
struct File<Entries> {
    version: u32,
    data: Entries,
}

/// For a player to read, as one table.
impl std::fmt::Display for SavedData {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Datum::Table(self.entries.clone()).fmt(out)
    }
}

impl SavedData {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// One line.
    pub fn to_json(&self) -> String {
        let data: Vec<_> = self.entries.iter().collect();
        serde_json::to_string(&File {
            version: VERSION,
            data,
        })
        .unwrap_or_default()
    }

    pub fn from_json(text: &str) -> Result<Self, SavedDataError> {
        let File::<Option<serde::de::IgnoredAny>> { version, .. } = serde_json::from_str(text)?;
        if version > VERSION {
            return Err(SavedDataError::Newer(version));
        }
        let File::<Vec<(Datum, Datum)>> { data, .. } = serde_json::from_str(text)?;
        let entries = BTreeMap::from_iter(data);
        let size = size_of_entries(&entries);
        Self { entries, size }.within_limit()
    }

    /// [`Self::put`] knows no limit, so ask this before storing what it has made.
    pub fn within_limit(self) -> Result<Self, SavedDataError> {
        if self.size > MOST_BYTES {
            return Err(SavedDataError::TooLarge);
        }
        Ok(self)
    }

    pub fn get(&self, key: &Datum) -> Option<&Datum> {
        self.entries.get(key)
    }

    /// Sets a key, or with `None` removes it.
    pub fn put(&mut self, key: &Datum, value: Option<&Datum>) {
        self.size = self.size_without(key);
        match value {
            Some(value) => {
                self.size += key.size() + value.size();
                self.entries.insert(key.clone(), value.clone());
            }
            None => _ = self.entries.remove(key),
        }
    }

    /// The keys that `other` has another value for, or that only one of the two has.
    pub fn differences(&self, other: &Self) -> BTreeSet<Datum> {
        let keys = self.entries.keys().chain(other.entries.keys());
        keys.filter(|key| self.get(key) != other.get(key))
            .cloned()
            .collect()
    }

    pub(crate) fn size_without(&self, key: &Datum) -> usize {
        self.size - self.get(key).map_or(0, |old| key.size() + old.size())
    }
}
