//! The files that a cart travels in, and the GIFs that show it off.

mod film;
mod format;
pub mod png;
pub mod program;
mod wrapping;

pub use film::{Film, MAX_GIF_RATE};
pub use format::Format;
pub use wrapping::{ensure_takes_text, is_wrapped, unwrapped};
