//! What went wrong at run time. The API says so as data, but Luau has only its messages.

use typein_console::api::{self, Entry};
use typein_console::{FailedCall, WrongType};

/// A value of the wrong type, and what was being done with it.
pub struct Misuse<'a> {
    pub action: Action<'a>,
    /// The type of the value at fault.
    pub found: &'a str,
}

#[derive(Clone, Copy)]
pub enum Action<'a> {
    Call,
    /// With this field's name, or else with `[...]`.
    Index(Option<&'a str>),
    Method(&'a str),
    /// One of these operators; `neg` stands for a `-` with nothing on its left.
    Operate(&'static [&'static str]),
    /// Being a bound of a `for` loop, or what it goes through.
    Loop,
    Key,
    /// Changing a read-only table.
    Write,
    /// Being an argument, counted from 0.
    Pass {
        function: &'a str,
        index: usize,
    },
}

pub const COMPARISONS: &[&str] = &["<", ">", "<=", ">="];
pub const JOINS: &[&str] = &["..", "..="];

const ARITHMETIC: &[(&str, &[&str])] = &[
    ("add", &["+", "+="]),
    ("sub", &["-", "-="]),
    ("mul", &["*", "*="]),
    ("div", &["/", "/="]),
    ("idiv", &["//", "//="]),
    ("mod", &["%", "%="]),
    ("pow", &["^", "^="]),
    ("unm", &["neg"]),
];

impl<'a> Misuse<'a> {
    pub fn of_call(call: FailedCall) -> Option<Self> {
        let (function, WrongType { index, found }) = (call.function, call.wrong_type?);
        let action = Action::Pass { function, index };
        Some(Self { action, found })
    }

    /// From one of Luau's own messages.
    pub fn read(message: &'a str) -> Option<Self> {
        let words: Vec<_> = message
            .split([' ', '(', ')', ','])
            .filter(|word| !word.is_empty())
            .collect();
        let unquoted = |word: &'a str| word.strip_prefix('\'')?.strip_suffix('\'');
        let pass = |function, number: &str| {
            let index = number
                .trim_start_matches('#')
                .parse::<usize>()
                .ok()?
                .checked_sub(1)?;
            Some(Action::Pass { function, index })
        };
        let (action, found) = match words[..] {
            ["attempt", "to", "call", "a", found, "value"] => (Action::Call, found),
            ["attempt", "to", "call", "missing", "method", name, "of", _] => {
                (Action::Method(unquoted(name)?), "nil")
            }
            ["attempt", "to", "index", found, "with", key] => (Action::Index(unquoted(key)), found),
            [
                "attempt",
                "to",
                "perform",
                "arithmetic",
                name,
                "on",
                ref types @ ..,
            ] => {
                let (_, operators) = ARITHMETIC.iter().find(|(known, _)| *known == name)?;
                (
                    Action::Operate(operators),
                    odd_one(types, &["number", "vector"])?,
                )
            }
            ["attempt", "to", "concatenate", left, "with", right] => (
                Action::Operate(JOINS),
                odd_one(&[left, right], &["number", "string"])?,
            ),
            ["attempt", "to", "compare", left, _, right] => (
                Action::Operate(COMPARISONS),
                odd_one(&[left, right], &["number"])?,
            ),
            ["attempt", "to", "get", "length", "of", "a", found, "value"] => {
                (Action::Operate(&["#"]), found)
            }
            ["attempt", "to", "iterate", "over", "a", found, "value"]
            | ["invalid", "'for'", .., "got", found] => (Action::Loop, found),
            ["attempt", "to", "modify", "a", "readonly", found] => (Action::Write, found),
            ["table", "index", "is", found @ "nil"] => (Action::Key, found),
            [
                "invalid",
                "argument",
                number,
                "to",
                name,
                _,
                "expected",
                "got",
                found,
            ] => (pass(unquoted(name)?, number)?, found),
            ["missing", "argument", number, "to", name, ..] => {
                (pass(unquoted(name)?, number)?, "nil")
            }
            _ => return None,
        };
        Some(Self { action, found })
    }
}

/// The type at fault among those of an operator's operands.
fn odd_one<'a>(types: &[&'a str], allowed: &[&str]) -> Option<&'a str> {
    let odd = types
        .iter()
        .copied()
        .filter(|name| *name != "and" && !allowed.contains(name));
    // A string may be one of digits, which is no fault.
    odd.min_by_key(|&name| (name != "nil", name == "string"))
}

/// The API's other name for a standard function: `flr` for `floor`.
pub fn alias_of(function: &str) -> Option<&'static Entry> {
    api::entries().find(|entry| {
        entry
            .alias_of()
            .is_some_and(|standard| standard.rsplit('.').next() == Some(function))
    })
}
