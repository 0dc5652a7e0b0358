//! Where characters and words begin and end.

use std::ops::Range;

use crate::action::Direction;
use crate::document::Document;

pub fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The stretch around `at` whose characters are all `wanted`.
pub fn stretch(text: &str, at: usize, wanted: impl Fn(char) -> bool + Copy) -> Range<usize> {
    text[..at].trim_end_matches(wanted).len()
        ..text.len() - text[at..].trim_start_matches(wanted).len()
}

/// One character on from `at`; a line ending counts as one.
pub fn next_character(document: &Document, at: usize, direction: Direction) -> usize {
    let line = document.lines.at(at);
    match direction {
        Direction::Left => document.settled(at.saturating_sub(1)),
        _ if at == document.span(line).end => document.lines.start(line + 1),
        _ => document.text().ceil_char_boundary(at + 1),
    }
}

/// Past any spaces, and then past a word or a run of symbols.
pub fn next_word(document: &Document, at: usize, direction: Direction) -> usize {
    let span = document.span(document.lines.at(at));
    let is_symbol = |c: char| !is_word(c) && !c.is_whitespace();
    let to = if direction == Direction::Left {
        let rest = document.text()[span.start..at].trim_end();
        span.start
            + rest
                .trim_end_matches(if rest.ends_with(is_word) {
                    is_word
                } else {
                    is_symbol
                })
                .len()
    } else {
        let rest = document.text()[at..span.end].trim_start();
        span.end
            - rest
                .trim_start_matches(if rest.starts_with(is_word) {
                    is_word
                } else {
                    is_symbol
                })
                .len()
    };
    if to == at {
        next_character(document, at, direction)
    } else {
        to
    }
}
