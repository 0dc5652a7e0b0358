//! The magazine listing: a check code for each line, and what can be done with one.

mod code;
mod entry;
mod essence;
mod paste;
mod proof;
mod runaway;
mod slips;
mod spread;

use std::fmt;

pub use self::code::{Code, NotACode};
use self::essence::Context;
pub use self::paste::{Mismatch, Pasted};
pub use self::proof::{Knowledge, LONGEST_PROOF};
pub use self::spread::{Issue, Spread};
use crate::printable::spelled;

/// Each runaway costs a search through the rest of the text, so only this many are cut short.
const MOST_RUNAWAYS: usize = 16;

/// The words before the whole listing's code.
const FOOTER: &str = "Listing code:";

/// A cart's lines, ready to be given codes. The cart need not parse.
///
/// Making one is a quick pass that only notes where long strings, comments and blocks are. Codes
/// are worked out when asked for, so an editor can make one for each key press.
///
/// It displays as the listing in plain text.
#[derive(Clone, Debug)]
pub struct Listing<'a> {
    text: &'a str,
    lines: Vec<Line<'a>>,
}

#[derive(Clone, Copy, Debug)]
struct Line<'a> {
    /// Without its line ending.
    text: &'a str,
    offset: usize,
    context: Context,
    /// Whether long brackets that have lost their end are cut short after this line.
    ends_runaway: bool,
}

impl Line<'_> {
    fn code(&self) -> Code {
        self.code_of(self.text, &mut String::new())
    }

    /// The code that `text` would have in this line's place. Its essence is left in `essence`.
    fn code_of(&self, text: &str, essence: &mut String) -> Code {
        essence.clear();
        let ending = essence::reduce(text, self.context, essence);
        if self.ends_runaway && runaway::needs_mark(text, ending.context) {
            essence.push('\n');
        }
        Code::of_essence(essence)
    }
}

impl<'a> Listing<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lines = Vec::new();
        let (mut context, mut offset) = (Context::Code, 0);
        let (mut runaways, mut last_of_runaway) = (0, None);
        let mut unused = String::new();
        for (index, whole) in text.split_inclusive('\n').enumerate() {
            let line = whole.trim_end_matches(['\n', '\r']);
            let starts_in = context;
            if !context.outlasts(line) {
                unused.clear();
                let ending = essence::reduce(line, context, &mut unused);
                context = ending.context;
                if let (Context::Long { level, content }, Some(inside)) = (context, ending.opened)
                    && runaways < MOST_RUNAWAYS
                {
                    let kept =
                        runaway::lines_kept(&text[offset + line.len() - inside..], level, content);
                    last_of_runaway = kept.map(|kept| index + kept);
                    runaways += usize::from(kept.is_some());
                }
            }
            let ends_runaway = last_of_runaway == Some(index);
            lines.push(Line {
                text: line,
                offset,
                context: starts_in,
                ends_runaway,
            });
            if ends_runaway {
                context = Context::Code;
            }
            offset += whole.len();
        }
        Self { text, lines }
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// The line with this number, counted from 1, without its line ending.
    pub fn line(&self, number: usize) -> Option<&'a str> {
        Some(self.numbered(number)?.text)
    }

    /// The code of the line with this number. `None` if there is no such line.
    pub fn code(&self, number: usize) -> Option<Code> {
        self.numbered(number).map(Line::code)
    }

    /// One code for all the lines, in their order. Comments and blank lines play no part.
    pub fn whole_code(&self) -> Code {
        Code::of_codes(self.lines.iter().map(Line::code))
    }

    /// The line nearest to `number` that has this code, within a page or so. A reader who leaves
    /// out a line finds every later code one line off.
    pub fn find_near(&self, number: usize, code: Code) -> Option<usize> {
        const REACH: usize = 40;
        (1..=REACH)
            .flat_map(|distance| {
                [
                    number.saturating_sub(distance),
                    number.saturating_add(distance),
                ]
            })
            .find(|&other| code != Code::NOTHING && self.code(other) == Some(code))
    }

    fn numbered(&self, number: usize) -> Option<&Line<'a>> {
        self.lines.get(number.checked_sub(1)?)
    }

    fn footer(&self) -> String {
        let count = self.line_count();
        format!(
            "{FOOTER} {} ({count} line{})",
            self.whole_code(),
            if count == 1 { "" } else { "s" }
        )
    }
}

impl fmt::Display for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (number, line) in (1..).zip(&self.lines) {
            writeln!(f, "{number} {} {}", line.code(), spelled(line.text))?;
        }
        writeln!(f, "{}", self.footer())
    }
}
