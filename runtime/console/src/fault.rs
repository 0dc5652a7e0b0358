//! Why a cart stopped, and where.

use typein_cart::Problem;
use typein_luau::{CART_CHUNK, Caller};

use crate::api_error::{FailedCall, bare_message, shortened};

/// What Lua's own messages call the API functions that are written in Lua.
pub(crate) const API_CHUNK: &str = "typein";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct Fault {
    pub problem: Problem,
    /// The functions that were running, innermost first. Luau builds small local
    /// functions into their callers, and those do not show.
    pub callers: Vec<Caller>,
    /// If it was one of the API's functions that raised the error.
    pub api_call: Option<Box<FailedCall>>,
    /// The step was stopped by the clock.
    pub is_timeout: bool,
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self {
            problem,
            callers: Vec::new(),
            api_call: None,
            is_timeout: false,
        }
    }
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        Self::raised(&bare_message(&error), Vec::new())
    }
}

impl Fault {
    /// The callers, unless they say no more than the line does.
    pub fn trail(&self) -> &[Caller] {
        let adds = |caller: &Caller| caller.name.is_some() || caller.line != self.problem.line;
        if self.callers.iter().any(adds) {
            &self.callers
        } else {
            &[]
        }
    }

    pub(crate) fn raised(message: &str, callers: Vec<Caller>) -> Self {
        let (line, message) = split_line(message);
        let line = line.unwrap_or(innermost_line(&callers));
        if message.ends_with("not enough memory") || message.contains("block too big") {
            return Self::at(out_of_memory(line), callers);
        }
        Self::at(Problem::new(line, shortened(message)), callers)
    }

    pub(crate) fn out_of_memory(callers: Vec<Caller>) -> Self {
        Self::at(out_of_memory(innermost_line(&callers)), callers)
    }

    pub(crate) fn timeout(callers: Vec<Caller>) -> Self {
        let message = "this step took too long: the limit is 2 seconds";
        let hint = "look for a loop that never ends; one that is meant to go on needs flip() in it";
        let problem = Problem::new(innermost_line(&callers), message).with_hint(hint);
        Self {
            is_timeout: true,
            ..Self::at(problem, callers)
        }
    }

    fn at(problem: Problem, callers: Vec<Caller>) -> Self {
        Self {
            callers,
            ..problem.into()
        }
    }
}

fn innermost_line(callers: &[Caller]) -> usize {
    callers.first().map_or(0, |caller| caller.line)
}

fn out_of_memory(line: usize) -> Problem {
    Problem::new(line, "out of memory: a cart may use 64 MiB")
        .with_hint("look for a table or a string that grows without end")
}

/// Takes off each `chunk:line: ` in front. An error that is raised again gains
/// another, so the last one in the cart is where it began.
fn split_line(mut message: &str) -> (Option<usize>, &str) {
    let mut found = None;
    while let Some((chunk, rest)) = message.split_once(':')
        && [CART_CHUNK, API_CHUNK, ""].contains(&chunk)
        && let Some((line, rest)) = rest.split_once(": ")
        && let Ok(line) = line.parse()
    {
        if chunk == CART_CHUNK {
            found = Some(line);
        }
        message = rest;
    }
    (found, message)
}
