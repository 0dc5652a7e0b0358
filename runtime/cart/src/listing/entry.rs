//! Finds the lines of a listing among whatever else was pasted with it.

use std::collections::BTreeMap;

use super::{Code, slips};
use crate::{MAX_BYTES, printable};

/// The most pasted lines that one line of the cart may be wrapped onto.
const MOST_WRAPS: usize = 8;
/// A line this far from those around it is more likely a page header that starts with a number.
const LONGEST_GAP: usize = 100;

/// A pasted line that reads as a number, perhaps a code, and some text.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    number: usize,
    pub printed: Option<&'a str>,
    pub text: &'a str,
    /// The text, if `printed` is no code after all.
    pub after_number: &'a str,
    /// The lines after it that have no code.
    following: Vec<&'a str>,
}

impl<'a> Entry<'a> {
    /// `None` if the line does not start with a number.
    fn read(line: &'a str) -> Option<Self> {
        let (number, after_number) = first_word(line);
        let number = number
            .parse()
            .ok()
            .filter(|number| (1..=MAX_BYTES).contains(number))?;
        let (word, rest) = first_word(after_number);
        let like_code = word.parse::<Code>().is_ok()
            || (word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        Some(Self {
            number,
            printed: like_code.then_some(word),
            text: if like_code { rest } else { after_number },
            after_number,
            following: Vec::new(),
        })
    }

    fn code(&self) -> Option<Code> {
        self.printed?.parse().ok()
    }

    pub fn fits(&self, code: Code) -> bool {
        self.code() == Some(code)
    }

    /// What the line may have been, the least changed first.
    pub fn readings(&self) -> impl Iterator<Item = String> {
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

/// The lines that have a code, in the order in which they were pasted.
fn coded(pasted: &str) -> Vec<Entry<'_>> {
    let mut entries: Vec<Entry> = Vec::new();
    for line in pasted.lines().filter(|line| !line.trim().is_empty()) {
        let coded = Entry::read(line).filter(|entry| entry.printed.is_some());
        match (coded, entries.last_mut()) {
            (Some(entry), _) => entries.push(entry),
            (None, Some(last)) if last.following.len() < MOST_WRAPS => last.following.push(line),
            (None, _) => {}
        }
    }
    entries
}

/// The entries that claim each number, those in step with their neighbours first.
pub fn by_number(pasted: &str, count: Option<usize>) -> BTreeMap<usize, Vec<Entry<'_>>> {
    let entries = coded(pasted);
    let numbers: Vec<usize> = entries.iter().map(|entry| entry.number).collect();
    let mut ranked = Vec::new();
    for (index, entry) in entries.into_iter().enumerate() {
        let before = index.checked_sub(1).map_or(0, |index| numbers[index]);
        let after = numbers.get(index + 1).copied();
        let in_step =
            usize::from(before + 1 == entry.number) + usize::from(after == Some(entry.number + 1));
        let within = entry.number <= count.unwrap_or(before + LONGEST_GAP);
        let like_code = entry.code().is_some();
        if in_step > 0 || (like_code && within) {
            ranked.push((std::cmp::Reverse(in_step), entry));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut rivals: BTreeMap<usize, Vec<Entry>> = BTreeMap::new();
    for (_, entry) in ranked {
        rivals.entry(entry.number).or_default().push(entry);
    }
    for (number, entry) in uncoded(pasted) {
        // With no count to go by, a listing ends where its numbers stop running.
        let next = rivals.keys().next_back().map(|last| last + 1);
        if count.or(next).is_some_and(|most| number <= most) {
            rivals.entry(number).or_insert_with(|| vec![entry]);
        }
    }
    rivals
}

/// The lines that have lost their code: those whose number is in step with a neighbour's, and is
/// not shared with other text.
fn uncoded(pasted: &str) -> impl Iterator<Item = (usize, Entry<'_>)> {
    let mut claims: BTreeMap<usize, Option<Entry>> = BTreeMap::new();
    let mut entries = pasted.lines().filter_map(Entry::read).peekable();
    let mut before = 0;
    while let Some(entry) = entries.next() {
        let number = entry.number;
        let in_step = std::mem::replace(&mut before, number) + 1 == number
            || entries.peek().is_some_and(|next| next.number == number + 1);
        if in_step && entry.printed.is_none() && !entry.text.trim().is_empty() {
            let text = entry.text;
            let claim = claims.entry(number).or_insert(Some(entry));
            claim.take_if(|first| first.text != text);
        }
    }
    (claims.into_iter()).filter_map(|(number, entry)| Some((number, entry?)))
}

/// Whether a word is as a listing prints its codes.
pub fn is_capitals(word: &str) -> bool {
    !word.contains(char::is_lowercase)
}

/// The first word, and all that follows the space after it.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}
