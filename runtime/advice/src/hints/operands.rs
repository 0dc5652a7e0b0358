//! The values that a line of code works on, and what is known of each once the cart has stopped.

use std::collections::BTreeSet;
use std::ops::Range;

use typein_cart::Code;
use typein_cart::lexer::TokenKind;
use typein_console::api;
use typein_console::inspect::{Table, Value};

use crate::operators::binding_of;

/// Such as `x`, `ship.pos`, `list[i]`, `f(x)` or `(a or b)`.
#[derive(Clone)]
pub struct Operand<'a> {
    pub tokens: Range<usize>,
    /// Known for a global, and for the fields of plain tables reached from one.
    pub value: Option<Value<'a>>,
    /// The table that it is a field of, if that is known.
    pub owner: Option<Table<'a>>,
    /// False if it is followed by a field, an index or arguments.
    pub whole: bool,
}

/// Every operand that starts among `tokens`: `a.b(c)` gives `a`, `a.b`, `a.b(c)` and `c`.
/// `is_known` tells whether the name at a token has its value in `globals`.
pub fn operands<'a>(
    code: &Code,
    tokens: Range<usize>,
    is_known: impl Fn(usize) -> bool,
    globals: &Table<'a>,
) -> Vec<Operand<'a>> {
    let mut found = Vec::new();
    let mut suffixes = BTreeSet::new();
    for start in tokens.clone() {
        let text = code.text(start);
        let (mut end, mut value) = match code.partner(start) {
            _ if suffixes.contains(&start) => continue,
            Some(end) if text == "(" && code.before(start) != "function" => (end + 1, None),
            _ if !code.is(start, TokenKind::Name) || matches!(code.before(start), "." | ":") => {
                continue;
            }
            _ if is_known(start) => (start + 1, globals.field(text)),
            _ => (start + 1, None),
        };
        let mut owner = None;
        loop {
            // The parameters after a function's name are no call.
            let defined = code.before(start) == "function" && code.text(end) == "(";
            let next = code.after_suffix(end);
            suffixes.extend(next.map(|_| end));
            found.push(Operand {
                tokens: start..end,
                value: value.clone().filter(|_| !defined),
                owner,
                whole: next.is_none(),
            });
            if defined && end == start + 1 {
                found.pop();
            }
            let Some(next) = next.filter(|_| !defined && end < tokens.end) else {
                break;
            };
            // What follows a nil was never reached.
            if matches!(value, Some(Value::Nil)) {
                break;
            }
            owner = value
                .and_then(Value::into_table)
                .filter(|_| matches!(code.text(end), "." | ":"));
            value = owner
                .as_ref()
                .and_then(|table| table.field(code.text(end + 1)));
            end = next;
        }
    }
    found
}

/// Whether some tokens are sure to give a number: a sum, say, or a call of `flr`.
pub fn is_number(code: &Code, tokens: Range<usize>) -> bool {
    let (mut start, mut end) = (tokens.start, tokens.end);
    if code.text(start) == "(" && code.partner(start) == Some(end - 1) {
        (start, end) = (start + 1, end - 1);
    }
    let outermost = || {
        let next = |&at: &usize| Some(code.partner(at).map_or(at, |partner| partner.max(at)) + 1);
        std::iter::successors(Some(start), next).take_while(|&at| at < end)
    };
    if outermost().any(|at| code.is(at, TokenKind::Keyword) || code.text(at) == "..") {
        return false;
    }
    let gives_number =
        |name| name == "rnd" || api::find(name).is_some_and(|entry| entry.results == ["number"]);
    outermost().any(|at| code.is(at, TokenKind::Number) || binding(code, at) > binding_of(".."))
        || code.text(end - 1) == ")"
            && (code.text(start) == "math"
                || code.partner(end - 1) == Some(start + 1) && gives_number(code.text(start)))
}

impl Operand<'_> {
    /// The token of the operator that works on it.
    pub fn operator(&self, code: &Code) -> Option<usize> {
        let (left, right) = (self.tokens.start.wrapping_sub(1), self.tokens.end);
        let tighter = if binding(code, right) > binding(code, left) {
            right
        } else {
            left
        };
        (self.whole && binding(code, tighter) > 0).then_some(tighter)
    }
}

/// Whether the `-` at this token has nothing on its left.
pub fn is_negation(code: &Code, at: usize) -> bool {
    let last = at.wrapping_sub(1);
    let after_value = matches!(code.text(last), ")" | "]" | "}" | "...")
        || !(code.is(last, TokenKind::Symbol) || code.is(last, TokenKind::Keyword));
    code.text(at) == "-" && !after_value
}

/// How tightly the operator at this token binds; 0 if it is none.
fn binding(code: &Code, at: usize) -> u8 {
    binding_of(if is_negation(code, at) {
        "#"
    } else {
        code.text(at)
    })
}

/// The tokens of each argument of the call whose `(` is at `open`.
pub fn arguments(code: &Code, open: usize) -> Option<Vec<Range<usize>>> {
    let close = code.partner(open).filter(|_| code.text(open) == "(")?;
    let ends = (open + 1..=close)
        .filter(|&at| at == close || code.text(at) == "," && code.parent(at) == Some(open));
    let mut start = open + 1;
    let all = ends.map(|end| std::mem::replace(&mut start, end + 1)..end);
    Some(all.filter(|argument| !argument.is_empty()).collect())
}
