//! Mistakes in what a cart does with its globals.

use std::collections::{BTreeMap, BTreeSet};

use typein_cart::{Code, Problem};
use typein_console::api::{self, Entry};
use typein_console::inspect::{self, Libraries};

use super::data;
use crate::names::{self, shown};
use crate::scopes::{Access, Scopes, Use};

pub struct Judge<'a> {
    code: &'a Code<'a>,
    scopes: &'a Scopes<'a>,
    libraries: Libraries,
    given: BTreeMap<&'static str, &'static Entry>,
}

/// What is wrong with a name, or with a library's member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flaw<'a> {
    NeverSet,
    NoSuchMember(&'a str),
    ReadOnly,
}

impl<'a> Judge<'a> {
    pub fn new(code: &'a Code<'a>, scopes: &'a Scopes<'a>) -> Self {
        Self {
            code,
            scopes,
            libraries: inspect::libraries(),
            given: api::entries().map(|entry| (entry.name, entry)).collect(),
        }
    }

    /// Each use of a global that the cart does not set, with its flaw if this is the first place
    /// that has it.
    pub fn uses(&self) -> impl Iterator<Item = (&'a Use<'a>, Option<Flaw<'a>>)> {
        let mut seen = BTreeSet::new();
        let uses = self.scopes.globals.iter();
        uses.filter(|used| !self.scopes.set.contains_key(used.name))
            .map(move |used| {
                let is_first = |flaw: &Flaw| {
                    seen.insert((used.name, used.member.filter(|_| *flaw != Flaw::NeverSet)))
                };
                (used, self.flaw(used).filter(is_first))
            })
    }

    /// In the order of their places.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.uses().filter_map(|(used, flaw)| match flaw {
            Some(flaw) => Some(self.describe(used, flaw)),
            None if self.scopes.reaches_globals => None,
            None if used.name == "play" => self
                .too_few_arguments(used)
                .or_else(|| data::played(self.code, used.at)),
            None => self.too_few_arguments(used),
        })
    }

    /// The functions that are defined again before they can have run.
    pub fn redefinitions(&self) -> impl Iterator<Item = Problem> {
        let redefined = self.scopes.redefined.iter();
        let sure = redefined.filter(|_| !self.scopes.reaches_globals);
        sure.map(|&(first, second)| {
            let (name, line) = (shown(self.code.text(second)), self.code.line(first));
            let message = format!("{name} is defined again, so the one at line {line} never runs");
            let problem = self.code.problem(second, message);
            problem.with_hint("delete one of them, or give it another name")
        })
    }

    fn flaw(&self, used: &Use<'a>) -> Option<Flaw<'a>> {
        if let Some(members) = self.libraries.get(used.name) {
            let member = used.member?;
            return match used.access {
                Access::Write => Some(Flaw::ReadOnly),
                _ => (!members.contains(member)).then_some(Flaw::NoSuchMember(member)),
            };
        }
        let entry = self.given.get(used.name);
        let is_given = entry.is_some_and(|entry| !entry.is_callback())
            || api::STANDARD_NAMES.contains(&used.name);
        (!is_given && !self.scopes.reaches_globals).then_some(Flaw::NeverSet)
    }

    pub fn describe(&self, used: &Use, flaw: Flaw) -> Problem {
        let name = used.name;
        let (tokens, message, hint) = match flaw {
            Flaw::NeverSet => (
                used.at..used.at + 1,
                format!("{} is read, but never set", shown(name)),
                names::advice(self.code, self.scopes, used).or_else(|| self.first_value(used)),
            ),
            Flaw::NoSuchMember(member) => {
                let members = self.libraries.get(name).into_iter().flatten();
                (
                    used.tokens(),
                    format!("`{name}` has no {}", shown(member)),
                    names::member_advice(member, members.map(String::as_str)),
                )
            }
            Flaw::ReadOnly => (
                used.tokens(),
                format!("`{name}` cannot be changed"),
                Some(names::READ_ONLY.into()),
            ),
        };
        Problem {
            hint,
            ..self.code.problem_in(self.code.bytes(tokens), message)
        }
    }

    /// `x += 1` looks as if it sets `x`.
    fn first_value(&self, used: &Use) -> Option<String> {
        let next = self.code.text(used.at + 1);
        (next.ends_with('=') && !matches!(next, "==" | "~=" | "<=" | ">="))
            .then(|| "this line builds on its value, so give it a first value earlier".into())
    }

    fn too_few_arguments(&self, used: &Use) -> Option<Problem> {
        let Access::Call(Some(given)) = used.access else {
            return None;
        };
        let entry = match used.member {
            Some(member) => self.given.get(&*format!("{}.{member}", used.name)),
            None => self.given.get(used.name),
        }?;
        // The other types take nil.
        let is_needed = |param: &api::Parameter| {
            !param.optional && !matches!(param.kind, "any" | "boolean" | "...")
        };
        let needed = entry.params.iter().rposition(is_needed)? + 1;
        (given < needed).then(|| {
            let (name, plural) = (entry.name, if needed == 1 { "" } else { "s" });
            let message = format!("`{name}` needs {needed} argument{plural}, but is given {given}");
            let problem = self
                .code
                .problem_in(self.code.bytes(used.tokens()), message);
            problem.with_hint(entry.signature())
        })
    }
}
