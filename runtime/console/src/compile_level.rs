//! How hard Luau may work on a cart.
//!
//! Nothing can interrupt its compilers, and they have no budget. Native code takes a kilobyte of
//! memory for each token of a function. Inlining nests five deep, so five short functions that each
//! call the one before can stand for millions of calls. So the work is estimated first.

use std::collections::{HashMap, HashSet};

use typein_cart::Code;
use typein_cart::lexer::{self, TokenKind};

/// Some forty times the largest bundled cart.
const MOST_TOKENS: usize = 200_000;
/// Luau's limits on nested inlining, and on the turns of an unrolled loop.
const INLINING_DEPTH: usize = 5;
const UNROLLED_TURNS: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompileLevel {
    Interpreted,
    Native,
    /// Native, with small local functions inlined and short loops unrolled.
    Inlined,
}

impl CompileLevel {
    pub fn affordable(source: &str) -> Self {
        let mut tokens = lexer::tokens(source).filter(|token| !token.is_comment());
        if tokens.nth(MOST_TOKENS).is_some() {
            Self::Interpreted
        } else if inlined_tokens(&Code::new(source)) > MOST_TOKENS {
            Self::Native
        } else {
            Self::Inlined
        }
    }
}

/// How a local function can be reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Route<'a> {
    /// Only by calling its name.
    Named(&'a str),
    /// As a value, and so by any call of a value.
    Passed,
}

/// How many tokens there would be if every call that may reach a local function were inlined.
fn inlined_tokens(code: &Code) -> usize {
    let routes = Routes::new(code);
    let copies = unrolled_copies(code);
    let calls: Vec<_> = (0..code.len()).map(|at| routes.called(at)).collect();
    let functions: Vec<_> = (0..code.len())
        .filter_map(|at| Some((routes.defined(at)?, at..code.partner(at)?)))
        .collect();
    let mut largest: HashMap<Route, usize> = HashMap::new();
    let mut total = 0;
    for _ in 0..=INLINING_DEPTH {
        // The size of all that comes before each token, with one more level inlined than last time.
        let mut before = vec![0];
        total = calls.iter().zip(&copies).fold(0, |sum, (call, &copies)| {
            let inlined = call.and_then(|route| largest.get(&route));
            let size = inlined.map_or(1, |size| size.saturating_mul(copies));
            before.push(size.saturating_add(sum));
            size.saturating_add(sum)
        });
        for (route, tokens) in &functions {
            let size = largest.entry(*route).or_default();
            *size = (before[tokens.end] - before[tokens.start]).max(*size);
        }
    }
    total
}

struct Routes<'a> {
    code: &'a Code<'a>,
    /// Names that are not only called or given a `.field`. Every local but a `local function` is
    /// among them, by its declaration.
    values: HashSet<&'a str>,
}

impl<'a> Routes<'a> {
    fn new(code: &'a Code<'a>) -> Self {
        let values = (0..code.len())
            .filter(|&at| code.is(at, TokenKind::Name) && code.before(at) != ".")
            .filter(|&at| !code.starts_arguments(at + 1) && code.text(at + 1) != ".")
            .map(|at| code.text(at))
            .collect();
        Self { code, values }
    }

    /// For a `function` token. Globals and methods are never inlined.
    fn defined(&self, at: usize) -> Option<Route<'a>> {
        match (self.code.before(at), self.code.text(at)) {
            ("local" | "const", "function") => Some(self.by_name(at + 1)),
            (_, "function") if !self.code.is(at + 1, TokenKind::Name) => Some(Route::Passed),
            _ => None,
        }
    }

    /// For a token that starts a call's arguments.
    fn called(&self, at: usize) -> Option<Route<'a>> {
        let code = self.code;
        let last = at.checked_sub(1).filter(|_| code.starts_arguments(at))?;
        match (code.before(last), code.text(last)) {
            (_, ")" | "]" | ">") => Some(Route::Passed),
            (":" | "function", _) => None,
            _ if !code.is(last, TokenKind::Name) => None,
            (".", _) => {
                let table = last.checked_sub(2)?;
                let is_global = code.is(table, TokenKind::Name)
                    && code.before(table) != "."
                    && self.by_name(table) != Route::Passed;
                (!is_global).then_some(Route::Passed)
            }
            _ => Some(self.by_name(last)),
        }
    }

    fn by_name(&self, at: usize) -> Route<'a> {
        match self.code.text(at) {
            name if self.values.contains(name) => Route::Passed,
            name => Route::Named(name),
        }
    }
}

/// For each token, how many times over the numeric `for` loops around it may be written out.
fn unrolled_copies(code: &Code) -> Vec<usize> {
    let mut copies: Vec<usize> = Vec::with_capacity(code.len());
    for at in 0..code.len() {
        let around = code.parent(at).map_or(1, |opener| copies[opener]);
        let is_numeric_loop = code.text(at) == "for" && matches!(code.text(at + 2), "=" | ":");
        copies.push(around.saturating_mul(if is_numeric_loop { turns(code, at) } else { 1 }));
    }
    copies
}

fn turns(code: &Code, start: usize) -> usize {
    let [first, comma, last, end] = [3, 4, 5, 6].map(|offset| code.text(start + offset));
    match (first.parse::<usize>(), comma, last.parse::<usize>(), end) {
        (Ok(first), ",", Ok(last), "do") if last.abs_diff(first) >= UNROLLED_TURNS => 1,
        (Ok(first), ",", Ok(last), "do") => last.abs_diff(first) + 1,
        _ => UNROLLED_TURNS,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Five functions made from `link`, in each of which `F` calls `G`, the one before.
    fn chain(link: &str) -> String {
        let links = (1..=5).map(|n| {
            link.replace('F', &format!("f{n}"))
                .replace('G', &format!("f{}", n - 1))
        });
        let last_calls = link.replace('F', "last").replace('G', "f5");
        links.chain([last_calls]).collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn calls_that_multiply_are_not_inlined_however_they_are_written() {
        for link in [
            "local function F() G() G() G() G() G() G() G() G() end",
            "local function F() G{} G'' G[[]] G{} G'' G[[]] G{} G'' end",
            "local F = function() (G)() (G)() (G)() (G)() (G)() (G)() (G)() (G)() end",
            "local function F() local g = G g() g() g() g() g() g() g() g() end",
            "local F = {go = function() for i = 1, 8 do G.go() end end}",
            "local function F() for i = 1, N do G() end end",
        ] {
            assert_eq!(
                CompileLevel::affordable(&chain(link)),
                CompileLevel::Native,
                "{link}"
            );
        }
    }

    #[test]
    fn ordinary_calls_are_inlined() {
        for link in [
            "local function F(x) return G(x) + G(math.sin(x)) end",
            "local function F() for x = 0, 159 do G(x) end end",
            "function F() G() G() G() G() G() G() G() G() end",
        ] {
            assert_eq!(
                CompileLevel::affordable(&chain(link)),
                CompileLevel::Inlined,
                "{link}"
            );
        }
    }

    #[test]
    fn only_code_counts_against_native_code() {
        let (data, code) = ("-- x = 1\n".repeat(70_000), "x = 1\n".repeat(70_000));
        assert_eq!(CompileLevel::affordable(&data), CompileLevel::Inlined);
        assert_eq!(CompileLevel::affordable(&code), CompileLevel::Interpreted);
    }
}
