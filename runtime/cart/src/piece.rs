//! A stretch of a cart's text that knows where it is, so that errors can point at it and the
//! writer can replace it.

use std::ops::Range;

use crate::Problem;
use crate::problem::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece<'a> {
    pub text: &'a str,
    /// Bytes from the start of the cart.
    pub offset: usize,
    pub line: usize,
    /// Bytes from the start of the line.
    pub column: usize,
}

impl<'a> Piece<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self {
            text,
            offset: 0,
            line: 1,
            column: 0,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }

    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    /// The text before and from byte `at`, which is moved back onto a character if need be.
    pub fn split_at(self, at: usize) -> (Self, Self) {
        let (before, text) = self.text.split_at(self.text.floor_char_boundary(at));
        let (line, column) = match memchr::memrchr(b'\n', before.as_bytes()) {
            Some(last) => (
                self.line + memchr::memchr_iter(b'\n', before.as_bytes()).count(),
                before.len() - last - 1,
            ),
            None => (self.line, self.column + before.len()),
        };
        let offset = self.offset + before.len();
        (
            Self {
                text: before,
                ..self
            },
            Self {
                text,
                offset,
                line,
                column,
            },
        )
    }

    /// The leading characters that are `wanted`, and the rest.
    pub fn split_while(self, wanted: impl Fn(char) -> bool) -> (Self, Self) {
        self.split_at(self.text.find(|c| !wanted(c)).unwrap_or(self.text.len()))
    }

    pub fn skip(self, bytes: usize) -> Self {
        self.split_at(bytes).1
    }

    /// The character that starts at byte `at`.
    pub fn char_at(self, at: usize) -> Self {
        let rest = self.skip(at);
        rest.split_at(rest.text.ceil_char_boundary(1)).0
    }

    pub fn trim(self) -> Self {
        let rest = self.split_while(char::is_whitespace).1;
        Self {
            text: rest.text.trim_end(),
            ..rest
        }
    }

    /// The runs of characters between separators.
    pub fn split(self, separator: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let word;
            (word, rest) = rest
                .split_while(&separator)
                .1
                .split_while(|c| !separator(c));
            (!word.is_empty()).then_some(word)
        })
    }

    /// The lines that are not blank, trimmed.
    pub fn rows(self) -> impl Iterator<Item = Self> {
        self.split(|c| c == '\n')
            .map(Self::trim)
            .filter(|row| !row.is_empty())
    }

    pub fn problem(self, message: impl Into<String>) -> Problem {
        let length = self.text.lines().next().map_or(0, str::len);
        Problem::new(self.line, message).with_columns(self.column..self.column + length)
    }

    /// Reads a decimal number below `limit`; `what` names it, as in "a sprite number".
    pub fn number(self, what: &str, limit: usize) -> Result<usize, Problem> {
        let digits = self.text.bytes().all(|byte| byte.is_ascii_digit());
        if let Some(number) = self
            .text
            .parse()
            .ok()
            .filter(|&number| digits && number < limit)
        {
            return Ok(number);
        }
        let found = if self.is_empty() {
            "nothing".into()
        } else {
            quoted(self.text)
        };
        let problem = self.problem(format!(
            "expected {what} from 0 to {}, found {found}",
            limit - 1
        ));
        let meant: String = self
            .text
            .chars()
            .map(|c| digit_lookalike(c).unwrap_or(c))
            .collect();
        Err(match meant.parse::<u16>() {
            Ok(number) if !digits => problem.with_hint(format!("did you mean `{number}`?")),
            _ => problem,
        })
    }
}

/// The digit that a reader may have taken for this letter.
pub(crate) fn digit_lookalike(letter: char) -> Option<char> {
    match letter {
        'o' | 'O' => Some('0'),
        'l' | 'I' | 'i' | '|' => Some('1'),
        'z' | 'Z' => Some('2'),
        's' | 'S' => Some('5'),
        'G' => Some('6'),
        'g' | 'q' => Some('9'),
        _ => None,
    }
}
