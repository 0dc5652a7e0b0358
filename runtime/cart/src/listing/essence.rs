//! Reduces one line to what counts in it: its essence, from which its check code is made.
//!
//! `docs/listings.md` gives these rules. Codes in print must hold for ever, so for a cart that is
//! valid they may never change.

use crate::block::{BlockKind, Opener, blocks};
use crate::lexer::{self, Token, TokenKind};
use crate::piece::Piece;
use crate::{header, notation};

/// What a line starts in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Context {
    Code,
    /// A quoted string, carried over by `\` or, with its indentation skipped, by `\z`.
    Quoted {
        quote: char,
        skips_space: bool,
    },
    /// Long brackets with this many `=` signs.
    Long {
        level: usize,
        content: Content,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    String,
    Comment,
    Data(BlockKind),
    /// A map, from its first `key` line on.
    KeyedMap,
}

/// What the next line starts in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    pub context: Context,
    /// If this line opened long brackets, how many of its last bytes are inside them.
    pub opened: Option<usize>,
}

impl Context {
    /// True if `line` certainly ends in the context that it starts in: a short cut for `reduce`.
    pub fn outlasts(self, line: &str) -> bool {
        match self {
            Self::Code => memchr::memchr2(b'[', b'\\', line.as_bytes()).is_none(),
            Self::Quoted { .. } => false,
            Self::Long { .. } => memchr::memchr2(b']', b'=', line.as_bytes()).is_none(),
        }
    }
}

impl From<Context> for Ending {
    fn from(context: Context) -> Self {
        Self {
            context,
            opened: None,
        }
    }
}

/// Adds the essence of `line`, which has no line ending, to `out`.
pub(super) fn reduce(line: &str, context: Context, out: &mut String) -> Ending {
    match context {
        Context::Code => code(line, out),
        Context::Quoted {
            skips_space: true, ..
        } if line.trim_ascii().is_empty() => context.into(),
        Context::Quoted { quote, skips_space } => code(
            &format!(
                "{quote}{}",
                if skips_space {
                    line.trim_ascii_start()
                } else {
                    line
                }
            ),
            out,
        ),
        Context::Long { level, content } => long(line, level, content, out),
    }
}

fn long(line: &str, level: usize, mut content: Content, out: &mut String) -> Ending {
    let closer = lexer::find_closer(line.as_bytes(), level);
    let (inside, rest) = line.split_at(closer.unwrap_or(line.len()));
    // Any row with a space and an `=` will do, so that a slip in `key` spoils only its own line.
    if content == Content::Data(BlockKind::Map)
        && inside.contains('=')
        && inside.trim().contains(char::is_whitespace)
    {
        content = Content::KeyedMap;
    }
    match content {
        Content::Comment => {}
        Content::String => out.push_str(inside),
        _ if closer.is_some() && inside.trim() == "--" => {}
        Content::KeyedMap => keyed_row(inside.trim(), out),
        Content::Data(kind) => data_row(inside.trim(), kind, out),
    }
    let Some((closer, after)) = rest.split_at_checked(level + 2) else {
        if content == Content::String {
            out.push('\n');
        }
        return Context::Long { level, content }.into();
    };
    if content != Content::Comment {
        out.push_str(closer);
    }
    code(after, out)
}

fn data_row(row: &str, kind: BlockKind, out: &mut String) {
    let lower = row.to_ascii_lowercase();
    match kind {
        BlockKind::Cart => {
            let (key, value) = header::entry(Piece::whole(row));
            out.push_str(&lower[key.range()]);
            if !value.is_empty() {
                out.extend([" ", value.text]);
            }
        }
        BlockKind::Sprite | BlockKind::Label | BlockKind::Map => squeeze(&lower, |_| false, out),
        BlockKind::Palette => squeeze(&lower, |c| c.is_ascii_alphanumeric(), out),
        BlockKind::Flags => squeeze(&lower, |c| c.is_ascii_digit(), out),
        BlockKind::Sfx | BlockKind::Music => {
            let notes = lower.split("--").next().unwrap_or_default();
            squeeze(notes, |c| c.is_ascii_digit(), out);
        }
    }
}

fn keyed_row(row: &str, out: &mut String) {
    match row.split_once(char::is_whitespace) {
        Some((word, entries)) if notation::is_key_line(row) => {
            out.push_str(&word.to_ascii_lowercase());
            squeeze(entries, |c| c.is_ascii_digit(), out);
        }
        _ => out.push_str(row),
    }
}

/// Drops white space, but for one space between two characters that would `join` without it.
fn squeeze(text: &str, join: fn(char) -> bool, out: &mut String) {
    let mut previous = "";
    for word in text.split_whitespace() {
        if previous.ends_with(join) && word.starts_with(join) {
            out.push(' ');
        }
        out.push_str(word);
        previous = word;
    }
}

fn code(line: &str, out: &mut String) -> Ending {
    let mut previous: Option<Token> = None;
    for token in lexer::tokens(line) {
        let text = token.text(line);
        if token.is_comment() {
            let kind = opening_of_block(text, out);
            if !token.closed {
                return opened(&text[2..], kind.map_or(Content::Comment, Content::Data));
            }
            continue;
        }
        if previous.is_some_and(|previous| needs_space(line, &previous, &token)) {
            out.push(' ');
        }
        match token.kind {
            TokenKind::Number => out.extend(text.chars().map(|c| c.to_ascii_lowercase())),
            TokenKind::LongString if !token.closed => {
                out.extend([text, "\n"]);
                return opened(text, Content::String);
            }
            _ if !token.closed => return open_quote(text, out).into(),
            _ => out.push_str(text),
        }
        previous = Some(token);
    }
    Context::Code.into()
}

/// Whether there is a gap between two tokens that cannot be closed up.
fn needs_space(line: &str, left: &Token, right: &Token) -> bool {
    if left.range.end == right.range.start {
        return false;
    }
    let (before, after) = (left.text(line).as_bytes(), right.text(line).as_bytes());
    let (Some(&last), Some(&first)) = (before.last(), after.first()) else {
        return false;
    };
    match left.kind {
        TokenKind::Number if first == b'.' => {
            before.iter().all(|byte| b"0123456789._".contains(byte))
        }
        TokenKind::Name | TokenKind::Keyword | TokenKind::Number => lexer::is_word(first),
        _ => match [last, first] {
            [_, b'='] => b"=~!<>+-*/%^.".contains(&last),
            [b'-', b'>'] => true,
            _ => last == first && b"./:-[".contains(&last),
        },
    }
}

/// The ending of a line whose `text`, from long brackets on, is left open.
fn opened(text: &str, content: Content) -> Ending {
    let level = lexer::long_bracket(text.as_bytes()).unwrap_or_default();
    Ending {
        context: Context::Long { level, content },
        opened: Some(text.len() - level - 2),
    }
}

/// A quoted string that is not closed goes on only if it asks to, so a lost quote spoils one line.
fn open_quote(text: &str, out: &mut String) -> Context {
    let escaped =
        |text: &str| text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    let skips_space = text.trim_ascii_end().strip_suffix('z').is_some_and(escaped);
    out.push_str(if skips_space {
        text.trim_ascii_end()
    } else {
        text
    });
    if !skips_space && !escaped(text) {
        return Context::Code;
    }
    let quote = text
        .chars()
        .next()
        .filter(|&first| first != '}')
        .unwrap_or('`');
    Context::Quoted { quote, skips_space }
}

/// If `comment` opens a data block, adds its brackets, word and numbers, and tells its kind. Its
/// name is for people, as a comment is.
fn opening_of_block(comment: &str, out: &mut String) -> Option<BlockKind> {
    Opener::of(comment)?;
    let block = blocks(comment).next()?;
    let equals = "=".repeat(block.opener.level);
    out.extend([
        "--[",
        &equals,
        "[#",
        &block.word().0.text.to_ascii_lowercase(),
    ]);
    for number in block.numbers().0.iter().filter(|number| !number.is_empty()) {
        out.extend([" ", number.text]);
    }
    if block.closed {
        out.extend(["]", &equals, "]"]);
    }
    // A misspelt word spoils its own line, and not the rows under it.
    block
        .kind()
        .or_else(|| block.likely_kind())
        .or(Some(BlockKind::Sprite))
}
