//! Repairs a line from its printed code.
//!
//! Some ten thousand slips could have given a line, and there are 15,619 codes, so one or two wrong
//! repairs often fit by chance. They are told from the right one by how likely the slip is, how
//! much the result reads like the rest of the cart, and whether it compiles.

use std::collections::{HashMap, HashSet};

use super::essence::Context;
use super::{Code, Line, Listing, slips};
use crate::Cart;
use crate::lexer::{self, TokenKind};

/// The longest line that can be repaired, in characters. The search grows with its square.
pub const LONGEST_PROOF: usize = 1000;

/// Lines on each side that a repair is compared with.
const NEARBY_LINES: usize = 400;
/// Bytes of them, at most.
const NEARBY_BYTES: usize = 64 * 1024;
/// Lines on each side whose indentation a repair should share.
const NEIGHBOURS: usize = 10;
/// The best few repairs are tried in the whole cart.
const TRIED: usize = 6;
/// Characters beyond ASCII that are tried, from those in the cart.
const FOREIGN_CHARACTERS: usize = 48;

// Costs, in bits like those of slips.
const STRAY_SPACE: f32 = 3.0;
const UNKNOWN_NAME: f32 = 6.0;
const MALFORMED: f32 = 12.0;
const BREAKS_CART: f32 = 24.0;

/// What the host knows of the language.
#[derive(Clone, Copy)]
pub struct Knowledge<'a> {
    /// The names that every cart may use.
    pub names: &'a [&'a str],
    /// Whether this whole cart's code compiles.
    pub compiles: &'a dyn Fn(&str) -> bool,
}

impl Listing<'_> {
    /// What line `number` may have been, for its code to be `code`, best first. A line that has
    /// that code already is its own only repair. None is found for a line that does not exist, or
    /// is longer than [`LONGEST_PROOF`].
    pub fn proof(&self, number: usize, code: Code, knowledge: Knowledge) -> Vec<String> {
        let Some(line) = self.numbered(number) else {
            return Vec::new();
        };
        if line.code() == code {
            return vec![line.text.to_owned()];
        }
        if line.text.chars().nth(LONGEST_PROOF).is_some() {
            return Vec::new();
        }
        let known =
            self.nearby(number) + &knowledge.names.join("\n") + "\n" + &lexer::KEYWORDS.join(" ");
        let mut repairs = fitting(line, code, &characters(&known));
        let mut reader = Reader {
            known: &known,
            counts: HashMap::new(),
        };
        for repair in &mut repairs {
            repair.cost += reader.surprise(&repair.text) + self.stray_space(number, &repair.text);
            if line.context == Context::Code {
                repair.cost += reader.oddness(&repair.text);
            }
        }
        repairs.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut seen = HashSet::new();
        repairs.retain(|repair| seen.insert(repair.essence.clone()));
        let tried = if repairs.len() > 1 {
            repairs.len().min(TRIED)
        } else {
            0
        };
        self.try_in_cart(line, &mut repairs[..tried], knowledge);
        repairs.into_iter().map(|repair| repair.text).collect()
    }

    /// The other lines around `number`, without their indentation.
    fn nearby(&self, number: usize) -> String {
        let around = (1..=NEARBY_LINES)
            .flat_map(|distance| [number.saturating_sub(distance), number + distance]);
        let mut text = String::from("\n");
        for line in around.filter_map(|other| self.line(other)) {
            if text.len() + line.len() < NEARBY_BYTES {
                text.extend([line.trim(), "\n"]);
            }
        }
        text
    }

    /// A code is blind to the space around a line, so only its neighbours tell that `en d` was
    /// `end`, and not the same with a space after it.
    fn stray_space(&self, number: usize, text: &str) -> f32 {
        let indent = |text: &str| text.len() - text.trim_start().len();
        let is_in_line = (number.saturating_sub(NEIGHBOURS)..=number + NEIGHBOURS)
            .filter(|&other| other != number)
            .filter_map(|other| self.line(other))
            .any(|other| indent(other) == indent(text));
        let strays = u8::from(!is_in_line) + u8::from(text.ends_with(char::is_whitespace));
        STRAY_SPACE * f32::from(strays)
    }

    /// Sorts `repairs` again, now by whether the cart works with them. Mistakes on other lines
    /// count against all alike.
    fn try_in_cart(&self, line: &Line, repairs: &mut [Repair], knowledge: Knowledge) {
        for repair in repairs.iter_mut() {
            let cart = [
                &self.text[..line.offset],
                &repair.text,
                &self.text[line.offset + line.text.len()..],
            ]
            .concat();
            let mistakes =
                Cart::parse_lenient(&cart).1.len() + usize::from(!(knowledge.compiles)(&cart));
            repair.cost += BREAKS_CART * mistakes as f32;
        }
        repairs.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    }
}

#[derive(Clone, Debug)]
struct Repair {
    text: String,
    /// Repairs that differ only in spacing share one, and are the same repair.
    essence: String,
    cost: f32,
}

/// The characters that a reader may have been meant to type.
fn characters(known: &str) -> Vec<char> {
    let mut characters: Vec<char> = (' '..='~').collect();
    let most = characters.len() + FOREIGN_CHARACTERS;
    for c in known.chars().filter(|c| !c.is_ascii()) {
        if characters.len() < most && !characters.contains(&c) {
            characters.push(c);
        }
    }
    characters
}

/// Every repair that gives `line` the code, with the cost of its slip.
fn fitting(line: &Line, code: Code, characters: &[char]) -> Vec<Repair> {
    let mut repairs = Vec::new();
    let mut essence = String::new();
    let mut consider = |text: &str, cost| {
        if line.code_of(text, &mut essence) == code {
            repairs.push(Repair {
                text: text.to_owned(),
                essence: essence.clone(),
                cost,
            });
        }
    };
    let mut text = String::new();
    for slip in slips::single(line.text, characters) {
        text.clear();
        text.push_str(&line.text[..slip.bytes.start]);
        text.extend(slip.meant.iter().flatten());
        text.push_str(&line.text[slip.bytes.end..]);
        consider(&text, slip.cost);
    }
    for (text, cost) in slips::repeated(line.text) {
        consider(&text, cost);
    }
    repairs
}

/// Judges a line as one who has read the rest of the cart would.
struct Reader<'a> {
    known: &'a str,
    /// How often each run of bytes asked about so far is in `known`.
    counts: HashMap<Vec<u8>, f32>,
}

impl Reader<'_> {
    /// The bits that it takes to spell `line`, guessing each byte from the few before it.
    fn surprise(&mut self, line: &str) -> f32 {
        const HISTORY: usize = 4;
        /// How many sightings the guess from a shorter history is worth.
        const TRUST: f32 = 4.0;
        let line = format!("\n{}\n", line.trim()).into_bytes();
        let mut bits = 0.0;
        for at in 1..line.len() {
            let mut chance = 1.0 / 96.0;
            for start in (at.saturating_sub(HISTORY)..=at).rev() {
                chance = (self.count(&line[start..=at]) + TRUST * chance)
                    / (self.count(&line[start..at]) + TRUST);
            }
            bits -= chance.log2();
        }
        bits
    }

    fn count(&mut self, run: &[u8]) -> f32 {
        if let Some(&count) = self.counts.get(run) {
            return count;
        }
        let count = match run {
            [] => self.known.len(),
            _ => memchr::memmem::find_iter(self.known.as_bytes(), run).count(),
        };
        *self.counts.entry(run.to_vec()).or_insert(count as f32)
    }

    /// What is against a line of code on its face, which tells even when the cart has other
    /// mistakes and nothing compiles.
    fn oddness(&self, line: &str) -> f32 {
        let cost = |token: lexer::Token| match (token.kind, token.text(line)) {
            (TokenKind::Name, name) if !self.knows(name) => UNKNOWN_NAME,
            (TokenKind::Number, number) if !is_number(number) => MALFORMED,
            (TokenKind::String | TokenKind::Interpolation, _) if !token.closed => MALFORMED,
            (TokenKind::Stray, _)
            | (TokenKind::Symbol, "!" | "!=" | "$" | "@" | "\\" | "~" | "&" | "|" | "?") => {
                MALFORMED
            }
            _ => 0.0,
        };
        lexer::tokens(line).map(cost).sum()
    }

    fn knows(&self, name: &str) -> bool {
        let in_word = |at: Option<usize>| {
            at.and_then(|at| self.known.as_bytes().get(at))
                .is_some_and(|&byte| lexer::is_word(byte))
        };
        self.known
            .match_indices(name)
            .any(|(at, _)| !in_word(at.checked_sub(1)) && !in_word(Some(at + name.len())))
    }
}

fn is_number(text: &str) -> bool {
    let text = text.replace('_', "").to_ascii_lowercase();
    match text.split_at_checked(2) {
        Some(("0x", digits)) => u64::from_str_radix(digits, 16).is_ok(),
        Some(("0b", digits)) => u64::from_str_radix(digits, 2).is_ok(),
        _ => text.parse::<f64>().is_ok(),
    }
}
