//! Why a cart stopped, and where.

use mlua::Thread;
use typein_cart::Problem;

use crate::api_error::{FailedCall, bare_message, shortened};
use crate::binding::{self, Caller};

/// What Lua's own messages call the cart.
pub(crate) const CHUNK: &str = "cart";
/// What Lua's own messages call the API functions that are written in Lua.
pub(crate) const API_CHUNK: &str = "typein";
const MOST_CALLERS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct Fault {
    pub problem: Problem,
    /// The functions that were running, innermost first. Luau builds small local
    /// functions into their callers, and those do not show.
    pub callers: Vec<Caller>,
    /// If it was one of the API's functions that raised the error.
    pub api_call: Option<Box<FailedCall>>,
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self {
            problem,
            callers: Vec::new(),
            api_call: None,
        }
    }
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        Self::raised(&error, Vec::new())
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

    pub(crate) fn raised(error: &mlua::Error, callers: Vec<Caller>) -> Self {
        let message = bare_message(error);
        let (line, message) = split_line(&message);
        let line = line
            .or(callers.first().map(|caller| caller.line))
            .unwrap_or(0);
        let problem = if message.ends_with("not enough memory") || message.contains("block too big")
        {
            Problem::new(line, "out of memory: a cart may use 64 MiB")
                .with_hint("look for a table or a string that grows without end")
        } else {
            Problem::new(line, shortened(message))
        };
        Self {
            callers,
            ..problem.into()
        }
    }

    pub(crate) fn timeout(callers: Vec<Caller>) -> Self {
        let line = callers.first().map_or(0, |caller| caller.line);
        let problem = Problem::new(line, "this step took too long: the limit is 2 seconds")
            .with_hint(
                "look for a loop that never ends; one that is meant to go on needs flip() in it",
            );
        Self {
            callers,
            ..problem.into()
        }
    }
}

pub(crate) fn callers(thread: &Thread) -> Vec<Caller> {
    binding::callers(thread, CHUNK, MOST_CALLERS)
}

/// Takes off each `chunk:line: ` in front. An error that is raised again gains
/// another, so the last one in the cart is where it began.
fn split_line(mut message: &str) -> (Option<usize>, &str) {
    let mut found = None;
    while let Some((chunk, rest)) = message.split_once(':')
        && [CHUNK, API_CHUNK, ""].contains(&chunk)
        && let Some((line, rest)) = rest.split_once(": ")
        && let Ok(line) = line.parse()
    {
        if chunk == CHUNK {
            found = Some(line);
        }
        message = rest;
    }
    (found, message)
}
