//! The errors of the API's functions.
//!
//! A cart that catches one gets a string, as from Luau's own functions. So the facts behind the
//! latest are kept beside the VM, for the fault that it may turn into.

use std::cell::Cell;

use mlua::Lua;

/// In characters. A cart can raise a string of any length.
const LONGEST_MESSAGE: usize = 400;

/// Why an API function failed. It is raised with the function's name in front.
#[derive(Debug)]
pub enum ApiError {
    Message(String),
    /// This argument, counted from 0, is optional by itself, but the others that are given need it.
    Missing(usize),
}

impl From<String> for ApiError {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl From<&str> for ApiError {
    fn from(message: &str) -> Self {
        Self::Message(message.into())
    }
}

impl From<mlua::Error> for ApiError {
    fn from(error: mlua::Error) -> Self {
        Self::Message(bare_message(&error))
    }
}

/// A call of the API that raised an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FailedCall {
    /// As [`Entry::name`](crate::api::Entry::name) has it.
    pub function: &'static str,
    pub wrong_type: Option<WrongType>,
}

/// An argument of a type that its function does not take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongType {
    /// Counted from 0.
    pub index: usize,
    /// As Lua's `type` has it.
    pub found: &'static str,
}

#[derive(Default)]
struct Latest(Cell<Option<(String, FailedCall)>>);

/// Gives a new VM its place for the latest error.
pub fn prepare(lua: &Lua) {
    lua.set_app_data(Latest::default());
}

/// Keeps the facts behind a message that is about to be raised.
pub fn remember(lua: &Lua, message: &str, call: FailedCall) {
    if let Some(latest) = lua.app_data_ref::<Latest>() {
        latest.0.set(Some((shortened(message), call)));
    }
}

/// The call that raised the [`shortened`] message which has stopped a cart. The cart may have
/// caught the latest error and then failed in another way, so the two must agree.
pub fn behind(lua: &Lua, message: &str) -> Option<FailedCall> {
    let (raised, call) = lua.app_data_ref::<Latest>()?.0.take()?;
    (raised == message).then_some(call)
}

pub fn shortened(message: &str) -> String {
    message.chars().take(LONGEST_MESSAGE).collect()
}

/// What was raised, without what mlua adds around it.
pub fn bare_message(error: &mlua::Error) -> String {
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
