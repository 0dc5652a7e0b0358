//! Which value on the line of a run-time error was at fault, and why.

use std::collections::BTreeSet;
use std::ops::Range;

use typein_cart::{Code, LONGEST_NAME, Problem};
use typein_console::api::{self, Entry};
use typein_console::inspect::{Table, Value};

use super::misuse::{self, Action, Misuse};
use super::operands::{self, Operand};
use crate::callbacks::{Strictness, misspelt_callback};
use crate::names::{self, shown};
use crate::scopes::{self, Scopes};

/// In tokens. A longer line has too many suspects to be worth the search.
const LONGEST_LINE: usize = 300;
/// The most values that a hint offers as "this or that".
const MOST_SUSPECTS: usize = 3;

/// The line on which a cart stopped.
pub struct Scene<'a> {
    code: &'a Code<'a>,
    tokens: Range<usize>,
    scopes: Scopes<'a>,
    operands: Vec<Operand<'a>>,
}

impl<'a> Scene<'a> {
    pub fn new(code: &'a Code<'a>, line: usize, globals: &Table<'a>) -> Option<Self> {
        let tokens = Some(code.on_line(line)).filter(|tokens| tokens.len() <= LONGEST_LINE)?;
        // A call's arguments may go on over later lines.
        let ends = tokens
            .clone()
            .filter(|&at| code.text(at) == "(")
            .filter_map(|at| code.partner(at));
        let reach = tokens.start
            ..ends
                .fold(tokens.end, usize::max)
                .min(tokens.end + LONGEST_LINE);
        let scopes = scopes::analyse(code);
        // The sandbox makes locals of the aliases, so setting one does not show in the globals.
        let is_hidden = |name| {
            scopes.set.contains_key(name)
                && api::find(name).is_some_and(|entry| entry.alias_of().is_some())
        };
        let is_known = |at| {
            scopes
                .global_at(at)
                .is_some_and(|used| !is_hidden(used.name))
        };
        let operands = operands::operands(code, reach, is_known, globals);
        Some(Self {
            code,
            tokens,
            scopes,
            operands,
        })
    }

    fn text(&self, tokens: &Range<usize>) -> &'a str {
        &self.code.source[self.code.bytes(tokens.clone())]
    }

    /// A complaint about `math.floor`, say, reworded for a line that calls it as `flr`.
    pub fn in_alias_terms(&self, misuse: &Misuse) -> Option<(&'static Entry, String)> {
        let Action::Pass { function, index } = misuse.action else {
            return None;
        };
        let alias = misuse::alias_of(function)?;
        let by_name = |operand: &Operand| self.text(&operand.tokens) == alias.name;
        self.callees(function).any(by_name).then_some(())?;
        let name = alias
            .params
            .get(index)
            .map_or(String::new(), |param| format!(" ({})", param.name));
        Some((
            alias,
            format!(
                "{}: argument {}{name} must be a number, but is {}",
                alias.name,
                index + 1,
                misuse.found
            ),
        ))
    }

    /// What is called on the line under this name, or its alias.
    fn callees(&self, function: &str) -> impl Iterator<Item = &Operand<'a>> {
        let names = [
            Some(function),
            misuse::alias_of(function).map(|alias| alias.name),
        ];
        self.operands.iter().filter(move |Operand { tokens, .. }| {
            let is_named = names.contains(&Some(self.code.before(tokens.end)))
                || self.text(tokens) == function;
            is_named && tokens.start < self.tokens.end && self.code.starts_arguments(tokens.end)
        })
    }

    /// What was at fault, and where if there is only one suspect.
    pub fn finding(&self, misuse: &Misuse) -> Option<(Option<Range<usize>>, String)> {
        let mut suspects = match misuse.action {
            Action::Pass { function, index } => self.arguments(function, index)?,
            action => self
                .operands
                .iter()
                .filter(|operand| self.takes_part(operand, action))
                .cloned()
                .collect(),
        };
        suspects.retain(|suspect| match &suspect.value {
            Some(Value::Table(table)) if matches!(misuse.action, Action::Write) => {
                table.is_readonly()
            }
            Some(value) => value.type_name() == misuse.found,
            None => {
                misuse.found == "number" || !operands::is_number(self.code, suspect.tokens.clone())
            }
        });
        let mut texts = BTreeSet::new();
        suspects.retain(|suspect| texts.insert(self.text(&suspect.tokens)));
        let sure = suspects
            .iter()
            .find(|suspect| suspects.len() == 1 || self.is_evident(suspect));
        if let Some(culprit) = sure {
            return Some((Some(culprit.tokens.clone()), self.describe(culprit, misuse)));
        }
        let names: Vec<_> = suspects
            .iter()
            .map(|suspect| shown(self.text(&suspect.tokens)))
            .collect();
        (misuse.found == "nil" && (2..=MOST_SUSPECTS).contains(&names.len()))
            .then(|| (None, format!("{} is nil", names.join(" or "))))
    }

    /// Whether an operand is used in the way that failed.
    fn takes_part(&self, operand: &Operand, action: Action) -> bool {
        let (code, Range { start, end }) = (self.code, operand.tokens.clone());
        let (before, after) = (code.before(start), code.text(end));
        start < self.tokens.end
            && match action {
                Action::Call => before != "function" && code.starts_arguments(end),
                Action::Index(Some(field)) => {
                    matches!(after, "." | ":") && code.text(end + 1) == field || after == "["
                }
                Action::Index(None) => after == "[",
                Action::Method(name) => code.before(end) == name && code.before(end - 1) == ":",
                Action::Operate(operators) => operand.operator(code).is_some_and(|at| {
                    let operator = if operands::is_negation(code, at) {
                        "neg"
                    } else {
                        code.text(at)
                    };
                    operators.contains(&operator)
                }),
                Action::Loop => {
                    let in_loop = code.parent(start).filter(|&open| code.text(open) == "for");
                    let in_header = in_loop.is_some_and(|open| {
                        (open..start)
                            .rev()
                            .take(LONGEST_LINE)
                            .all(|at| code.text(at) != "do")
                    });
                    let is_name = code.text(start.wrapping_sub(3)) == "for" && before == ",";
                    in_header
                        && !is_name
                        && matches!(before, "=" | "," | "in")
                        && matches!(after, "," | "do")
                }
                Action::Key => before == "[" && after == "]" && code.text(end + 1) == "=",
                Action::Write => {
                    operand.value.is_some()
                        && code
                            .after_suffix(end)
                            .is_some_and(|next| code.text(next) == "=" || before == "function")
                }
                Action::Pass { .. } => false,
            }
    }

    /// This argument of each call of a function; `None` if a call stops short of it.
    fn arguments(&self, function: &str, index: usize) -> Option<Vec<Operand<'a>>> {
        let each = self.callees(function).map(|callee| {
            let is_method = self.code.before(callee.tokens.end - 1) == ":";
            let given = operands::arguments(self.code, callee.tokens.end)?;
            let tokens = given.get(index.checked_sub(is_method.into())?)?.clone();
            let known = self
                .operands
                .iter()
                .find(|operand| operand.tokens == tokens)
                .cloned();
            Some(known.unwrap_or(Operand {
                tokens,
                value: None,
                owner: None,
                whole: true,
            }))
        });
        each.collect()
    }

    /// Whether a suspect is known to be wrong, and no condition on the line could be guarding it.
    fn is_evident(&self, suspect: &Operand) -> bool {
        let earlier = self.tokens.start..suspect.tokens.start;
        let is_guarded = earlier
            .clone()
            .any(|at| matches!(self.code.text(at), "and" | "or" | "then" | "else"));
        let is_unheard_of = !earlier
            .map(|at| self.code.text(at))
            .any(|text| text == self.text(&suspect.tokens))
            && suspect.tokens.len() == 1
            && !self.scopes.set.contains_key(self.text(&suspect.tokens));
        suspect.value.is_some() && (!is_guarded || is_unheard_of)
    }

    fn describe(&self, culprit: &Operand, misuse: &Misuse) -> String {
        let (code, tokens) = (self.code, &culprit.tokens);
        let text = shown(self.text(tokens));
        let why = match (&culprit.value, &culprit.owner) {
            _ if matches!(misuse.action, Action::Write) => return read_only(self.text(tokens)),
            _ if misuse.found != "nil" => {
                return format!("{text} is a {}{}", misuse.found, self.replaced(culprit));
            }
            (Some(_), Some(owner)) => {
                let (name, keys) = (code.before(tokens.end), owner.names(LONGEST_NAME));
                let keys = keys.iter().map(String::as_str);
                if owner.is_readonly() {
                    names::member_advice(name, keys)
                } else {
                    names::did_you_mean(name, keys)
                }
            }
            (Some(_), None) => self.why_unset(tokens.start),
            (None, _) if self.text(tokens) == "self" => {
                Some("call a method with `:`, as in `ship:move()`".into())
            }
            (None, _) => None,
        };
        why.map_or_else(
            || format!("{text} is nil"),
            |why| format!("{text} is nil: {why}"),
        )
    }

    /// Why the global at this token has no value.
    fn why_unset(&self, at: usize) -> Option<String> {
        let (code, used) = (self.code, self.scopes.global_at(at)?);
        let advice = match self.scopes.set.get(used.name) {
            None => names::advice(code, &self.scopes, used),
            // The line that failed cannot be the one that has yet to run.
            Some(&set) if code.line(set) == code.line(at) => names::other_name(&self.scopes, used),
            Some(&set) => Some(match misspelt_callback(code.source, Strictness::Likely) {
                Some(Problem {
                    message,
                    hint: Some(hint),
                    ..
                }) => format!("{message}; {hint}"),
                _ => format!("has line {} run yet?", code.line(set)),
            }),
        };
        let otherwise = if names::is_called(used) {
            "no function has that name"
        } else {
            "give it a value before this line runs"
        };
        advice.or_else(|| Some(otherwise.into()))
    }

    /// Says so if the cart has put something else under one of the API's names.
    fn replaced(&self, culprit: &Operand) -> String {
        let name = self.text(&culprit.tokens);
        match self
            .scopes
            .first_set(name, culprit.tokens.start)
            .filter(|_| api::global_names().any(|given| given == name))
        {
            Some(set) => format!(
                ": line {} takes that name from the API, so choose another there",
                self.code.line(set)
            ),
            None => String::new(),
        }
    }
}

fn read_only(name: &str) -> String {
    if api::global_names().any(|given| given == name) {
        names::READ_ONLY.into()
    } else {
        format!("{} is frozen", shown(name))
    }
}
