//! Luau's tokens, for any text at all.
//!
//! Finding blocks, check codes, hints and the editor's colours all work on carts that do not parse,
//! so nothing here fails: every byte that is not white space belongs to exactly one token.

use std::ops::Range;

/// The reserved words, and `continue`, which reads as one.
pub const KEYWORDS: [&str; 22] = [
    "and", "break", "continue", "do", "else", "elseif", "end", "false", "for", "function", "if",
    "in", "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind {
    Name,
    Keyword,
    /// Also a malformed one, such as `1O`.
    Number,
    /// `"..."` or `'...'`.
    String,
    /// `[[...]]` or `[=[...]=]`.
    LongString,
    /// The literal part of a backtick string, with the backticks and braces that bound it. The
    /// expressions between braces are tokens of their own.
    Interpolation,
    /// `-- ...`, without the line's ending.
    Comment,
    /// `--[[...]]`, data blocks included.
    LongComment,
    /// ASCII punctuation. `!=` is one symbol, though Luau refuses it.
    Symbol,
    /// One character with no meaning in code, such as a curly quote or a no-break space.
    Stray,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    /// Bytes of the text.
    pub range: Range<usize>,
    /// False for a quoted string that runs into the end of its line, and for a long string or
    /// comment that runs into the end of the text.
    pub closed: bool,
}

impl Token {
    /// The token's part of the text that it came from.
    pub fn text<'a>(&self, source: &'a str) -> &'a str {
        source.get(self.range.clone()).unwrap_or_default()
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.kind, TokenKind::Comment | TokenKind::LongComment)
    }

    pub fn is_string(&self) -> bool {
        matches!(
            self.kind,
            TokenKind::String | TokenKind::LongString | TokenKind::Interpolation
        )
    }
}

/// The tokens of `text`, in order.
pub fn tokens(text: &str) -> Tokens<'_> {
    Tokens {
        text,
        at: 0,
        open_braces: Vec::new(),
    }
}

/// The iterator behind [`tokens`].
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
    /// For each backtick string that we are inside, the table braces open in its expression.
    open_braces: Vec<usize>,
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.skip_while(is_space);
        let start = self.at;
        let (kind, closed) = match self.rest() {
            [] => return None,
            [b'-', b'-', ..] => self.comment(),
            &[quote @ (b'"' | b'\''), ..] => (TokenKind::String, self.string(quote)),
            [b'`', ..] => (TokenKind::Interpolation, self.string(b'`')),
            [b'}', ..] if self.open_braces.last() == Some(&0) => {
                self.open_braces.pop();
                (TokenKind::Interpolation, self.string(b'`'))
            }
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (self.number(), true),
            &[first, ..] if is_word(first) => (self.word(), true),
            rest => match long_bracket(rest) {
                Some(level) => (TokenKind::LongString, self.long(level)),
                None => (self.symbol(), true),
            },
        };
        Some(Token {
            kind,
            range: start..self.at,
            closed,
        })
    }
}

impl<'a> Tokens<'a> {
    /// Passes quickly over code that cannot start a string or a comment, and tells where the next
    /// token begins.
    pub(crate) fn skip_plain_code(&mut self) -> usize {
        if self.open_braces.is_empty() {
            self.skip_while(|byte| !matches!(byte, b'-' | b'[' | b'"' | b'\'' | b'`'));
        }
        self.skip_while(is_space);
        self.at
    }

    /// Goes on from byte `at`, after the caller has read a stretch itself.
    pub(crate) fn resume_at(&mut self, at: usize) {
        self.at = at;
    }

    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        let rest = self.rest();
        self.at += rest
            .iter()
            .position(|&byte| !wanted(byte))
            .unwrap_or(rest.len());
    }

    fn comment(&mut self) -> (TokenKind, bool) {
        self.at += 2;
        if let Some(level) = long_bracket(self.rest()) {
            return (TokenKind::LongComment, self.long(level));
        }
        self.at += memchr::memchr2(b'\n', b'\r', self.rest()).unwrap_or(self.rest().len());
        (TokenKind::Comment, true)
    }

    fn long(&mut self, level: usize) -> bool {
        self.at += level + 2;
        let end = find_closer(self.rest(), level);
        self.at += end.map_or(self.rest().len(), |end| end + level + 2);
        end.is_some()
    }

    fn string(&mut self, quote: u8) -> bool {
        self.at += 1;
        loop {
            match self.rest() {
                [] | [b'\n' | b'\r', ..] => return false,
                [b'\\', b'z', ..] => {
                    self.at += 2;
                    self.skip_while(is_space);
                }
                [b'\\', b'\r', b'\n', ..] | [b'\\', b'u', b'{', ..] => self.at += 3,
                [b'\\', _, ..] => self.at += 2,
                &[byte, ..] => {
                    self.at += 1;
                    if byte == b'{' && quote == b'`' {
                        self.open_braces.push(0);
                        return true;
                    }
                    if byte == quote {
                        return true;
                    }
                }
            }
        }
    }

    /// As Luau reads one: whatever looks like a number is one token, to be judged later.
    fn number(&mut self) -> TokenKind {
        self.skip_while(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b'_');
        if let [b'e' | b'E', b'+' | b'-', ..] = self.rest() {
            self.at += 2;
        }
        self.skip_while(is_word);
        TokenKind::Number
    }

    fn word(&mut self) -> TokenKind {
        let start = self.at;
        self.skip_while(is_word);
        if KEYWORDS.contains(&&self.text[start..self.at]) {
            TokenKind::Keyword
        } else {
            TokenKind::Name
        }
    }

    fn symbol(&mut self) -> TokenKind {
        let rest = &self.text[self.at..];
        let first = rest.chars().next().unwrap_or_default();
        if !first.is_ascii_punctuation() {
            self.at += first.len_utf8();
            return TokenKind::Stray;
        }
        match (first, self.open_braces.last_mut()) {
            ('{', Some(open)) => *open += 1,
            ('}', Some(open)) => *open -= 1,
            _ => {}
        }
        self.at += match rest.as_bytes() {
            [b'.', b'.', b'.' | b'=', ..] | [b'/', b'/', b'=', ..] => 3,
            [b'.', b'.', ..] | [b'/', b'/', ..] | [b':', b':', ..] | [b'-', b'>', ..] => 2,
            [first, b'=', ..] if b"=~!<>+-*/%^".contains(first) => 2,
            _ => 1,
        };
        TokenKind::Symbol
    }
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub(crate) fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The number of `=` signs, if `text` starts with `[[`, `[=[` and so on.
pub(crate) fn long_bracket(text: &[u8]) -> Option<usize> {
    bracket_level(text, b'[')
}

/// Where the first `]]` of this level starts.
pub(crate) fn find_closer(text: &[u8], level: usize) -> Option<usize> {
    memchr::memchr_iter(b']', text).find(|&at| bracket_level(&text[at..], b']') == Some(level))
}

pub(crate) fn bracket_level(text: &[u8], bracket: u8) -> Option<usize> {
    let inside = text.strip_prefix(&[bracket])?;
    let level = inside.iter().position(|&byte| byte != b'=')?;
    (inside[level] == bracket).then_some(level)
}
