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

/// Lines at the end of a very long run that are read with it: more than any block has.
const TAIL: usize = 270;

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
    /// Those of them that may show.
    pub lines: RangeInclusive<usize>,
    codes: Vec<Code>,
    start: usize,
    text: &'a str,
    tokens: Vec<Token>,
}

impl<'a> Run<'a> {
    /// Reads `line`, and up to `rows` more that tokens join to it.
    pub fn from(document: &'a Document, line: usize, rows: usize) -> Self {
        let (first, last) = document.lines.run(line).into_inner();
        let lines = line..=last.min(line + rows);
        let start = document.lines.start(first);
        let text = &document.text()[start..document.lines.start(lines.end() + 1)];
        // What is further down only tells whether the brackets were closed where they should be.
        let tail = last.saturating_sub(TAIL).max(lines.end() + 1);
        let closing = &document.text()[document.lines.start(tail)..document.lines.start(last + 1)];
        let excerpt = [text, closing].concat();
        let listing = Listing::new(&excerpt);
        let codes = lines
            .clone()
            .map(|line| listing.code(line - first + 1).unwrap_or(Code::NOTHING));
        Self {
            codes: codes.collect(),
            lines,
            start,
            text,
            tokens: lexer::tokens(text).collect(),
        }
    }

    pub fn code(&self, line: usize) -> Code {
        self.codes[line - self.lines.start()]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_those_of_the_whole_listing() {
        let rest = "s = [==[\n one\n]]\n\n two]==] t = 'a\\z\n  b'\n--[[#map 0 0\nkey .=0 A=1\nA.\n.A\n--]]\n";
        // The header has lost a bracket, and runs on for longer than the tail.
        let text = typein_cart::starter("Codes").replacen(
            "]]",
            &format!("]\n{}", "f(a[1])\n".repeat(300)),
            1,
        ) + rest
            + "slip = [[\nx = a[1]\ny = 2\nz = 3\n";
        let (document, listing) = (Document::new(text.clone()), Listing::new(&text));
        for line in 0..listing.line_count() {
            assert_eq!(
                Some(Run::from(&document, line, 1).code(line)),
                listing.code(line + 1),
                "line {line}"
            );
        }
    }
}
