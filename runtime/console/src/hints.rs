//! Turns Lua's messages into ones that teach.

use mlua::Table;
use typein_cart::Problem;

/// Adds a hint to a syntax or run-time error. `globals` are the cart's, as it left them.
pub fn explain(problem: &mut Problem, _source: &str, _globals: &Table) {
    if let Some(entry) = problem
        .message
        .split_once(": ")
        .and_then(|(name, _)| crate::api::find(name))
    {
        problem.hint.get_or_insert_with(|| entry.signature());
    }
}
