//! Edits to a cart's text that leave every other byte alone.

use std::ops::Range;

use crate::block::Block;
use crate::lexer::find_closer;
use crate::piece::Piece;

/// Bytes of the cart, and what replaces them.
pub(super) type Splice = (Range<usize>, String);

pub(super) struct Patch<'a> {
    text: &'a str,
    newline: &'static str,
    splices: Vec<Splice>,
    appended: String,
}

impl<'a> Patch<'a> {
    pub fn new(text: &'a str) -> Self {
        let windows = text
            .split_once('\n')
            .is_some_and(|(first, _)| first.ends_with('\r'));
        let newline = if windows { "\r\n" } else { "\n" };
        Self {
            text,
            newline,
            splices: Vec::new(),
            appended: String::new(),
        }
    }

    /// Makes `splices` inside a block, and lengthens its brackets if the new data would close them.
    pub fn edit(&mut self, block: &Block, splices: Vec<Splice>) {
        let (whole, level) = (block.whole.range(), block.opener.level);
        let inside = spliced(
            self.text,
            whole.start + level + 4..whole.end - level - 2,
            splices,
        );
        self.splices.push((whole, bracketed(&inside, level)));
    }

    /// Gives a block these rows, keeping the indentation and blank lines around the old ones.
    pub fn set_rows(&mut self, block: &Block, rows: &[String]) {
        let mut new = rows.iter();
        let mut splices: Vec<_> = (block.body.rows())
            .map(|old| {
                new.next()
                    .map_or_else(|| self.without_row(old), |row| (old.range(), row.clone()))
            })
            .collect();
        splices.push(self.with_rows(block, new.as_slice()));
        self.edit(block, splices);
    }

    /// Adds rows after a block's last.
    pub fn with_rows(&self, block: &Block, rows: &[String]) -> Splice {
        let last = block.body.rows().last();
        let (at, mut added) = match last {
            Some(last) => self.rows_after(last, rows),
            None => (block.body.offset..block.body.offset, self.lines("", rows)),
        };
        if block.body.is_empty() && !rows.is_empty() {
            added.push_str(self.newline);
        }
        (at, added)
    }

    /// Adds rows after `row`, indented as it is.
    pub fn rows_after(&self, row: Piece, rows: &[String]) -> Splice {
        let end = row.range().end;
        (
            end..end,
            self.lines(&self.text[row.offset - row.column..row.offset], rows),
        )
    }

    /// Takes out a row, with the line break before it.
    pub fn without_row(&self, row: Piece) -> Splice {
        (
            without_newline(&self.text[..row.offset - row.column]).len()..row.range().end,
            String::new(),
        )
    }

    /// Takes out a block. If it had its lines to itself they go too, with a blank line above them.
    pub fn remove(&mut self, block: &Block) {
        let whole = block.whole.range();
        let above = self.text[..whole.start].trim_end_matches([' ', '\t']);
        let after = self.text[whole.end..]
            .split_inclusive('\n')
            .next()
            .unwrap_or_default();
        if above.ends_with(|c| c != '\n') || !after.trim().is_empty() {
            // The block may be all that parts two words of code.
            return self.splices.push((whole, " ".into()));
        }
        let shorter = without_newline(above);
        let start = if shorter.ends_with('\n') {
            shorter.len()
        } else {
            above.len()
        };
        self.splices
            .push((start..whole.end + after.len(), String::new()));
    }

    /// Adds a block at the end of the cart.
    pub fn append(&mut self, head: &str, rows: &[String]) {
        if !self.appended.is_empty() {
            self.appended.push_str(self.newline);
        }
        self.appended += &self.new_block(head, rows);
    }

    /// Adds a block at the top of the cart.
    pub fn prepend(&mut self, head: &str, rows: &[String]) {
        self.splices.push((0..0, self.new_block(head, rows)));
    }

    pub fn finish(self) -> String {
        let mut text = spliced(self.text, 0..self.text.len(), self.splices);
        if !self.appended.is_empty() {
            while !text.is_empty() && !without_newline(&text).ends_with('\n') {
                text.push_str(self.newline);
            }
            text += &self.appended;
        }
        text
    }

    fn new_block(&self, head: &str, rows: &[String]) -> String {
        bracketed(
            &format!("#{head}{}{}", self.lines("", rows), self.newline),
            0,
        ) + self.newline
    }

    fn lines(&self, indent: &str, rows: &[String]) -> String {
        rows.iter()
            .flat_map(|row| [self.newline, indent, row])
            .collect()
    }
}

fn without_newline(text: &str) -> &str {
    text.strip_suffix("\r\n")
        .or(text.strip_suffix('\n'))
        .unwrap_or(text)
}

/// The `part` of `text`, with `splices` made. They must lie within it and not overlap.
fn spliced(text: &str, part: Range<usize>, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut result, mut done) = (String::with_capacity(part.len()), part.start);
    for (range, new) in splices {
        result.extend([&text[done..range.start], &new]);
        done = range.end;
    }
    result + &text[done..part.end]
}

/// `inside` as a long comment, at the first level from `level` on that holds it.
fn bracketed(inside: &str, mut level: usize) -> String {
    loop {
        let equals = "=".repeat(level);
        let closed = format!("{inside}]{equals}]");
        if find_closer(closed.as_bytes(), level) == Some(inside.len()) {
            return format!("--[{equals}[{closed}");
        }
        level += 1;
    }
}
