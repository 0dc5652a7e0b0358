//! Syntax colours and check codes, worked out only for the lines that show.

use std::ops::{Range, RangeInclusive};

use typein_cart::blocks;
use typein_cart::lexer::{self, KEYWORDS, Token, TokenKind};
use typein_cart::listing::{Code, Listing};
use typein_console::api;
use typein_machine::Color;

use super::help::name_ending;
use crate::document::Document;

/// The colour of a character that means nothing in code, which is drawn on a ground of it.
pub const STRAY: Color = Color::RED;

pub fn of_name(name: &str) -> Color {
    let table = name.split('.').next().unwrap_or(name);
    match api::find(name) {
        Some(entry) if entry.is_callback() => Color::YELLOW,
        Some(entry) if !entry.is_function() => Color::ORANGE,
        Some(_) => Color::BLUE,
        None if api::STANDARD_NAMES.contains(&table) => Color::BLUE,
        None if KEYWORDS.contains(&name) => Color::PINK,
        None => Color::WHITE,
    }
}

/// Lines that can be read with no others: most often just one.
pub struct Run<'a> {
    pub lines: RangeInclusive<usize>,
    start: usize,
    text: &'a str,
    tokens: Vec<Token>,
    listing: Listing<'a>,
}

impl<'a> Run<'a> {
    pub fn around(document: &'a Document, line: usize) -> Self {
        let lines = document.lines.run(line);
        let start = document.lines.start(*lines.start());
        let text = &document.text()[start..document.lines.start(lines.end() + 1)];
        Self {
            lines,
            start,
            text,
            tokens: lexer::tokens(text).collect(),
            listing: Listing::new(text),
        }
    }

    pub fn code(&self, line: usize) -> Code {
        self.listing.code(line - self.lines.start() + 1).unwrap_or(Code::NOTHING)
    }

    /// The stretches of the document within `bytes` that have a colour, in order.
    pub fn colors(&self, bytes: Range<usize>) -> impl Iterator<Item = (Range<usize>, Color)> {
        let (from, to) = (bytes.start - self.start, bytes.end - self.start);
        let first = self.tokens.partition_point(|token| token.range.end <= from);
        self.tokens[first..]
            .iter()
            .take_while(move |token| token.range.start < to)
            .map(move |token| {
                let range =
                    token.range.start.max(from) + self.start..token.range.end.min(to) + self.start;
                (range, self.color(token, from))
            })
    }

    fn color(&self, token: &Token, from: usize) -> Color {
        let text = token.text(self.text);
        match token.kind {
            TokenKind::Name => of_name(name_ending(&self.text[..token.range.end])),
            TokenKind::Keyword if ["true", "false", "nil"].contains(&text) => Color::ORANGE,
            TokenKind::Keyword => Color::PINK,
            TokenKind::Number => Color::ORANGE,
            TokenKind::String | TokenKind::LongString | TokenKind::Interpolation => Color::GREEN,
            TokenKind::LongComment
                if blocks(text.lines().next().unwrap_or(text)).next().is_some() =>
            {
                let passed = text
                    .get(..from.saturating_sub(token.range.start))
                    .unwrap_or_default();
                if passed.contains('\n') {
                    Color::SILVER
                } else {
                    Color::PEACH
                }
            }
            TokenKind::Comment | TokenKind::LongComment => Color::LAVENDER,
            TokenKind::Symbol => Color::SILVER,
            TokenKind::Stray => STRAY,
        }
    }
}
