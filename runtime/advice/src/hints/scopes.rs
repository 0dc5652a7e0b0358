//! Where a cart declares and sets its names, judged from tokens alone, since a player has no
//! parser. A local's reach may be overstated, which only makes a hint say less.

use std::collections::BTreeMap;
use std::ops::Range;

use typein_cart::Code;
use typein_cart::lexer::TokenKind;

pub struct Scopes<'a> {
    /// Each local's name, and the tokens that can see it. The first of them declares it.
    locals: Vec<(&'a str, Range<usize>)>,
    /// The first token that sets each name, other than by declaring it.
    set: BTreeMap<&'a str, usize>,
}

impl<'a> Scopes<'a> {
    pub fn new(code: &Code<'a>) -> Self {
        let mut scopes = Self {
            locals: Vec::new(),
            set: BTreeMap::new(),
        };
        // While names are being declared: the block that they belong to.
        let mut declaring: Option<Option<usize>> = None;
        for at in 0..code.len() {
            let (text, before) = (code.text(at), code.before(at));
            let reach = |block: Option<usize>| {
                at..block
                    .and_then(|opener| code.partner(opener))
                    .unwrap_or(code.len())
            };
            match text {
                "local" => declaring = Some(code.parent(at)),
                "const" if code.is(at + 1, TokenKind::Name) => declaring = Some(code.parent(at)),
                "for" | "function" => declaring = Some(Some(at)),
                "=" if declaring.is_none() => scopes.note_targets(code, at),
                "=" | "in" | ")" => declaring = None,
                _ if !code.is(at, TokenKind::Name) => {}
                _ if before == "function" && matches!(code.before(at - 1), "local" | "const") => {
                    scopes.locals.push((text, reach(code.parent(at - 1))));
                }
                _ if before == "function" && code.text(at + 1) == "(" => {
                    _ = scopes.set.entry(text).or_insert(at)
                }
                _ => match (declaring, before) {
                    (Some(block), "local" | "const" | "for" | "(" | ",") => {
                        scopes.locals.push((text, reach(block)))
                    }
                    (Some(block), ":") if code.text(at + 1) == "(" => {
                        scopes.locals.push(("self", reach(block)))
                    }
                    (_, "function" | "." | ":" | "<" | "{" | "|") => {}
                    _ => declaring = None,
                },
            }
        }
        scopes
    }

    /// Notes the plain names in the list to the left of an `=`.
    fn note_targets(&mut self, code: &Code<'a>, equals: usize) {
        if code
            .parent(equals)
            .is_some_and(|open| code.text(open) == "{")
        {
            return;
        }
        let mut end = equals;
        while let Some(at) = end.checked_sub(1) {
            if code.text(at) == "]" {
                end = code.partner(at).unwrap_or(0);
            } else if !code.is(at, TokenKind::Name) {
                return;
            } else if code.before(at) == "." {
                end = at - 1;
            } else {
                if matches!(code.text(at + 1), "," | "=") {
                    self.set.entry(code.text(at)).or_insert(at);
                }
                end = if code.before(at) == "," { at - 1 } else { 0 };
            }
        }
    }

    /// The locals that any of some tokens may see.
    pub fn locals_in(&self, tokens: Range<usize>) -> impl Iterator<Item = &'a str> {
        let seen = self
            .locals
            .iter()
            .filter(move |(_, reach)| reach.start < tokens.end && tokens.start < reach.end);
        seen.map(|(name, _)| *name)
    }

    /// The token nearest to `at` that declares a local of this name.
    pub fn declaration(&self, name: &str, at: usize) -> Option<usize> {
        let named = self.locals.iter().filter(|(local, _)| *local == name);
        named
            .map(|(_, reach)| reach.start)
            .min_by_key(|start| start.abs_diff(at))
    }

    pub fn first_set(&self, name: &str) -> Option<usize> {
        self.set.get(name).copied()
    }

    pub fn set_names(&self) -> impl Iterator<Item = &'a str> {
        self.set.keys().copied()
    }
}
