//! A console at one moment between steps.

use typein_machine::{Canvas, Palette, Veil};

use crate::fault::Fault;
use crate::state::State;

/// From [`Console::snapshot`](crate::Console::snapshot). It can be restored any number of times, and
/// in any order with others, but only into the console that it came from.
pub struct Snapshot {
    pub(crate) vm: typein_luau::Snapshot,
    pub(crate) state: State,
    pub(crate) progress: Progress,
}

/// How far a run has come: all that a step changes, beside Lua and the [`State`].
#[derive(Clone)]
pub struct Progress {
    pub phase: Phase,
    pub fault: Option<Fault>,
    /// The picture as the last step left it.
    pub canvas: Canvas,
    pub palette: Palette,
    pub veil: Option<Veil>,
}

/// The part of the cart that the flow thread is in, or is about to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Text,
    Init,
    Update,
    Draw,
}
