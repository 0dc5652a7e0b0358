//! Turns Lua's messages into ones that teach.
//!
//! Luau names a line, but no column and no variable, so those are worked out from the cart's
//! tokens and from the globals as it left them. A wrong hint is worse than none: where the
//! evidence is thin, the message stays as Luau gave it.

mod blocks;
mod characters;
mod misuse;
mod openers;
mod operands;
mod running;
mod scene;
mod slips;
mod spellings;
mod start;
mod syntax;

pub use characters::character_name;
pub use running::explain;
pub use start::start;
pub use syntax::check_syntax;
