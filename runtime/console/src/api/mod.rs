//! Everything that a cart can call, a group to a file.

#[macro_use]
mod declare;
mod catalog;
mod entry;
pub(crate) mod in_lua;
mod types;

mod ai;
mod ai_board;
mod ai_fields;
mod ai_grid;
mod drawing_state;
mod helpers;
mod input;
mod program;
pub mod reference;
mod shapes;
mod sound;
mod sprites;
mod system;
mod text;

pub(crate) use ai_fields::number;
pub use catalog::{GROUPS, STANDARD_NAMES, entries, find, global_names};
pub(crate) use entry::Body;
pub use entry::{Entry, Group, Parameter};
