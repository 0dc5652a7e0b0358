//! What a declaration says of one name, and the error messages that are made from it.

use super::types::{Constant, Refusal};
use crate::api_error::{self, ApiError, FailedCall, WrongType};
use crate::state::State;
use typein_luau::{Argument, Call, Entrance};

/// Related functions, as the reference lists them.
#[derive(Debug)]
pub struct Group {
    pub title: &'static str,
    pub(super) intro: &'static str,
    pub entries: &'static [Entry],
}

/// One name that a cart can use, or define.
#[derive(Debug)]
pub struct Entry {
    /// Such as `spr` or `ai.path`.
    pub name: &'static str,
    pub params: &'static [Parameter],
    /// The Lua type of each result; for a value, its own type.
    pub results: &'static [&'static str],
    pub(super) doc: &'static str,
    /// A whole cart.
    pub example: &'static str,
    pub(crate) body: Body,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    /// A Lua type, `any`, or `...` for all the remaining arguments.
    pub kind: &'static str,
    pub optional: bool,
    /// As Lua spells it.
    pub default: Option<&'static str>,
}

#[derive(Debug)]
pub(crate) enum Body {
    Native(Entrance<State>),
    /// The statements of a function, for work on tables, where Lua is quicker.
    Lua(&'static str),
    /// Another name for a standard function.
    Alias(&'static str),
    Value(Constant),
    /// The cart defines it.
    Callback,
}

impl Group {
    pub fn intro(&self) -> &'static str {
        self.intro.trim_start()
    }
}

impl Entry {
    /// The standard function that this is another name for: `math.floor`, for `flr`.
    pub fn alias_of(&self) -> Option<&'static str> {
        match self.body {
            Body::Alias(standard) => Some(standard),
            _ => None,
        }
    }

    pub fn doc(&self) -> &'static str {
        self.doc.trim_start()
    }

    pub fn is_function(&self) -> bool {
        !matches!(self.body, Body::Value(_))
    }

    /// Whether the cart defines it, for the console to call.
    pub fn is_callback(&self) -> bool {
        matches!(self.body, Body::Callback)
    }

    /// Such as `spr(n, x, y, [w=1], [h=1])`.
    pub fn signature(&self) -> String {
        if !self.is_function() {
            return self.name.into();
        }
        let shown = self.params.iter().map(|param| match param.default {
            _ if param.kind == "..." => "...".into(),
            Some(default) if default != "false" => format!("[{}={default}]", param.name),
            _ if param.optional => format!("[{}]", param.name),
            _ => param.name.into(),
        });
        format!(
            "{}({})",
            self.name,
            shown.collect::<Vec<String>>().join(", ")
        )
    }

    /// The message for an argument that was not taken.
    #[cold]
    pub(super) fn refusal(&self, argument: Argument<'_>, refusal: Refusal) -> String {
        let Argument { call, index } = argument;
        match refusal {
            Refusal::Because(reason) => {
                self.message(call, &format!("{} {reason}", self.argument(index)), None)
            }
            _ => self.wrong_type(call, index, self.params[index].kind, argument.type_name()),
        }
    }

    /// The message for a call that failed once its arguments were taken.
    #[cold]
    pub(super) fn failure(&self, call: Call<'_>, error: ApiError) -> String {
        match error {
            ApiError::Message(text) => self.message(call, &text, None),
            ApiError::Missing(index) => {
                self.wrong_type(call, index, self.params[index].kind, "nil")
            }
        }
    }

    pub(super) fn wrong_type(
        &self,
        call: Call<'_>,
        index: usize,
        wanted: &str,
        found: &'static str,
    ) -> String {
        let text = format!(
            "{} must be a {wanted}, but is {found}",
            self.argument(index)
        );
        self.message(call, &text, Some(WrongType { index, found }))
    }

    fn argument(&self, index: usize) -> String {
        format!("argument {} ({})", index + 1, self.params[index].name)
    }

    /// Every message is made here, so that the facts behind each are kept.
    fn message(&self, call: Call<'_>, text: &str, wrong_type: Option<WrongType>) -> String {
        let function = self.name;
        let message = format!("{function}: {text}");
        api_error::remember(
            call.lua(),
            &message,
            FailedCall {
                function,
                wrong_type,
            },
        );
        message
    }
}
