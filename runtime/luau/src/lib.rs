//! Typein's Luau: a run gives one result on every machine, can be stopped at any moment, and can be
//! copied and put back.
//!
//! `build/` compiles Luau from its crate, with the edits in `changes/` and the C++ in `typein/`.
//! mlua works on top of that. This crate has nearly all of Typein's `unsafe`, and imports none
//! of the rest.
//!
//! Luau raises errors as C++ exceptions. They pass through Rust frames by the `C-unwind` ABI, and
//! destructors run on the way.

mod brake;
mod call;
mod callers;
mod entrance;
mod heap;
mod host;
mod layout;
mod maths;
mod snapshot;
mod vm;

pub use brake::{Brake, Stop};
pub use call::{Argument, Call};
pub use callers::{CART_CHUNK, Caller, callers};
pub use entrance::{Entrance, Native, StateHandle};
pub use snapshot::Snapshot;
pub use vm::{Engine, Vm, compiler};
