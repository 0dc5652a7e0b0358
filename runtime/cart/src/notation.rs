//! How a row of a sprite, a label or a map spells its cells.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Problem;
use crate::flags::SPRITES;
use crate::piece::{Piece, digit_lookalike};
use crate::problem::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// A hex digit a pixel.
    Pixels,
    /// Two hex digits a cell.
    Pairs,
    /// A character a cell, standing for a sprite number.
    Keyed(BTreeMap<char, u8>),
}

/// A pixel or map cell, and the bytes of the cart that spell it.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub value: u8,
    pub bytes: Range<usize>,
}

impl Notation {
    pub fn unit(&self) -> &'static str {
        if *self == Self::Pixels {
            "pixels"
        } else {
            "cells"
        }
    }

    pub fn read_row(&self, row: Piece) -> Result<Vec<Cell>, Problem> {
        let cell = |value, from: Piece, at: usize, length: usize| Cell {
            value,
            bytes: from.offset + at..from.offset + at + length,
        };
        let mut cells = Vec::with_capacity(row.text.len());
        if let Self::Keyed(key) = self {
            for (at, sign) in row.text.char_indices() {
                let value = key.get(&sign).ok_or_else(|| not_in_key(row.char_at(at)))?;
                cells.push(cell(*value, row, at, sign.len_utf8()));
            }
            return Ok(cells);
        }
        let digits = if *self == Self::Pixels { 1 } else { 2 };
        for word in row.split(char::is_whitespace) {
            let mut value = 0;
            for (at, c) in word.text.char_indices() {
                value =
                    value << 4 | hex_digit(c).ok_or_else(|| self.not_hex(row, word.char_at(at)))?;
                if (at + 1) % digits == 0 {
                    cells.push(cell(
                        std::mem::take(&mut value),
                        word,
                        at + 1 - digits,
                        digits,
                    ));
                }
            }
            if word.text.len() % digits != 0 {
                return Err(word
                    .problem("a map cell is two hex digits, and here one is left over")
                    .with_hint(
                        "for a character a cell, start the block with a line like `key .=0 #=1`",
                    ));
            }
        }
        Ok(cells)
    }

    /// `None` if the key has no sign for `value`.
    pub fn spell(&self, value: u8) -> Option<String> {
        match self {
            Self::Pixels if value == 0 => Some(".".into()),
            Self::Pixels => Some(format!("{value:x}")),
            Self::Pairs => Some(format!("{value:02x}")),
            Self::Keyed(key) => key
                .iter()
                .find(|entry| *entry.1 == value)
                .map(|entry| entry.0.to_string()),
        }
    }

    fn not_hex(&self, row: Piece, at_fault: Piece) -> Problem {
        let hint = match at_fault.text.chars().next().and_then(digit_lookalike) {
            _ if row.text.contains(['=', '(', ']']) || row.text.starts_with("function") => {
                "if the data ends above this line, close the block with `]]`".into()
            }
            Some(digit) => format!("did you mean the digit `{digit}`?"),
            None if *self == Self::Pairs => {
                "to draw a map in other characters, start the block with a line like `key .=0 #=1`"
                    .into()
            }
            None => "a pixel is one of 0-9 and a-f, or `.` for 0".into(),
        };
        at_fault
            .problem(format!("{} is not a hex digit", quoted(at_fault.text)))
            .with_hint(hint)
    }
}

fn hex_digit(c: char) -> Option<u8> {
    if c == '.' {
        Some(0)
    } else {
        c.to_digit(16).map(|digit| digit as u8)
    }
}

fn not_in_key(sign: Piece) -> Problem {
    if sign.text.starts_with(char::is_whitespace) {
        return sign
            .problem("a space cannot be a map cell")
            .with_hint("use a sign such as `.` for empty cells");
    }
    let example = quoted(&format!("{}=1", sign.text));
    sign.problem(format!("{} is not in this map's key", quoted(sign.text)))
        .with_hint(format!(
            "correct it, or add it to the `key` line, as in {example}"
        ))
}

/// Whether this row of a map is a `key` line. No row of cells can look like one, having no spaces.
pub(crate) fn is_key_line(row: &str) -> bool {
    let word = row
        .split_once(char::is_whitespace)
        .map(|(word, _)| word.trim_end_matches(':'));
    word.is_some_and(|word| word.eq_ignore_ascii_case("key"))
}

/// Adds the entries of a `key` line, such as `key .=0 #=1`.
pub(crate) fn read_key_line(row: Piece, key: &mut BTreeMap<char, u8>) -> Result<(), Problem> {
    let mut rest = row.split_while(|c| !c.is_whitespace()).1.trim();
    while let Some(c) = rest.text.chars().next() {
        let (sign, after) = rest.split_at(c.len_utf8());
        let after = after.trim();
        if !after.text.starts_with('=') {
            return Err(sign
                .problem(format!(
                    "expected `=` and a sprite number after {}",
                    quoted(sign.text)
                ))
                .with_hint("a key gives a sprite to each single character: `key .=0 #=1`"));
        }
        let (number, after) = after
            .skip(1)
            .trim()
            .split_while(|c| !c.is_whitespace() && c != ',');
        if key
            .insert(c, number.number("a sprite number", SPRITES)? as u8)
            .is_some()
        {
            return Err(sign.problem(format!("{} is in the key twice", quoted(sign.text))));
        }
        rest = after.split_while(|c| c == ',').1.trim();
    }
    Ok(())
}
