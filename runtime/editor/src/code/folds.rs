//! Data blocks fold away to their first line. They start so, but for the cart's header.

use std::ops::RangeInclusive;

use typein_cart::{BlockKind, blocks};

use crate::document::{Document, Selection};
use crate::workspace::Workspace;

pub struct Fold {
    pub lines: RangeInclusive<usize>,
    pub folded: bool,
}

/// The block that `line` is part of, if it can fold.
pub fn around(document: &Document, line: usize) -> Option<Fold> {
    let lines = document.lines.run(line);
    let (first, last) = (*lines.start(), *lines.end());
    // Code after the closing brackets must stay in sight.
    if first == last || !document.line(last).trim_end().ends_with(']') {
        return None;
    }
    let kind = blocks(document.line(first)).next()?.kind()?;
    Some(Fold {
        folded: document
            .lines
            .folded(first)
            .unwrap_or(kind != BlockKind::Cart),
        lines,
    })
}

pub fn starting_at(document: &Document, line: usize) -> Option<Fold> {
    (!document.lines.is_continued(line)).then(|| around(document, line))?
}

/// `line`, or the first line of the fold that hides it.
pub fn shown_as(document: &Document, line: usize) -> usize {
    around(document, line)
        .filter(|fold| fold.folded)
        .map_or(line, |fold| *fold.lines.start())
}

/// The line in the next row.
pub fn below(document: &Document, line: usize) -> Option<usize> {
    let fold = starting_at(document, line).filter(|fold| fold.folded);
    let end = fold.map_or(line, |fold| *fold.lines.end());
    (end < document.lines.last()).then_some(end + 1)
}

pub fn above(document: &Document, line: usize) -> Option<usize> {
    let previous = line.checked_sub(1)?;
    // A line that shows inside a block has an unfolded block above it.
    Some(if document.lines.is_continued(line) {
        previous
    } else {
        shown_as(document, previous)
    })
}

/// The line so many rows down from `line`, or up, as far as there are any.
pub fn rows_from(document: &Document, line: usize, rows: isize) -> usize {
    let next = if rows < 0 { above } else { below };
    let path = std::iter::successors(Some(line), |&line| next(document, line));
    path.take(rows.unsigned_abs() + 1).last().unwrap_or(line)
}

/// Unfolds whatever hides `line`.
pub fn expose(document: &mut Document, line: usize) {
    let first = shown_as(document, line);
    if first != line {
        document.lines.set_folded(first, false);
    }
}

pub fn toggle(document: &mut Document, fold: &Fold) {
    set(document, &fold.lines, !fold.folded);
}

pub fn toggle_at_caret(workspace: &mut Workspace) {
    match around(&workspace.document, workspace.document.caret_line()) {
        Some(fold) => toggle(&mut workspace.document, &fold),
        None => workspace.say("Put the caret in a data block to fold it"),
    }
}

/// Folds every block, or unfolds them if all are folded.
pub fn toggle_all(document: &mut Document) {
    let folds: Vec<_> = (0..document.lines.last())
        .filter_map(|line| starting_at(document, line))
        .collect();
    let folded = !folds.iter().all(|fold| fold.folded);
    for fold in folds {
        set(document, &fold.lines, folded);
    }
}

fn set(document: &mut Document, lines: &RangeInclusive<usize>, folded: bool) {
    document.lines.set_folded(*lines.start(), folded);
    if folded && lines.contains(&document.caret_line()) {
        document.selection = Selection::at(document.lines.start(*lines.start()));
    }
}
