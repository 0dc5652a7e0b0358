//! A cart's tokens, with their lines and their nesting. The cart need not parse.

use std::ops::Range;

use crate::Problem;
use crate::lexer::{self, Token, TokenKind};

/// The tokens other than comments, known by their index. An index past the end reads as nothing.
pub struct Code<'a> {
    pub source: &'a str,
    words: Vec<Word>,
    lines: Vec<Line>,
}

struct Word {
    token: Token,
    line: usize,
    parent: Option<usize>,
    partner: Option<usize>,
}

struct Line {
    start: usize,
    indent: usize,
}

impl<'a> Code<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut start = 0;
        let lines = source.split('\n').map(|text| {
            let widths = text.bytes().map_while(|byte| match byte {
                b' ' => Some(1),
                b'\t' => Some(4),
                _ => None,
            });
            let line = Line {
                start,
                indent: widths.sum(),
            };
            start += text.len() + 1;
            line
        });
        let mut code = Self {
            source,
            words: Vec::new(),
            lines: lines.collect(),
        };
        let mut line = 0;
        for token in lexer::tokens(source).filter(|token| !token.is_comment()) {
            let later = code.lines[line..].iter();
            line += later
                .take_while(|next| next.start <= token.range.start)
                .count();
            code.words.push(Word {
                token,
                line,
                parent: None,
                partner: None,
            });
        }
        code.nest();
        code
    }

    /// Pairs each bracket and block with its end, as Lua would.
    fn nest(&mut self) {
        // Each opener, with the word that it waits for.
        let mut open: Vec<(usize, &str)> = Vec::new();
        let mut in_expression = false;
        for at in 0..self.len() {
            let text = self.text(at);
            self.words[at].parent = open.last().map(|&(opener, _)| opener);
            let awaited = open.last().map(|&(_, awaited)| awaited);
            match (text, open.last_mut()) {
                ("do", Some((_, awaited @ "do"))) => *awaited = "end",
                (_, Some(&mut (opener, awaited))) if text == awaited => {
                    self.words[at].partner = Some(opener);
                    self.words[opener].partner = Some(at);
                    open.pop();
                }
                ("(", _) => open.push((at, ")")),
                ("[", _) => open.push((at, "]")),
                ("{", _) => open.push((at, "}")),
                ("if", _) if in_expression => open.push((at, "else")),
                ("if" | "do" | "function", _) => open.push((at, "end")),
                ("for" | "while", _) => open.push((at, "do")),
                ("repeat", _) => open.push((at, "until")),
                _ => {}
            }
            in_expression = match text {
                "then" | "else" => awaited == Some("else"),
                "return" | "and" | "or" | "not" | "in" | "until" | "while" | "if" | "elseif" => {
                    true
                }
                ")" | "]" | "}" | ";" | "..." | "?" => false,
                _ => self.is(at, TokenKind::Symbol) || text.ends_with('{'),
            };
        }
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn token(&self, at: usize) -> Option<&Token> {
        self.words.get(at).map(|word| &word.token)
    }

    pub fn text(&self, at: usize) -> &'a str {
        self.token(at).map_or("", |token| token.text(self.source))
    }

    /// The text of the token before this one.
    pub fn before(&self, at: usize) -> &'a str {
        self.text(at.wrapping_sub(1))
    }

    pub fn is(&self, at: usize, kind: TokenKind) -> bool {
        self.token(at).is_some_and(|token| token.kind == kind)
    }

    /// The bytes that some tokens cover.
    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        let whole = self.source.len();
        let start = self
            .token(tokens.start)
            .map_or(whole, |token| token.range.start);
        let end = self
            .token(tokens.end.wrapping_sub(1))
            .map_or(whole, |token| token.range.end);
        start..end.max(start)
    }

    /// Past the end, it is the line of the last token.
    pub fn line(&self, at: usize) -> usize {
        self.words
            .get(at)
            .or(self.words.last())
            .map_or(1, |word| word.line)
    }

    /// The tokens that start on a line.
    pub fn on_line(&self, line: usize) -> Range<usize> {
        self.words.partition_point(|word| word.line < line)
            ..self.words.partition_point(|word| word.line <= line)
    }

    pub fn starts_line(&self, at: usize) -> bool {
        at == 0 || at >= self.len() || self.line(at - 1) < self.line(at)
    }

    /// The indentation of a token's line.
    pub fn indent(&self, at: usize) -> usize {
        self.lines[self.line(at) - 1].indent
    }

    /// The opener of the innermost bracket or block around a token. An end is inside what it ends.
    pub fn parent(&self, at: usize) -> Option<usize> {
        match self.words.get(at) {
            Some(word) => word.parent,
            None => (0..self.len()).rfind(|&at| self.is_opener(at) && self.partner(at).is_none()),
        }
    }

    fn is_opener(&self, at: usize) -> bool {
        match self.words.get(at + 1) {
            Some(next) => next.parent == Some(at),
            None => matches!(self.text(at), "(" | "[" | "{" | "repeat"),
        }
    }

    /// The end of an opener, or the opener of an end.
    pub fn partner(&self, at: usize) -> Option<usize> {
        self.words.get(at)?.partner
    }

    /// The token after the `.name`, `:name`, `[key]` or arguments that start at `at`, if any do.
    pub fn after_suffix(&self, at: usize) -> Option<usize> {
        match self.text(at) {
            "." | ":" if self.is(at + 1, TokenKind::Name) => Some(at + 2),
            "(" | "[" | "{" => Some(self.partner(at)? + 1),
            _ => self.is(at, TokenKind::String).then_some(at + 1),
        }
    }

    /// Whether a call's arguments start here.
    pub fn starts_arguments(&self, at: usize) -> bool {
        matches!(self.text(at), "(" | "{")
            || self.is(at, TokenKind::String)
            || self.is(at, TokenKind::LongString)
    }

    /// A problem that points at a token.
    pub fn problem(&self, at: usize, message: impl Into<String>) -> Problem {
        self.problem_in(self.bytes(at..at + 1), message)
    }

    /// A problem that points at as much of some bytes as is on one line.
    pub fn problem_in(&self, bytes: Range<usize>, message: impl Into<String>) -> Problem {
        let line = self.line_at(bytes.start);
        let start = bytes.start - self.lines[line - 1].start;
        let text = self
            .source
            .get(bytes)
            .and_then(|text| text.lines().next())
            .unwrap_or_default();
        Problem::new(line, message).with_columns(start..start + text.trim_end_matches('\r').len())
    }

    fn line_at(&self, byte: usize) -> usize {
        self.lines.partition_point(|line| line.start <= byte)
    }
}
