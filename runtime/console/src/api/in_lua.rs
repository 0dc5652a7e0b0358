//! The functions of the API that are written in Lua.

use std::ffi::c_int;
use std::fmt::Write;

use super::catalog::{entries, find};
use super::entry::{Body, Entry};
use crate::state::State;
use typein_luau::{Call, Entrance, Native, StateHandle};

/// A chunk that takes [`WRONG_TYPE`] and `Vm::all_items`, and returns a table of those functions. It
/// keeps the standard globals, so a cart that uses one of their names cannot upset it.
pub fn chunk() -> String {
    let fields = entries().filter_map(|entry| match entry.body {
        Body::Lua(statements) => Some((entry.name, function(entry, statements))),
        Body::Alias(standard) => Some((entry.name, standard.into())),
        _ => None,
    });
    let fields: String = fields
        .map(|(name, value)| format!("api['{name}'] = {value}\n"))
        .collect();
    format!("local wrong_type, all_items = ...\nlocal api = {{}}\n{fields}return api")
}

/// Lua's text for a function with these statements, after checks of its arguments.
fn function(entry: &Entry, statements: &str) -> String {
    let names: Vec<_> = entry.params.iter().map(|param| param.name).collect();
    let mut text = format!("function({})\n", names.join(", "));
    for (index, param) in entry.params.iter().enumerate() {
        let (name, kind) = (param.name, param.kind);
        if let Some(default) = param.default {
            let _ = writeln!(text, "if {name} == nil then {name} = {default} end");
        }
        if kind != "any" {
            let given = if param.optional {
                format!(" and {name} ~= nil")
            } else {
                String::new()
            };
            let message = format!("wrong_type('{}', {index}, '{kind}', {name})", entry.name);
            let _ = writeln!(
                text,
                "if type({name}) ~= '{kind}'{given} then error({message}, 2) end"
            );
        }
    }
    text + statements + "\nend"
}

/// `wrong_type(function, index, wanted, value)` gives the message for an argument, counted from 0,
/// just as a function in Rust would. No cart can reach it.
pub const WRONG_TYPE: Entrance<State> = Entrance::to::<WrongTypeMessage>();

struct WrongTypeMessage;

impl Native for WrongTypeMessage {
    type State = State;

    fn call<'a>(call: Call<'a>, _: StateHandle<'a, State>) -> Result<c_int, String> {
        let text = |index| str::from_utf8(call.argument(index).string()?).ok();
        let message = || {
            let (index, found) = (call.argument(1).number()?, call.argument(3).type_name());
            Some(find(text(0)?)?.wrong_type(call, index as usize, text(2)?, found))
        };
        call.push_string(message().unwrap_or_default().as_bytes());
        Ok(1)
    }
}
