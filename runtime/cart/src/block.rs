//! Finds the data blocks in a cart's text: the long comments that start with `#`.

use std::ops::RangeInclusive;

use crate::Problem;
use crate::lexer::{self, Tokens};
use crate::piece::Piece;
use crate::problem::{closest, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlockKind {
    Cart,
    Palette,
    Sprite,
    Flags,
    Map,
    Sfx,
    Music,
    Label,
}

impl BlockKind {
    pub const ALL: [Self; 8] = [
        Self::Cart,
        Self::Palette,
        Self::Sprite,
        Self::Flags,
        Self::Map,
        Self::Sfx,
        Self::Music,
        Self::Label,
    ];

    /// The word after `#`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Cart => "cart",
            Self::Palette => "palette",
            Self::Sprite => "sprite",
            Self::Flags => "flags",
            Self::Map => "map",
            Self::Sfx => "sfx",
            Self::Music => "music",
            Self::Label => "label",
        }
    }

    fn named(word: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|kind| kind.word().eq_ignore_ascii_case(word))
    }

    /// How many numbers follow the word.
    pub(crate) fn arity(self) -> usize {
        match self {
            Self::Palette | Self::Flags | Self::Label => 0,
            Self::Cart | Self::Sprite | Self::Sfx | Self::Music => 1,
            Self::Map => 2,
        }
    }
}

/// How a data block starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opener {
    /// The number of `=` signs in its brackets.
    pub level: usize,
    pub kind: Option<BlockKind>,
}

impl Opener {
    /// Recognises `--[[#word`. With a space before the `#` it is a block only if it reads as one,
    /// so that `--[[ #list is its length ]]` stays a comment.
    pub fn of(text: &str) -> Option<Self> {
        let level = lexer::long_bracket(text.strip_prefix("--")?.as_bytes())?;
        let inside = &text[level + 4..];
        let name = inside.trim_start_matches([' ', '\t']).strip_prefix('#')?;
        let name = name.trim_start_matches([' ', '\t']);
        let after = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let kind = BlockKind::named(&name[..name.len() - after.len()]);
        let next = after.trim_start_matches([' ', '\t']).chars().next();
        let plain = kind.is_some() && matches!(next, None | Some('0'..='9' | '\r' | '\n'));
        (inside.starts_with('#') || plain).then_some(Self { level, kind })
    }
}

/// One data block, found but not yet read.
#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    pub(crate) opener: Opener,
    /// From `--[[` to `]]`, both included.
    pub(crate) whole: Piece<'a>,
    /// The first line after the brackets, such as `#sprite 1 ball`.
    pub(crate) head: Piece<'a>,
    /// From the end of the head to the closing brackets.
    pub(crate) body: Piece<'a>,
    pub(crate) closed: bool,
}

impl<'a> Block<'a> {
    /// `None` if the word after `#` is unknown.
    pub fn kind(&self) -> Option<BlockKind> {
        self.opener.kind
    }

    /// The lines that it spans, counted from 1.
    pub fn lines(&self) -> RangeInclusive<usize> {
        self.whole.line..=self.whole.skip(self.whole.text.trim_end().len()).line
    }

    /// The first number in its head: which sprite, effect or tune it is.
    pub fn number(&self) -> Option<usize> {
        self.numbers().0[0].text.parse().ok()
    }

    /// The words after its numbers.
    pub fn name(&self) -> &'a str {
        self.numbers().1.trim().text
    }

    /// Its lines, without indentation or blank lines.
    pub fn text(&self) -> String {
        self.body
            .rows()
            .map(|row| row.text)
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// The word after `#`, and the rest of the head.
    pub(crate) fn word(&self) -> (Piece<'a>, Piece<'a>) {
        self.head.skip(1).trim().split_while(char::is_alphabetic)
    }

    /// Where the numbers should be (empty if they are missing), and the rest of the head.
    pub(crate) fn numbers(&self) -> ([Piece<'a>; 2], Piece<'a>) {
        let gap = |c: char| c.is_whitespace() || c == ',';
        let mut rest = self.word().1;
        let mut numbers = [rest.split_at(0).0; 2];
        for number in numbers
            .iter_mut()
            .take(self.kind().map_or(0, BlockKind::arity))
        {
            (*number, rest) = rest.split_while(gap).1.split_while(|c| !gap(c));
        }
        (numbers, rest)
    }

    /// Whether it is a block that can be read at all.
    pub(crate) fn readable(&self) -> Result<(), Problem> {
        let Some(kind) = self.kind() else {
            return Err(self.unknown());
        };
        if !self.closed {
            let closer = format!("]{}]", "=".repeat(self.opener.level));
            let message = format!("this `#{}` block is never closed", kind.word());
            let hint = format!("put {} on the line after its last row", quoted(&closer));
            return Err(self.head.problem(message).with_hint(hint));
        }
        // Data on the first line would be taken for a name and silently lost.
        if self.body.is_empty() && !self.name().is_empty() {
            let message = format!("this `#{}` block has a name but no data", kind.word());
            let hint = "the first line only names a block: start the data on the next line";
            return Err(self.numbers().1.trim().problem(message).with_hint(hint));
        }
        Ok(())
    }

    /// The kind that a misspelt word was probably meant to be.
    pub(crate) fn likely_kind(&self) -> Option<BlockKind> {
        closest(self.word().0.text, BlockKind::ALL.map(BlockKind::word)).and_then(BlockKind::named)
    }

    fn unknown(&self) -> Problem {
        let word = self.word().0;
        let words = BlockKind::ALL.map(BlockKind::word);
        let hint = match self.likely_kind().map(BlockKind::word) {
            Some(meant) => format!("did you mean `#{meant}`?"),
            None => format!(
                "the blocks are #{}; for an ordinary comment, put a space before the `#`",
                words.join(", #")
            ),
        };
        let name = quoted(&format!("#{}", word.text));
        word.problem(format!("unknown block {name}"))
            .with_hint(hint)
    }

    /// The error for a block that gives what `earlier` already gave.
    pub(crate) fn overlaps(&self, earlier: &Block) -> Problem {
        let (this, that) = (quoted(self.head.text), quoted(earlier.head.text));
        self.head.problem(format!(
            "{this} overlaps {that} on line {}",
            earlier.head.line
        ))
    }
}

/// The data blocks of `text`, in order. The code around them need not parse.
pub fn blocks(text: &str) -> impl Iterator<Item = Block<'_>> {
    Blocks {
        text,
        tokens: lexer::tokens(text),
        rest: Piece::whole(text),
    }
}

/// The `#sfx` or `#music` block with this number, for its [`text`](Block::text) or its lines.
pub fn find_block(text: &str, kind: BlockKind, number: usize) -> Option<Block<'_>> {
    blocks(text).find(|block| block.kind() == Some(kind) && block.number() == Some(number))
}

struct Blocks<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    /// What follows the last block found.
    rest: Piece<'a>,
}

impl<'a> Iterator for Blocks<'a> {
    type Item = Block<'a>;

    fn next(&mut self) -> Option<Block<'a>> {
        let (start, opener) = loop {
            let start = self.tokens.skip_plain_code();
            match Opener::of(self.text.get(start..)?) {
                Some(opener) => break (start, opener),
                None => self.tokens.next()?,
            };
        };
        let from = self.rest.skip(start - self.rest.offset);
        let inside = from.skip(opener.level + 4);
        let (length, closed) = extent(inside.text, opener.level);
        let (head, body) = inside
            .split_at(length)
            .0
            .split_while(|c| c != '\n' && c != '\r');
        let closer = if closed { opener.level + 2 } else { 0 };
        let whole;
        (whole, self.rest) = from.split_at(opener.level + 4 + length + closer);
        self.tokens.resume_at(self.rest.offset);
        Some(Block {
            opener,
            whole,
            head: head.trim(),
            body: without_dashes(body),
            closed,
        })
    }
}

/// How far a block's inside runs, and whether it is closed. One that has lost its brackets stops
/// at the next block, which Lua would swallow.
pub(crate) fn extent(inside: &str, level: usize) -> (usize, bool) {
    for at in memchr::memchr2_iter(b']', b'\n', inside.as_bytes()) {
        let rest = &inside[at..];
        match rest.strip_prefix('\n') {
            Some(line) if opens_block(line).is_some() => return (at, false),
            None if lexer::bracket_level(rest.as_bytes(), b']') == Some(level) => {
                return (at, true);
            }
            _ => {}
        }
    }
    (inside.len(), false)
}

/// The block that this line starts with, if any.
fn opens_block(line: &str) -> Option<Opener> {
    Opener::of(line.trim_start_matches([' ', '\t'])).filter(|opener| opener.kind.is_some())
}

/// Many people close a comment with `--]]`.
fn without_dashes(body: Piece) -> Piece {
    match body.text.rsplit_once('\n') {
        Some((above, last)) if last.trim() == "--" => body.split_at(above.len() + 1).0,
        _ => body,
    }
}
