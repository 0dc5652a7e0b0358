//! Where each line starts, and whether it starts inside a long string, comment or block. An edit
//! is lexed only as far as it changes that, so typing costs the same in a cart of any length.

use std::ops::{Range, RangeInclusive};

use typein_cart::lexer;

#[derive(Clone, Copy, Debug, Default)]
struct Line {
    start: usize,
    continued: bool,
    /// It is known to leave no token open if it starts in plain code. So when a long string that
    /// swallowed many lines is mended, they need not be lexed again.
    closed: bool,
    /// Whether the block that starts here was folded or unfolded; it moves with its line.
    folded: Option<bool>,
}

#[derive(Debug)]
pub struct Lines {
    /// Never empty. After a last newline there is one more, with nothing on it.
    lines: Vec<Line>,
    length: usize,
}

impl Lines {
    pub(super) fn new(text: &str) -> Self {
        let mut lines = Self {
            lines: vec![Line::default()],
            length: 0,
        };
        lines.update(text, 0..0, text.len());
        lines
    }

    pub fn last(&self) -> usize {
        self.lines.len() - 1
    }

    /// Past the last line, the end of the text.
    pub fn start(&self, line: usize) -> usize {
        self.lines.get(line).map_or(self.length, |line| line.start)
    }

    /// The line that a byte is on.
    pub fn at(&self, byte: usize) -> usize {
        self.lines.partition_point(|line| line.start <= byte) - 1
    }

    /// Whether it starts inside a token.
    pub fn is_continued(&self, line: usize) -> bool {
        self.lines.get(line).is_some_and(|line| line.continued)
    }

    /// The lines that tokens join `line` to, which can be lexed with no others.
    pub fn run(&self, line: usize) -> RangeInclusive<usize> {
        let continued = |line: &&Line| line.continued;
        let (above, below) = self.lines.split_at(line + 1);
        line - above.iter().rev().take_while(continued).count()
            ..=line + below.iter().take_while(continued).count()
    }

    pub fn folded(&self, line: usize) -> Option<bool> {
        self.lines[line].folded
    }

    pub fn set_folded(&mut self, line: usize, folded: bool) {
        self.lines[line].folded = Some(folded);
    }

    /// Follows an edit that put `inserted` bytes in place of `removed`, and so made `text`.
    pub(super) fn update(&mut self, text: &str, removed: Range<usize>, inserted: usize) {
        let (first, last) = (self.at(removed.start), self.at(removed.end));
        for line in &mut self.lines[last + 1..] {
            line.start = line.start - removed.len() + inserted;
        }
        let end = removed.start + inserted;
        let breaks = text[removed.start..end].match_indices('\n');
        let new = breaks.map(|(at, _)| Line {
            start: removed.start + at + 1,
            ..Line::default()
        });
        self.lines.splice(first + 1..last + 1, new);
        (self.lines[first].closed, self.length) = (false, text.len());
        self.lex(text, *self.run(first).start(), self.at(end));
    }

    /// Goes on from `line`, which starts in plain code, until one below `changed` does so as it
    /// did before.
    fn lex(&mut self, text: &str, mut line: usize, changed: usize) {
        while line < self.last() {
            let base = self.start(line);
            if !self.lines[line].closed {
                let own = &text[base..self.start(line + 1)];
                self.lines[line].closed =
                    lexer::tokens(own).all(|token| token.range.end < own.len());
            }
            if !self.lines[line].closed {
                let mut tokens = lexer::tokens(&text[base..])
                    .map(|token| token.range)
                    .peekable();
                for next in &mut self.lines[line + 1..] {
                    let start = next.start - base;
                    while tokens.next_if(|token| token.end < start).is_some() {}
                    if tokens.peek().is_none_or(|token| token.start >= start) {
                        break;
                    }
                    (next.continued, line) = (true, line + 1);
                }
            }
            line += 1;
            match self.lines.get_mut(line) {
                Some(next) if line <= changed || next.continued => next.continued = false,
                _ => return,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn scrap() -> impl Strategy<Value = String> {
        let pieces = [
            "\n", "\n", "\r\n", "--", "[[", "]]", "[=[", "]=]", "\"", "\\", "\\z", "a", " ",
        ];
        prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..8)
            .prop_map(|pieces| pieces.concat())
    }

    fn lexed_whole(text: &str) -> Vec<(usize, bool)> {
        let is_inside =
            |at| lexer::tokens(text).any(|token| token.range.start < at && at <= token.range.end);
        let starts = [0]
            .into_iter()
            .chain(text.match_indices('\n').map(|(at, _)| at + 1));
        starts.map(|start| (start, is_inside(start))).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn following_edits_equals_lexing_the_whole_text(edits in prop::collection::vec((0..200usize, 0..6usize, scrap()), 1..30)) {
            let (mut text, mut lines) = (String::new(), Lines::new(""));
            for (at, length, with) in edits {
                let at = at % (text.len() + 1);
                let range = at..text.len().min(at + length);
                text.replace_range(range.clone(), &with);
                lines.update(&text, range, with.len());
                let found: Vec<_> = lines.lines.iter().map(|line| (line.start, line.continued)).collect();
                prop_assert_eq!(found, lexed_whole(&text), "{:?}", text);
            }
        }
    }
}
