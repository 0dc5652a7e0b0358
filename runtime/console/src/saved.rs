//! A cart's saved data: plain Lua values, kept as JSON.

use std::collections::BTreeMap;

use mlua::{Lua, Value};
use serde::{Deserialize, Serialize};

use crate::api::types::Failure;

const VERSION: u32 = 1;
/// Strings count their bytes and one more; anything else counts 8 or less.
const MOST_BYTES: usize = 64 * 1024;
const DEEPEST: usize = 16;
const TOO_MUCH: &str = "a cart's saved data may take at most 64 KiB";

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
        if size > MOST_BYTES {
            Err(SavedDataError::TooLarge)
        } else {
            Ok(Self { entries, size })
        }
    }

    /// Returns whether anything changed. After an error, nothing has.
    pub(crate) fn set(&mut self, key: &Value, value: &Value) -> Result<bool, Failure> {
        let key = Datum::key(key)?;
        let others = self.size
            - self
                .entries
                .get(&key)
                .map_or(0, |old| key.size() + old.size());
        if value.is_nil() {
            self.size = others;
            return Ok(self.entries.remove(&key).is_some());
        }
        let mut room = MOST_BYTES
            .checked_sub(others + key.size())
            .ok_or(TOO_MUCH)?;
        let datum = Datum::from_lua(value, &mut room, 0)?;
        self.size = MOST_BYTES - room;
        let changed = self.entries.get(&key) != Some(&datum);
        self.entries.insert(key, datum);
        Ok(changed)
    }

    pub(crate) fn get(&self, lua: &Lua, key: &Value) -> Result<Option<Value>, Failure> {
        Ok(self
            .entries
            .get(&Datum::key(key)?)
            .map(|datum| datum.to_lua(lua))
            .transpose()?)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "Json", into = "Json")]
enum Datum {
    Boolean(bool),
    /// A double's bits, which put a list's indices in order.
    Number(u64),
    String(Vec<u8>),
    Table(BTreeMap<Datum, Datum>),
}

fn size_of_entries(entries: &BTreeMap<Datum, Datum>) -> usize {
    entries
        .iter()
        .map(|(key, value)| key.size() + value.size())
        .sum()
}

impl Datum {
    fn size(&self) -> usize {
        match self {
            Self::Boolean(_) => 1,
            Self::Number(_) => 8,
            Self::String(bytes) => 1 + bytes.len(),
            Self::Table(entries) => 1 + size_of_entries(entries),
        }
    }

    fn key(value: &Value) -> Result<Self, Failure> {
        match value {
            // Adding zero makes one key of 0 and -0, as Lua does.
            Value::Number(number) if !number.is_nan() => Ok(Self::Number((number + 0.0).to_bits())),
            Value::Integer(_) | Value::String(_) | Value::Boolean(_) => {
                Self::from_lua(value, &mut { MOST_BYTES }, 0)
            }
            _ => Err(format!(
                "a key must be a string or a number, but is {}",
                value.type_name()
            )
            .into()),
        }
    }

    /// Takes its size out of `room` as it goes, so a huge value is refused early.
    fn from_lua(value: &Value, room: &mut usize, depth: usize) -> Result<Self, Failure> {
        let mut datum = match value {
            Value::Boolean(value) => Self::Boolean(*value),
            Value::Integer(number) => Self::Number((*number as f64).to_bits()),
            Value::Number(number) => Self::Number(number.to_bits()),
            Value::String(text) if text.as_bytes().len() >= *room => return Err(TOO_MUCH.into()),
            Value::String(text) => Self::String(text.as_bytes().to_vec()),
            Value::Table(_) if depth < DEEPEST => Self::Table(BTreeMap::new()),
            Value::Table(_) => {
                return Err(
                    "cannot save a table that holds itself, or is over 16 tables deep".into(),
                );
            }
            other => return Err(format!("cannot save a {}", other.type_name()).into()),
        };
        *room = room.checked_sub(datum.size()).ok_or(TOO_MUCH)?;
        if let (Value::Table(table), Self::Table(entries)) = (value, &mut datum) {
            for pair in table.pairs::<Value, Value>() {
                let (key, value) = pair?;
                let key = Self::key(&key)?;
                *room = room.checked_sub(key.size()).ok_or(TOO_MUCH)?;
                entries.insert(key, Self::from_lua(&value, room, depth + 1)?);
            }
        }
        Ok(datum)
    }

    fn to_lua(&self, lua: &Lua) -> mlua::Result<Value> {
        Ok(match self {
            Self::Boolean(value) => Value::Boolean(*value),
            Self::Number(bits) => Value::Number(f64::from_bits(*bits)),
            Self::String(bytes) => Value::String(lua.create_string(bytes)?),
            Self::Table(entries) => {
                let table = lua.create_table()?;
                for (key, value) in entries {
                    table.raw_set(key.to_lua(lua)?, value.to_lua(lua)?)?;
                }
                Value::Table(table)
            }
        })
    }
}

/// A [`Datum`] in the file. JSON has no infinities, raw bytes or numeric keys.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Json {
    Boolean(bool),
    Number(f64),
    String(String),
    Table(Vec<(Datum, Datum)>),
    Bits { bits: u64 },
    Bytes { bytes: Vec<u8> },
}

impl From<Datum> for Json {
    fn from(datum: Datum) -> Self {
        match datum {
            Datum::Boolean(value) => Self::Boolean(value),
            Datum::Number(bits) if f64::from_bits(bits).is_finite() => {
                Self::Number(f64::from_bits(bits))
            }
            Datum::Number(bits) => Self::Bits { bits },
            Datum::String(bytes) => String::from_utf8(bytes).map_or_else(
                |error| Self::Bytes {
                    bytes: error.into_bytes(),
                },
                Self::String,
            ),
            Datum::Table(entries) => Self::Table(entries.into_iter().collect()),
        }
    }
}

impl From<Json> for Datum {
    fn from(json: Json) -> Self {
        match json {
            Json::Boolean(value) => Self::Boolean(value),
            Json::Number(number) => Self::Number(number.to_bits()),
            Json::Bits { bits } => Self::Number(bits),
            Json::String(text) => Self::String(text.into_bytes()),
            Json::Bytes { bytes } => Self::String(bytes),
            Json::Table(entries) => Self::Table(entries.into_iter().collect()),
        }
    }
}
