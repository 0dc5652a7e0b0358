//! Why a cart stopped, and where.

use mlua::Thread;
use typein_cart::Problem;

use crate::binding;

/// What Lua's own messages call the cart.
pub(crate) const CHUNK: &str = "cart";
const MOST_CALLERS: usize = 12;
/// In characters. A cart can raise a string of any length.
const LONGEST_MESSAGE: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct Fault {
    pub problem: Problem,
    /// The functions that were running, innermost first. Luau builds small local
    /// functions into their callers, and those do not show.
    pub callers: Vec<Caller>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caller {
    /// `None` for the cart's top level, and for functions with no name.
    pub name: Option<String>,
    pub line: usize,
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self {
            problem,
            callers: Vec::new(),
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
            Problem::new(
                line,
                message.chars().take(LONGEST_MESSAGE).collect::<String>(),
            )
        };
        Self { problem, callers }
    }

    pub(crate) fn timeout(callers: Vec<Caller>) -> Self {
        let line = callers.first().map_or(0, |caller| caller.line);
        let problem = Problem::new(line, "this step took too long: the limit is 2 seconds")
            .with_hint(
                "look for a loop that never ends; one that is meant to go on needs flip() in it",
            );
        Self { problem, callers }
    }
}

pub(crate) fn callers(thread: &Thread) -> Vec<Caller> {
    binding::callers(thread, MOST_CALLERS)
}

/// What was raised, without what mlua adds around it.
pub(crate) fn bare_message(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => bare_message(cause),
        mlua::Error::SyntaxError { message, .. } | mlua::Error::MemoryError(message) => {
            message.clone()
        }
        mlua::Error::RuntimeError(message) => message
            .rsplit_once("\nstack traceback:")
            .map_or(&**message, |(message, _)| message)
            .into(),
        other => other.to_string(),
    }
}

/// Takes off each `chunk:line: ` in front. An error that is raised again gains
/// another, so the last one in the cart is where it began.
fn split_line(mut message: &str) -> (Option<usize>, &str) {
    let mut found = None;
    while let Some((chunk, rest)) = message.split_once(':')
        && [CHUNK, crate::sandbox::API_CHUNK, ""].contains(&chunk)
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
