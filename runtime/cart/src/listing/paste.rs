//! Turns a pasted listing back into a cart.
//!
//! Text copied from a page, a PDF or a mail has page headers in it, wrapped lines, columns out of
//! order and curly quotes. A line is tidied only if its code then fits, so nothing is guessed.

use std::collections::BTreeMap;

use super::entry::{Entry, by_number, is_capitals};
use super::{Code, FOOTER, Line, Listing, slips};
use crate::{MAX_BYTES, Problem, printable, text};

/// A cart recovered from a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pasted {
    /// The cart. Each line has the number that it was printed with; a missing one is blank.
    pub text: String,
    pub mismatches: Vec<Mismatch>,
    /// The lines that had a number but no code. Their text is kept.
    pub unchecked: Vec<usize>,
    /// Missing lines and a wrong listing code, by the cart's lines.
    pub problems: Vec<Problem>,
    /// Whether the listing's own code was there, and vouches for the whole cart.
    pub vouched_for: bool,
}

/// A line of the cart that does not have the code printed beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub line: usize,
    pub printed: String,
}

/// The code printed beside a line, if there was one, and the text taken for it.
type Choice<'a> = (Option<&'a str>, String);
/// By line number.
type Choices<'a> = BTreeMap<usize, Choice<'a>>;

impl Pasted {
    /// A listing is longer than its cart by the numbers and codes.
    pub const MAX_BYTES: usize = 16 * MAX_BYTES;

    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Problem::new(
                0,
                "this is larger than 32 MiB, the limit for a listing",
            ));
        }
        let pasted = text::unicode(bytes)?;
        let footer = pasted.lines().rev().find_map(footer);
        let entries = by_number(&pasted, footer.and_then(|(_, count)| count));
        let Some(last) = entries.keys().next_back().copied().or(footer.map(|_| 0)) else {
            return Err(Problem::new(
                0,
                "this is not a listing: no line starts with a number and a check code",
            )
            .with_hint("a line of a listing looks like `12 K7M cls(1)`"));
        };
        // Which lines are code, string or data shows only once the brackets are untypeset, unless
        // the listing's code shows that they never were typeset.
        let draft = |read: &dyn Fn(&Entry) -> String| {
            let lines = entries.iter();
            assemble(last, lines.map(|(&at, rivals)| (at, read(&rivals[0]))))
        };
        let mut rough = draft(&|entry| printable::restored(entry.text));
        if footer.is_none_or(|(code, _)| code != Listing::new(&rough).whole_code()) {
            rough = draft(&|entry| tidied(entry.text));
        }
        let rough = Listing::new(&rough);
        // Words such as `end` look like codes in small letters, but they do not fit their lines.
        let (mut codes, mut small_codes) = (0, 0);
        for (&at, rivals) in &entries {
            if let (Some(word), Some(place)) = (rivals[0].printed, rough.numbered(at)) {
                codes += 1;
                small_codes +=
                    usize::from(!is_capitals(word) && fitting(&rivals[0], place).is_some());
            }
        }
        let in_capitals = 2 * small_codes < codes;
        let mut chosen: Choices = (entries.iter())
            .filter_map(|(&at, rivals)| {
                Some((at, choose(rivals, rough.numbered(at)?, in_capitals)))
            })
            .collect();
        let count = footer
            .and_then(|(_, count)| count)
            .unwrap_or(last)
            .max(last);
        let printed = footer.map(|(code, _)| code);
        if let Some(vouched) = printed.and_then(|code| vouched_reading(&chosen, count, code)) {
            chosen = vouched;
        }
        let text = whole(&chosen, count);
        text::within_limit(text.len())?;

        let listing = Listing::new(&text);
        let (mut mismatches, mut unchecked) = (Vec::new(), Vec::new());
        for (&line, &(code, _)) in &chosen {
            match code {
                None => unchecked.push(line),
                Some(code) if code.parse() == Ok(listing.code(line).unwrap_or_default()) => {}
                Some(code) => mismatches.push(Mismatch {
                    line,
                    printed: code.to_uppercase(),
                }),
            }
        }
        let found = listing.whole_code();
        let vouched_for = printed == Some(found);
        // Lines with nothing to type may be left out, if the listing's code shows that they were.
        let mut problems = if vouched_for {
            Vec::new()
        } else {
            gaps(chosen.keys().copied(), count)
        };
        let each_fits = problems.is_empty() && mismatches.is_empty() && unchecked.is_empty();
        if let Some(printed) = printed.filter(|_| each_fits && !vouched_for) {
            let message = format!(
                "each line fits its code, but the listing's code is {found} and should be {printed}"
            );
            problems.push(
                Problem::new(0, message).with_hint("lines are missing or have changed places"),
            );
        }
        Ok(Self {
            text,
            mismatches,
            unchecked,
            problems,
            vouched_for,
        })
    }

    /// Whether no line is wrong, missing or in doubt.
    pub fn is_sound(&self) -> bool {
        let is_checked = self.unchecked.is_empty() || self.vouched_for;
        is_checked && self.mismatches.is_empty() && self.problems.is_empty()
    }
}

/// The listing's code and its number of lines.
fn footer(line: &str) -> Option<(Code, Option<usize>)> {
    let mut words = line.split_whitespace();
    for expected in FOOTER.split(' ') {
        words
            .next()
            .filter(|word| word.eq_ignore_ascii_case(expected))?;
    }
    let code = words.next()?.parse().ok()?;
    let count = words
        .next()
        .and_then(|word| word.trim_start_matches('(').parse().ok());
    Some((code, count.filter(|&count| count <= MAX_BYTES)))
}

/// The first reading that fits its code in `place`.
fn fitting<'a>(entry: &Entry<'a>, place: &Line) -> Option<Choice<'a>> {
    let fits = |text: &String| entry.fits(place.code_of(text, &mut String::new()));
    Some((entry.printed, entry.readings().find(fits)?))
}

/// A reading that fits; failing that, the line as it was pasted.
fn choose<'a>(rivals: &[Entry<'a>], place: &Line, in_capitals: bool) -> Choice<'a> {
    let first = &rivals[0];
    // A line that has lost its code may start with a word that reads as one, such as `end`.
    let is_word = in_capitals && first.printed.is_some_and(|word| !is_capitals(word));
    match rivals.iter().find_map(|entry| fitting(entry, place)) {
        Some(choice) => choice,
        None if is_word => (None, first.after_number.into()),
        None => (first.printed, first.text.into()),
    }
}

/// The lines, with the unchecked ones read so that the listing's `code` fits: as they are, tidied,
/// or as page headers that stand where a line with nothing to type was left out.
fn vouched_reading<'a>(chosen: &Choices<'a>, count: usize, code: Code) -> Option<Choices<'a>> {
    chosen.values().find(|(printed, _)| printed.is_none())?;
    let readings: [fn(&str) -> Option<String>; 3] = [
        |text| Some(text.into()),
        |text| Some(tidied(text)),
        |_| None,
    ];
    let mut trials = readings.into_iter().map(|read| {
        let lines = chosen.iter().filter_map(|(&at, (printed, text))| {
            let text = printed.map_or_else(|| read(text), |_| Some(text.clone()))?;
            Some((at, (*printed, text)))
        });
        lines.collect()
    });
    trials.find(|trial| Listing::new(&whole(trial, count)).whole_code() == code)
}

fn whole(chosen: &Choices, count: usize) -> String {
    let lines = chosen.iter();
    assemble(count, lines.map(|(&at, (_, text))| (at, text.clone())))
}

fn assemble(count: usize, lines: impl Iterator<Item = (usize, String)>) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for (number, line) in lines {
        text.extend(["\n".repeat(number - done - 1), line, "\n".into()]);
        done = number;
    }
    text + &"\n".repeat(count - done)
}

fn gaps(numbers: impl Iterator<Item = usize>, count: usize) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut expected = 1;
    for number in numbers.chain([count + 1]) {
        match number - expected {
            0 => {}
            1 => problems.push(Problem::new(
                expected,
                format!("line {expected} is missing from the listing"),
            )),
            _ => problems.push(Problem::new(
                expected,
                format!(
                    "lines {expected} to {} are missing from the listing",
                    number - 1
                ),
            )),
        }
        expected = number + 1;
    }
    problems
}

/// The likeliest text before it was typeset.
fn tidied(text: &str) -> String {
    let plain = slips::untypeset(text).into_iter().next();
    plain.unwrap_or_else(|| text.into())
}
