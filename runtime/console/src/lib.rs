//! The Typein console: a cart's Lua in its sandbox, the API, one step, and replays.
//!
//! It imports `typein-machine`, `typein-cart` and `typein-ai`, and is the only
//! user of mlua. It touches no file, clock, thread or device: those are a host's.

mod alarm;
pub mod api;
mod binding;
mod bytecode;
mod console;
mod controls;
mod effort;
mod fault;
pub mod inspect;
mod meter;
mod output;
mod replay;
mod run;
mod sandbox;
mod saved;
mod state;
mod terminal;

pub use alarm::{Alarm, STEP_LIMIT};
pub use console::{Console, Launch};
pub use fault::{Caller, Fault};
pub use meter::{Clock, Cost};
pub use output::Output;
pub use replay::{MAX_REPLAY_BYTES, Moment, Replay};
pub use run::Run;
pub use sandbox::{compile, compile_as_run};
pub use saved::{Changes, Datum, SavedData, SavedDataError};
