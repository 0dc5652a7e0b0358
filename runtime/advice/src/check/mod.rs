//! The mistakes that can be found without running a cart: all of them for `typein check`, and the
//! sure ones for the editor.

mod cart;
mod data;
mod globals;
mod typing;

pub use cart::{Findings, MOST_PROBLEMS, check};
pub use typing::while_typing;
