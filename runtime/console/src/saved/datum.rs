//! One saved key or value, and how JSON spells it.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

/// A plain Lua value that needs no Lua to exist.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "Json", into = "Json")]
pub enum Datum {
    Boolean(bool),
    /// A double's bits, which put a list's indices in order.
    Number(u64),
    String(Vec<u8>),
    Table(BTreeMap<Datum, Datum>),
}

/// A number's bits, but those of one NaN for all: their sign and payload depend on the processor.
pub(crate) fn settled_bits(number: f64) -> u64 {
    const QUIET_NAN: u64 = 0x7ff8 << 48;
    if number.is_nan() {
        QUIET_NAN
    } else {
        number.to_bits()
    }
}

pub(super) fn size_of_entries(entries: &BTreeMap<Datum, Datum>) -> usize {
    entries
        .iter()
        .map(|(key, value)| key.size() + value.size())
        .sum()
}

impl Datum {
    /// What it counts toward the limit.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Boolean(_) => 1,
            Self::Number(_) => 8,
            Self::String(bytes) => 1 + bytes.len(),
            Self::Table(entries) => 1 + size_of_entries(entries),
        }
    }
}

/// For a player to read: `10`, `"Ann"`, `{"rope", gold = 2}`.
impl Display for Datum {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Boolean(value) => write!(out, "{value}"),
            Self::Number(bits) => write!(out, "{}", f64::from_bits(*bits)),
            Self::String(bytes) => write!(out, "\"{}\"", String::from_utf8_lossy(bytes)),
            Self::Table(entries) => {
                write!(out, "{{")?;
                for (place, (key, value)) in (1..).zip(entries) {
                    write!(out, "{}", if place == 1 { "" } else { ", " })?;
                    match key {
                        Self::Number(bits) if f64::from_bits(*bits) == f64::from(place) => {}
                        Self::String(name) => write!(out, "{} = ", String::from_utf8_lossy(name))?,
                        key => write!(out, "[{key}] = ")?,
                    }
                    write!(out, "{value}")?;
                }
                write!(out, "}}")
            }
        }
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
