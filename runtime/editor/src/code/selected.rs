//! The whole lines that a selection stands for.

use std::ops::Range;

use super::folds;
use crate::document::Document;

/// The first and last lines that the selection touches. A folded block goes whole.
pub fn selected_lines(document: &Document) -> (usize, usize) {
    let range = document.selection.range();
    let last = document
        .lines
        .at(range.end - usize::from(!range.is_empty()));
    let end = folds::below(document, last).map_or(document.lines.last(), |next| next - 1);
    (document.lines.at(range.start), end)
}

/// Those lines' bytes, without the last one's ending.
pub fn span_of(document: &Document, (first, last): (usize, usize)) -> Range<usize> {
    document.lines.start(first)..document.span(last).end
}

pub fn selection_or_line(document: &Document) -> Range<usize> {
    if !document.selection.is_empty() {
        return document.selection.range();
    }
    let (first, last) = selected_lines(document);
    document.lines.start(first)..document.lines.start(last + 1)
}
