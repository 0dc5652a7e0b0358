//! Help from the API's declarations: a line of it while typing, and the whole reference.

use typein_cart::lexer;
use typein_console::api::{self, Entry};
use typein_machine::Color;

use super::words::stretch;
use crate::document::Document;
use crate::overlay::Page;
use crate::ui::{LETTER, wrapped};

/// In bytes. Looking no further back keeps a long chain of names from costing its square.
const LONGEST_NAME: usize = 64;

pub fn is_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The name that `text` ends with, and the tables that it is in: `ai.path`.
pub fn name_ending(text: &str) -> &str {
    let text = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_NAME))..];
    let name = &text[text.trim_end_matches(|c| is_name(c) || c == '.').len()..];
    name.rsplit("..").next().unwrap_or(name)
}

/// The entry under the caret, or else that of the call around it and which argument it is at.
fn at_caret(document: &Document) -> Option<(&'static Entry, Option<usize>)> {
    let line = document.caret_line();
    let text = Some(document.line(line)).filter(|_| !document.lines.is_continued(line))?;
    let caret = document.selection.caret - document.lines.start(line);
    let named = api::find(name_ending(&text[..stretch(text, caret, is_name).end]));
    let mut calls = Vec::new();
    for token in lexer::tokens(&text[..caret]) {
        match token.text(text) {
            _ if token.is_comment() => return None,
            "(" => calls.push((name_ending(text[..token.range.start].trim_end()), 0)),
            "{" | "[" => calls.push(("", 0)),
            ")" | "}" | "]" => drop(calls.pop()),
            "," => calls
                .last_mut()
                .into_iter()
                .for_each(|(_, argument)| *argument += 1),
            _ => {}
        }
    }
    let around = || {
        calls
            .iter()
            .rev()
            .find_map(|&(name, argument)| Some((api::find(name)?, Some(argument))))
    };
    named.map(|entry| (entry, None)).or_else(around)
}

/// An entry's signature, with one argument lit, and what it does.
pub fn summary(entry: &Entry, argument: Option<usize>) -> Vec<(String, Color)> {
    let signature = entry.signature();
    let pieces = signature
        .split_inclusive(['(', ','])
        .enumerate()
        .map(|(index, piece)| {
            let color = match index.checked_sub(1) {
                None => Color::BLUE,
                own if own == argument => Color::YELLOW,
                _ => Color::WHITE,
            };
            (piece.into(), color)
        });
    pieces
        .chain([(format!("  {}", prose(entry.doc())), Color::SILVER)])
        .collect()
}

pub fn summary_at_caret(document: &Document) -> Option<Vec<(String, Color)>> {
    at_caret(document).map(|(entry, argument)| summary(entry, argument))
}

fn prose(markdown: &str) -> String {
    markdown
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .replace('`', "")
}

/// The whole reference, open at the name that the caret is on.
pub fn reference(document: &Document) -> Page {
    let wanted = at_caret(document).map(|(entry, _)| entry.name);
    let mut page = Page::new("Reference");
    let paragraph = |page: &mut Page, x, text: &str, color| {
        wrapped(text, Page::WIDTH - x).for_each(|line| page.push(x, line, color));
    };
    for group in api::GROUPS {
        page.push(0, &group.title.to_uppercase(), Color::YELLOW);
        paragraph(&mut page, 0, &prose(group.intro()), Color::SILVER);
        for entry in group.entries {
            page.push(0, "", Color::BLACK);
            if wanted == Some(entry.name) {
                page.open_here();
            }
            paragraph(&mut page, 0, &entry.signature(), Color::BLUE);
            paragraph(&mut page, 2 * LETTER, &prose(entry.doc()), Color::WHITE);
            paragraph(
                &mut page,
                4 * LETTER,
                entry.example.trim_matches('\n'),
                Color::GREEN,
            );
        }
        page.push(0, "", Color::BLACK);
    }
    page
}
