//! Every name that a cart starts with.

use super::entry::{Entry, Group};
use super::{ai, drawing_state, helpers, input, program, shapes, sound, sprites, system, text};

pub static GROUPS: &[Group] = &[
    program::GROUP,
    shapes::GROUP,
    sprites::GROUP,
    text::GROUP,
    drawing_state::GROUP,
    input::GROUP,
    sound::GROUP,
    helpers::GROUP,
    system::GROUP,
    ai::GROUP,
];

/// The parts of Luau's standard library that a cart may use. None of them
/// reaches outside the cart's own Lua.
pub const STANDARD_NAMES: &[&str] = &[
    "_G",
    "_VERSION",
    "assert",
    "bit32",
    "buffer",
    "collectgarbage",
    "coroutine",
    "error",
    "getmetatable",
    "ipairs",
    "math",
    "next",
    "pairs",
    "pcall",
    "rawequal",
    "rawget",
    "rawlen",
    "rawset",
    "select",
    "setmetatable",
    "string",
    "table",
    "tonumber",
    "tostring",
    "type",
    "typeof",
    "unpack",
    "utf8",
    "vector",
    "xpcall",
];

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    GROUPS.iter().flat_map(|group| group.entries)
}

pub fn find(name: &str) -> Option<&'static Entry> {
    entries().find(|entry| entry.name == name)
}

/// Every global that a cart starts with. A table of functions, such as `ai`,
/// comes once for each of them.
pub fn global_names() -> impl Iterator<Item = &'static str> {
    let declared = entries().filter(|entry| !entry.is_callback());
    let declared = declared.map(|entry| {
        entry
            .name
            .split_once('.')
            .map_or(entry.name, |(table, _)| table)
    });
    declared.chain(STANDARD_NAMES.iter().copied())
}
