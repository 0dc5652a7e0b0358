//! Where each line starts, and whether it starts inside a long string, comment or block. An edit
//! is lexed only as far as it changes that, so typing costs the same in a cart of any length.

use std::ops::{Range, RangeInclusive};

use typein_cart::lexer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Line {
    start: usize,
    continued: bool,
    /// Whether the block that starts here was folded or unfolded; it moves with its line.
    folded: Option<bool>,
}

#[derive(Debug, PartialEq, Eq)]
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
        self.length = text.len();
        self.lex(text, *self.run(first).start(), self.at(end));
    }

    /// Lexes from line `from`, until a line below `changed` starts in plain code as it did before.
    fn lex(&mut self, text: &str, from: usize, changed: usize) {
        let base = self.start(from);
        let mut tokens = lexer::tokens(&text[base..])
            .map(|token| token.range)
            .peekable();
        for (index, line) in self.lines.iter_mut().enumerate().skip(from + 1) {
            let start = line.start - base;
            while tokens.next_if(|token| token.end < start).is_some() {}
            let continued = tokens.peek().is_some_and(|token| token.start < start);
            if index > changed && !continued && !line.continued {
                return;
            }
            line.continued = continued;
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

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn following_edits_equals_starting_afresh(edits in prop::collection::vec((0..200usize, 0..6usize, scrap()), 1..30)) {
            let (mut text, mut lines) = (String::new(), Lines::new(""));
            for (at, length, with) in edits {
                let at = at % (text.len() + 1);
                let range = at..text.len().min(at + length);
                text.replace_range(range.clone(), &with);
                lines.update(&text, range, with.len());
                prop_assert_eq!(&lines, &Lines::new(&text), "{:?}", text);
            }
        }
    }
}
