//! What the analysis finds. Every place is the index of a token in the cart's `Code`.

use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Default)]
pub struct Scopes<'a> {
    /// Each place where a global is named, in the order of the text.
    pub globals: Vec<Use<'a>>,
    /// The globals that are given a value somewhere, each with the first place that does so.
    pub set: BTreeMap<&'a str, usize>,
    pub locals: Vec<Local<'a>>,
    /// The two names of a function that is defined again before it can have been used.
    pub redefined: Vec<(usize, usize)>,
    /// Whether `_G` is used in a way that could set any global.
    pub reaches_globals: bool,
    /// Whether some token did not fit Luau's grammar, so that the rest is only a good guess.
    pub has_misfit: bool,
}

/// `name` or `name.member`.
pub struct Use<'a> {
    pub name: &'a str,
    pub member: Option<&'a str>,
    pub at: usize,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Also `x += 1` and `x = x + 1`, which cannot give `x` its first value.
    Read,
    /// Of the member, if there is one.
    Write,
    /// With this many arguments, unless the last may stand for several.
    Call(Option<usize>),
}

pub struct Local<'a> {
    pub name: &'a str,
    /// From the token that declares it to the end of its block.
    pub reach: Range<usize>,
    /// The first place that sets it, other than by declaring it.
    pub set: Option<usize>,
}

impl Use<'_> {
    pub fn tokens(&self) -> Range<usize> {
        self.at..self.at + if self.member.is_some() { 3 } else { 1 }
    }
}

impl<'a> Scopes<'a> {
    /// The use of a global that starts at this token, if one does.
    pub fn global_at(&self, at: usize) -> Option<&Use<'a>> {
        let index = self.globals.binary_search_by_key(&at, |used| used.at);
        self.globals.get(index.ok()?)
    }

    /// The locals whose reach has this token in it, in the order that they are declared.
    pub fn locals_at(&self, at: usize) -> impl Iterator<Item = &Local<'a>> {
        let locals = self.locals.iter();
        locals.filter(move |local| local.reach.contains(&at))
    }

    /// The first place that sets the variable which the token `at` calls `name`.
    pub fn first_set(&self, name: &str, at: usize) -> Option<usize> {
        if self.global_at(at).is_some() {
            return self.set.get(name).copied();
        }
        let namesakes = self.locals_at(at).filter(|local| local.name == name);
        namesakes.last()?.set
    }
}
