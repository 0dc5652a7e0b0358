//! The check code itself. Codes in print must hold for ever: nothing here may change.

use std::fmt;
use std::str::FromStr;

/// Of each group of look-alikes (0 O Q D, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V) at most one is here.
const ALPHABET: &str = "23456789ACDEFHJKMNPRTVWXY";
const DASHES: &str = "---";
const BASE: u32 = 25;
/// The largest prime below 25 x 25 x 25.
const MODULUS: u32 = 15_619;
/// A primitive root, so that each of 15,618 places weighs differently. With this one, two wrong
/// ASCII characters up to six places apart never cancel.
const MULTIPLIER: u32 = 12_229;

/// Three characters that stand for a line, or for a whole listing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Code(Option<u32>);

impl Code {
    /// `---`, the code of a line with nothing to type.
    pub const NOTHING: Self = Self(None);

    /// The code of a line that has been reduced to what counts.
    pub(super) fn of_essence(essence: &str) -> Self {
        if essence.is_empty() {
            Self::NOTHING
        } else {
            Self::of_values(essence.chars().map(u32::from))
        }
    }

    pub(super) fn of_codes(codes: impl Iterator<Item = Self>) -> Self {
        Self::of_values(codes.filter_map(|code| code.0))
    }

    fn of_values(values: impl Iterator<Item = u32>) -> Self {
        let step =
            |sum: u64, value| (sum + u64::from(value)) * u64::from(MULTIPLIER) % u64::from(MODULUS);
        Self(Some(values.fold(1, step) as u32))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(value) = self.0 else {
            return f.pad(DASHES);
        };
        let digit = |weight: u32| char::from(ALPHABET.as_bytes()[(value / weight % BASE) as usize]);
        f.pad(&String::from_iter([BASE * BASE, BASE, 1].map(digit)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a check code is three characters from {ALPHABET}, or {DASHES}")]
pub struct NotACode;

impl FromStr for Code {
    type Err = NotACode;

    /// Either case will do, and a misread look-alike is taken for the one in the alphabet.
    fn from_str(text: &str) -> Result<Self, NotACode> {
        // A word processor makes one or two longer dashes of the three.
        let is_dash = |c| matches!(c, '-' | '‐'..='—' | '−');
        if text == DASHES || (!text.is_ascii() && text.chars().all(is_dash)) {
            return Ok(Self::NOTHING);
        }
        let digit = |c: u8| {
            ALPHABET.find(match c.to_ascii_uppercase() {
                b'0' | b'O' | b'Q' => 'D',
                b'Z' => '2',
                b'S' => '5',
                b'G' => '6',
                b'B' => '8',
                b'U' => 'V',
                other => other.into(),
            })
        };
        let characters: [u8; 3] = text.as_bytes().try_into().map_err(|_| NotACode)?;
        let value = characters
            .into_iter()
            .try_fold(0, |value, c| Some(value * BASE + digit(c)? as u32));
        value.map(|value| Self(Some(value))).ok_or(NotACode)
    }
}
