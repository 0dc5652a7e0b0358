//! The raw binding to Luau, and all of Typein's `unsafe`. mlua's safe functions
//! cost more than a pixel or a sprite does, so API calls come through here.
//!
//! Luau raises errors as C++ exceptions. They pass through Rust frames by the
//! `C-unwind` ABI, and destructors run on the way.
#![allow(unsafe_code)]

mod call;
mod callers;
mod entrance;
mod interrupts;
mod layout;

pub use call::{Argument, Call};
pub use callers::{Caller, callers};
pub use entrance::{Entrance, Native, StateHandle, check_layout};
pub use interrupts::{make_stoppable, poll_until_interrupted, set_upvalue};
