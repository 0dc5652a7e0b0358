//! The few mistakes that are worth a warning while a cart is still being written.

use typein_cart::{Code, Problem};

use super::globals::{Flaw, Judge};
use crate::hints::check_syntax;
use crate::names;
use crate::scopes::{self, Scopes, Use};

/// How many unknown names are looked into. Each is compared with all the known ones.
const MOST_SUSPECTS: usize = 20;
/// A shorter name is often one letter from another by chance, as `win` is from `min`.
const SHORTEST_SLIP: usize = 5;

/// The mistake in a cart's syntax, or else the first name that is surely wrong, as `check` words it.
///
/// A name that may only be waiting for its definition is left alone, and so is the one at byte
/// `caret`, which may not be finished.
pub fn while_typing(source: &str, caret: usize) -> Option<Problem> {
    if let Err(problem) = check_syntax(source) {
        return Some(problem);
    }
    let code = Code::new(source);
    let scopes = Some(scopes::analyse(&code)).filter(|scopes| !scopes.has_misfit)?;
    let judge = Judge::new(&code, &scopes);
    let is_finished = |used: &Use| {
        let bytes = code.bytes(used.tokens());
        !(bytes.start..=bytes.end).contains(&caret)
    };
    let (used, flaw) = judge
        .uses()
        .filter_map(|(used, flaw)| Some((used, flaw?)))
        .filter(|(used, _)| is_finished(used))
        .take(MOST_SUSPECTS)
        .find(|&(used, flaw)| flaw != Flaw::NeverSet || is_surely_wrong(&scopes, used))?;
    Some(judge.describe(used, flaw))
}

fn is_surely_wrong(scopes: &Scopes, used: &Use) -> bool {
    names::absent(used).is_some()
        || names::meant(scopes, used).is_some_and(|meant| is_sure_slip(used.name, meant))
}

fn is_sure_slip(name: &str, meant: &str) -> bool {
    // Such as `ship_x` and `ship_y`, `boss1` and `boss2`, or `star` and `stars`.
    let stem = |name| {
        str::trim_end_matches(name, |c: char| {
            c.is_ascii_digit() || "_sxyzwhXYZWH".contains(c)
        })
    };
    let letters = |name: &str| {
        let mut letters = name.to_ascii_lowercase().into_bytes();
        letters.sort_unstable();
        letters
    };
    letters(name) == letters(meant) || name.len() >= SHORTEST_SLIP && stem(name) != stem(meant)
}
