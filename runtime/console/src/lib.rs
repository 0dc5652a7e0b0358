//! The Typein console: a cart's Lua in its sandbox, the API, one step, and replays.
//!
//! It imports `typein-machine`, `typein-cart`, `typein-ai` and `typein-luau`.
//! It touches no file, clock, thread or device: those are a host's.
//! It knows nothing of hints: `typein-advice` adds them, with the help of [`inspect`].

mod alarm;
pub mod api;
mod api_error;
mod compiler;
mod console;
mod controls;
mod fault;
pub mod inspect;
mod launch;
mod meter;
mod output;
mod replay;
mod run;
mod sandbox;
mod saved;
mod saved_access;
mod snapshot;
mod state;
mod terminal;

pub use alarm::{Alarm, STEP_LIMIT};
pub use api_error::{FailedCall, WrongType};
pub use compiler::{compile, compile_as_run};
pub use console::Console;
pub use fault::Fault;
pub use launch::Launch;
pub use meter::{Clock, Cost};
pub use output::Output;
pub use replay::{MAX_REPLAY_BYTES, Moment, Replay};
pub use run::Run;
pub use saved::{Changes, Datum, SavedData, SavedDataError};
pub use snapshot::Snapshot;
pub use typein_luau::{Caller, Engine};
