//! Operators from other languages, and how Luau spells them.

use typein_cart::lexer::TokenKind;
use typein_cart::{Code, Problem};

pub const NO_BRACES: &str = "a block has no braces: write `if a then ... end`, `while a do ... end`, `function f() ... end`";

/// A spelling comes before any that is a part of it.
const FOREIGN: &[(&str, &str)] = &[
    ("!==", "write `~=` for \"is not equal to\""),
    ("===", "write `==`"),
    ("!=", "write `~=` for \"is not equal to\""),
    ("<>", "write `~=` for \"is not equal to\""),
    ("~ =", "write `~=`, with no space"),
    ("< =", "write `<=`, with no space"),
    ("> =", "write `>=`, with no space"),
    ("= =", "write `==`, with no space"),
    ("+ =", "write `+=`, with no space"),
    ("- =", "write `-=`, with no space"),
    ("=<", "write `<=`"),
    ("=>", "write `>=` for \"is at least\""),
    (":=", "write `=`"),
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("!", "write `not`"),
    ("++", "to add one, write `x += 1`"),
    ("**", "write `^` for a power"),
    ("/*", "a long comment is written `--[[ ... ]]`"),
    ("^^", "there are no bit operators: write `bit32.bxor(a, b)`"),
    (
        "<<",
        "there are no bit operators: write `bit32.lshift(a, n)`",
    ),
    (
        ">>",
        "there are no bit operators: write `bit32.rshift(a, n)`",
    ),
    ("&", "write `and`, or for bits `bit32.band(a, b)`"),
    ("|", "write `or`, or for bits `bit32.bor(a, b)`"),
    (
        "~",
        "\"is not equal to\" is `~=`; for bits write `bit32.bxor(a, b)` or `bit32.bnot(a)`",
    ),
    ("\\", "write `//` to divide and round down"),
];

/// How far back a `<<` is looked for, in tokens.
const LONGEST_SHIFT: usize = 40;

/// The problem, if the compiler stopped at a foreign operator.
pub fn foreign(code: &Code, stop: usize, message: &str) -> Option<Problem> {
    // To Luau, `<<` starts a list of types, and the trouble comes later.
    let shift = (stop.saturating_sub(LONGEST_SHIFT)..stop)
        .filter(|_| message.starts_with("Expected type") || message.starts_with("Expected '>'"))
        .rfind(|&at| code.text(at) == "<" && code.before(at) == "<");
    let stop = shift.unwrap_or(stop);
    if !code.is(stop, TokenKind::Symbol) {
        return None;
    }
    let reached = code.bytes(stop..stop + 1).end;
    let spelt = FOREIGN.iter().find_map(|&(spelling, hint)| {
        let mut starts = (stop.saturating_sub(1)..=stop).map(|at| code.bytes(at..at + 1).start);
        let start = starts.find(|&start| {
            code.source[start..].starts_with(spelling) && start + spelling.len() >= reached
        })?;
        Some((start..start + spelling.len(), hint))
    });
    let (bytes, hint) =
        spelt.or_else(|| Some((code.bytes(stop..stop + 1), misplaced(code, stop)?)))?;
    let message = format!("`{}` cannot be used here", &code.source[bytes.clone()]);
    Some(code.problem_in(bytes, message).with_hint(hint))
}

/// Advice on symbols whose meaning elsewhere depends on their place.
fn misplaced(code: &Code, stop: usize) -> Option<&'static str> {
    let starts_line = code.starts_line(stop);
    match code.text(stop) {
        "//" if starts_line || code.before(stop) == ")" && code.partner(stop - 1).is_some() => {
            Some("a comment starts with `--`")
        }
        "#" if starts_line => Some("a comment starts with `--`"),
        "?" if starts_line => Some("write `print(...)`"),
        "?" => Some("to choose a value, write `if a then b else c`"),
        "<" if matches!(code.text(stop + 1), "const" | "close") => {
            Some("Luau has no `<const>` or `<close>`: leave it out")
        }
        "{" if matches!(code.before(stop), ")" | "else" | "then" | "do") => Some(NO_BRACES),
        "[" if code.before(stop) == "=" => Some("a list is written in braces: `{1, 2, 3}`"),
        _ => None,
    }
}
