//! Turns a pasted listing back into a cart.
//!
//! Text copied from a page, a PDF or a mail has page headers in it, wrapped lines, columns out of
//! order and curly quotes. A line is tidied only if its code then fits, so nothing is guessed.

use std::collections::BTreeMap;

use super::{Code, FOOTER, Line, Listing, slips};
use crate::{MAX_BYTES, Problem, printable, text};

/// The most pasted lines that one line of the cart may be wrapped onto.
const MOST_WRAPS: usize = 8;
/// A line this far from those around it is more likely a page header that starts with a number.
const LONGEST_GAP: usize = 100;

/// A cart recovered from a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pasted {
    /// The cart. Each line has the number that it was printed with; a missing one is blank.
    pub text: String,
    pub mismatches: Vec<Mismatch>,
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

/// A pasted line that reads as a number, a code and some text.
#[derive(Clone, Debug)]
struct Entry<'a> {
    number: usize,
    printed: &'a str,
    text: &'a str,
    /// The lines after it that are not entries.
    following: Vec<&'a str>,
}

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
        let entries = by_number(entries(&pasted), footer.and_then(|(_, count)| count));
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
            rough = draft(&|entry| entry.rough());
        }
        let rough = Listing::new(&rough);
        let chosen: BTreeMap<usize, (&Entry, String)> = (entries.iter())
            .filter_map(|(&number, rivals)| Some((number, choose(rivals, rough.numbered(number)?))))
            .collect();
        let count = footer
            .and_then(|(_, count)| count)
            .unwrap_or(last)
            .max(last);
        let text = assemble(
            count,
            chosen
                .iter()
                .map(|(&number, (_, text))| (number, text.clone())),
        );
        text::within_limit(text.len())?;

        let listing = Listing::new(&text);
        let mismatches: Vec<_> = (chosen.iter())
            .filter(|&(&number, (entry, _))| !entry.fits(listing.code(number).unwrap_or_default()))
            .map(|(&line, (entry, _))| Mismatch {
                line,
                printed: entry.printed.to_uppercase(),
            })
            .collect();
        let (printed, found) = (footer.map(|(code, _)| code), listing.whole_code());
        let vouched_for = printed == Some(found);
        // Lines with nothing to type may be left out, if the listing's code shows that they were.
        let mut problems = if vouched_for {
            Vec::new()
        } else {
            gaps(chosen.keys().copied(), count)
        };
        if let Some(printed) =
            printed.filter(|_| !vouched_for && problems.is_empty() && mismatches.is_empty())
        {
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
            problems,
            vouched_for,
        })
    }
}

impl<'a> Entry<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let (number, rest) = line.trim_start().split_once(char::is_whitespace)?;
        let number = number
            .parse()
            .ok()
            .filter(|number| (1..=MAX_BYTES).contains(number))?;
        let rest = rest.trim_start();
        let (printed, text) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let like_code =
            printed.len() == 3 && printed.bytes().all(|byte| byte.is_ascii_alphanumeric());
        (like_code || printed.parse::<Code>().is_ok()).then_some(Self {
            number,
            printed,
            text,
            following: Vec::new(),
        })
    }

    fn fits(&self, code: Code) -> bool {
        self.printed.parse() == Ok(code)
    }

    fn rough(&self) -> String {
        slips::untypeset(self.text)
            .into_iter()
            .next()
            .unwrap_or_else(|| self.text.to_owned())
    }

    /// What the line may have been, the least changed first.
    fn readings(&self) -> impl Iterator<Item = String> {
        let mut joined = vec![self.text.to_owned()];
        for gap in [" ", ""] {
            let mut text = self.text.to_owned();
            for more in &self.following {
                text = [text.trim_end(), gap, more.trim()].concat();
                joined.push(text.clone());
            }
        }
        joined.into_iter().flat_map(|text| {
            let tidied = [text.trim_end().to_owned(), printable::restored(&text)];
            let plain = slips::untypeset(&text);
            [text].into_iter().chain(tidied).chain(plain)
        })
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

fn entries(pasted: &str) -> Vec<Entry<'_>> {
    let mut entries: Vec<Entry> = Vec::new();
    for line in pasted.lines().filter(|line| !line.trim().is_empty()) {
        match (Entry::read(line), entries.last_mut()) {
            (Some(entry), _) => entries.push(entry),
            (None, Some(last)) if last.following.len() < MOST_WRAPS => last.following.push(line),
            (None, _) => {}
        }
    }
    entries
}

/// The entries that claim each number, those in step with their neighbours first.
fn by_number(entries: Vec<Entry>, count: Option<usize>) -> BTreeMap<usize, Vec<Entry>> {
    let numbers: Vec<usize> = entries.iter().map(|entry| entry.number).collect();
    let mut ranked = Vec::new();
    for (index, entry) in entries.into_iter().enumerate() {
        let before = index.checked_sub(1).map_or(0, |index| numbers[index]);
        let after = numbers.get(index + 1).copied();
        let in_step =
            usize::from(before + 1 == entry.number) + usize::from(after == Some(entry.number + 1));
        let within = entry.number <= count.unwrap_or(before + LONGEST_GAP);
        let like_code = entry.printed.parse::<Code>().is_ok();
        if in_step > 0 || (like_code && within) {
            ranked.push((std::cmp::Reverse(in_step), entry));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut rivals: BTreeMap<usize, Vec<Entry>> = BTreeMap::new();
    for (_, entry) in ranked {
        rivals.entry(entry.number).or_default().push(entry);
    }
    rivals
}

/// The first reading that fits its code in `place`; failing that, the line as it was pasted.
fn choose<'a>(rivals: &'a [Entry<'a>], place: &Line) -> (&'a Entry<'a>, String) {
    let fitting = |entry: &'a Entry| {
        Some((
            entry,
            entry
                .readings()
                .find(|text| entry.fits(place.code_of(text, &mut String::new())))?,
        ))
    };
    rivals
        .iter()
        .find_map(fitting)
        .unwrap_or_else(|| (&rivals[0], rivals[0].text.to_owned()))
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
