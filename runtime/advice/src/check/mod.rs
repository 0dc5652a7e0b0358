//! `typein check`: the mistakes that can be found without running a cart.
//!
//! Only this module uses the `full_moon` parser, and it is left out of the browser's build.

mod data;
mod uses;

use std::collections::{BTreeMap, BTreeSet};

use full_moon::LuaVersion;
use typein_cart::{Cart, Code, Problem};
use typein_console::api::{self, Entry};
use typein_console::inspect::{self, Libraries};

use crate::hints::names::{self, shown};
use crate::hints::{Strictness, misspelt_callback};
use uses::{Access, Use, Uses};

/// The most problems that are reported for one cart.
pub const MOST_PROBLEMS: usize = 50;

/// The parser and its tree are recursive, with large frames. Luau's compiler goes first and refuses
/// nesting past 1,000; chains of operators can still make the tree as deep as the cart is long.
/// Only the part that is used takes memory.
const STACK_FOR_NESTING: usize = 128 * 1024 * 1024;
const STACK_PER_BYTE: usize = 512;

/// What [`check`] found.
#[derive(Debug, Default)]
pub struct Findings {
    /// In the order of their lines.
    pub problems: Vec<Problem>,
    /// Whether there were more than [`MOST_PROBLEMS`].
    pub cut_short: bool,
    /// Whether names went unchecked in a cart that compiles, because it has syntax that is newer
    /// than the parser.
    pub names_skipped: bool,
}

pub fn check(source: &str) -> Findings {
    let mut problems = Cart::parse_lenient(source).1;
    let mut names_skipped = false;
    match crate::check_syntax(source) {
        // A data block that never ends is a comment that never ends, too.
        Err(syntax) if problems.iter().any(|data| data.line == syntax.line) => {}
        Err(syntax) => problems.push(syntax),
        Ok(()) => {
            match stacker::grow(STACK_FOR_NESTING + STACK_PER_BYTE * source.len(), || {
                parse(source)
            }) {
                Some(uses) => problems.extend(judge(source, &uses)),
                None => names_skipped = true,
            }
            problems.extend(misspelt_callback(source, Strictness::Likely));
        }
    }
    problems.sort_by_key(|problem| problem.line);
    let cut_short = problems.len() > MOST_PROBLEMS;
    problems.truncate(MOST_PROBLEMS);
    Findings {
        problems,
        cut_short,
        names_skipped,
    }
}

fn parse(source: &str) -> Option<Uses<'_>> {
    let tree = full_moon::parse_fallible(source, LuaVersion::luau())
        .into_result()
        .ok()?;
    Some(Uses::of(source, &tree))
}

/// Each problem once, at its first place.
fn judge(source: &str, uses: &Uses) -> Vec<Problem> {
    let judge = Judge {
        code: Code::new(source),
        uses,
        libraries: inspect::libraries(),
        given: api::entries().map(|entry| (entry.name, entry)).collect(),
    };
    let mut reported = BTreeSet::new();
    let mut problems: Vec<_> = data::unmarked_blocks(&judge.code).collect();
    let redefined = uses.redefined.iter().filter(|_| !uses.reaches_globals);
    problems.extend(redefined.take(MOST_PROBLEMS + 1).map(|(first, second)| {
        let (name, line) = (shown(&source[second.clone()]), judge.code.line_at(*first));
        let message = format!("{name} is defined again, so the one at line {line} never runs");
        let problem = judge.code.problem_in(second.clone(), message);
        problem.with_hint("delete one of them, or give it another name")
    }));
    for used in uses
        .globals
        .iter()
        .filter(|used| !uses.set.contains(used.name))
    {
        let key = (
            used.name,
            used.member
                .filter(|_| judge.libraries.contains_key(used.name)),
        );
        if !reported.contains(&key)
            && let Some(problem) = judge.unknown(used)
        {
            reported.insert(key);
            problems.push(problem);
        } else {
            problems.extend(judge.too_few_arguments(used));
            problems.extend(judge.bad_notes(used));
        }
        if problems.len() > MOST_PROBLEMS {
            break;
        }
    }
    problems
}

struct Judge<'a> {
    code: Code<'a>,
    uses: &'a Uses<'a>,
    libraries: Libraries,
    given: BTreeMap<&'static str, &'static Entry>,
}

impl Judge<'_> {
    /// The problem with a name or a library's member that is not there, or cannot be set.
    fn unknown(&self, used: &Use) -> Option<Problem> {
        let (name, place) = (used.name, used.bytes.clone());
        let (problem, hint) = if let Some(members) = self.libraries.get(name) {
            let member = used.member?;
            if used.access == Access::Write {
                (
                    self.code
                        .problem_in(place, format!("`{name}` cannot be changed")),
                    Some(names::READ_ONLY.into()),
                )
            } else if members.contains(member) {
                return None;
            } else {
                let hint = names::member_advice(member, members.iter().map(String::as_str));
                (
                    self.code
                        .problem_in(place, format!("`{name}` has no {}", shown(member))),
                    hint,
                )
            }
        } else if self.uses.reaches_globals
            || self
                .given
                .get(name)
                .is_some_and(|entry| !entry.is_callback())
            || api::STANDARD_NAMES.contains(&name)
        {
            return None;
        } else {
            let problem = self.code.problem_in(
                place.start..place.start + name.len(),
                format!("{} is read, but never set", shown(name)),
            );
            (
                problem,
                self.advice(used).or_else(|| self.first_value(used)),
            )
        };
        Some(Problem { hint, ..problem })
    }

    fn advice(&self, used: &Use) -> Option<String> {
        let (locals, at) = (&self.uses.locals, used.bytes.start);
        let namesakes = locals.iter().filter(|local| local.name == used.name);
        if let Some(declared) = namesakes
            .map(|local| local.declared)
            .min_by_key(|declared| declared.abs_diff(at))
        {
            return Some(names::out_of_reach(self.code.line_at(declared)));
        }
        let in_reach = locals
            .iter()
            .filter(|local| (local.declared..local.end).contains(&at))
            .map(|local| local.name);
        let usage = match (used.access, used.member) {
            (Access::Call(_), None) => names::Usage::Called,
            _ => names::Usage::Read,
        };
        names::advice(
            used.name,
            usage,
            in_reach.chain(self.uses.set.iter().copied()),
        )
    }

    /// `x += 1` looks as if it sets `x`.
    fn first_value(&self, used: &Use) -> Option<String> {
        let next = self.code.text(self.code.at_byte(used.bytes.start) + 1);
        (next.ends_with('=') && !matches!(next, "==" | "~=" | "<=" | ">="))
            .then(|| "this line builds on its value, so give it a first value earlier".into())
    }

    fn bad_notes(&self, used: &Use) -> Option<Problem> {
        if used.name != "play" || self.uses.reaches_globals {
            return None;
        }
        data::played(&self.code, self.code.at_byte(used.bytes.start))
    }

    fn too_few_arguments(&self, used: &Use) -> Option<Problem> {
        let Access::Call(Some(given)) = used.access else {
            return None;
        };
        let name = used.member.map_or_else(
            || used.name.into(),
            |member| format!("{}.{member}", used.name),
        );
        let entry = self
            .given
            .get(&*name)
            .filter(|_| !self.uses.reaches_globals)?;
        // The other types take nil.
        let is_needed = |param: &api::Parameter| {
            !param.optional && !matches!(param.kind, "any" | "boolean" | "...")
        };
        let needed = entry.params.iter().rposition(is_needed)? + 1;
        let plural = if needed == 1 { "" } else { "s" };
        let message = format!("`{name}` needs {needed} argument{plural}, but is given {given}");
        (given < needed).then(|| {
            self.code
                .problem_in(used.bytes.clone(), message)
                .with_hint(entry.signature())
        })
    }
}
