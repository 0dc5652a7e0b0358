//! Turns Lua's messages into ones that teach.
//!
//! Luau names a line, but no column and no variable, so those are worked out from the cart's
//! tokens and from the globals as it left them. A wrong hint is worse than none: where the
//! evidence is thin, the message stays as Luau gave it.

mod blocks;
mod callbacks;
mod characters;
mod failure;
pub(crate) mod names;
mod openers;
mod operands;
mod running;
mod scopes;
mod slips;
mod spellings;
mod start;
mod syntax;

pub(crate) use callbacks::{Strictness, misspelt_callback};
pub use running::explain;
pub use start::start;
pub use syntax::check_syntax;
