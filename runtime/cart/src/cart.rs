//! A cart's data, read from its text.

use std::sync::Arc;

use typein_machine::sound::{Track, Tune};
use typein_machine::{Canvas, Map, Palette, Sheet};

use crate::block::BlockKind;
use crate::reader::Reader;
use crate::{Header, Problem, mml};

/// Everything in a cart but its code. The code is the whole text, since blocks are comments.
#[derive(Clone, Debug, PartialEq)]
pub struct Cart {
    pub header: Header,
    pub palette: Palette,
    pub sheet: Sheet,
    pub map: Map,
    /// Always [`EFFECTS`](crate::EFFECTS) long.
    pub effects: Vec<Option<Arc<Track>>>,
    /// Always [`TUNES`](crate::TUNES) long.
    pub tunes: Vec<Option<Arc<Tune>>>,
    pub label: Option<Canvas>,
}

impl Default for Cart {
    fn default() -> Self {
        Self::parse_lenient("").0
    }
}

impl Cart {
    /// Reads a cart, or gives its first mistake.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let (cart, problems) = Self::parse_lenient(text);
        problems.into_iter().next().map_or(Ok(cart), Err)
    }

    /// Whatever can be read, and every mistake in the order of the lines.
    pub fn parse_lenient(text: &str) -> (Self, Vec<Problem>) {
        let mut reader = Reader::new(text);
        let Cover {
            header,
            palette,
            label,
        } = Cover::read(&mut reader);
        let cart = Self {
            header,
            palette,
            label,
            sheet: reader.sheet(),
            map: reader.map(),
            effects: reader.sounds(BlockKind::Sfx, mml::parse_effect),
            tunes: reader.sounds(BlockKind::Music, mml::parse_tune),
        };
        (cart, reader.into_problems())
    }
}

/// What a menu shows of a cart. Much quicker to read than the whole.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cover {
    pub header: Header,
    pub palette: Palette,
    pub label: Option<Canvas>,
}

impl Cover {
    /// Just the header, as far as it can be read. The text after it is not looked at.
    pub fn header_only(text: &str) -> Self {
        let header = crate::blocks(text).find(|block| block.kind() == Some(BlockKind::Cart));
        Self::parse_lenient(header.map_or("", |block| block.whole.text)).0
    }

    /// Whatever can be read, and the mistakes met on the way: sprites, maps and sounds are not
    /// looked into.
    pub fn parse_lenient(text: &str) -> (Self, Vec<Problem>) {
        let mut reader = Reader::new(text);
        (Self::read(&mut reader), reader.into_problems())
    }

    fn read(reader: &mut Reader) -> Self {
        Self {
            header: reader.header(),
            palette: reader.palette(),
            label: reader.label(),
        }
    }
}
