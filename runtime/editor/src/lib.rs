//! Typein's editors: code, sprites, map, effects and tunes, all working on one cart's text.
//!
//! An [`Editor`] takes events and ticks, gives a picture, and asks its host for the rest through
//! [`Request`]s. It imports `typein-machine`, `typein-cart` and `typein-console`, and touches no
//! file, clock or device.

mod action;
mod code;
mod commands;
mod document;
mod editor;
mod map;
mod overlay;
mod paint;
mod pane;
mod request;
mod sound;
mod sprites;
mod ui;
mod workspace;

pub use editor::Editor;
pub use request::Request;

/// The width of the editors' picture: three of the machine's screens.
pub const WIDTH: usize = 3 * typein_machine::WIDTH;
/// The height of the editors' picture.
pub const HEIGHT: usize = 3 * typein_machine::HEIGHT;
/// How many times a second the host calls [`Editor::tick`].
pub const TICKS_A_SECOND: u32 = typein_machine::MAX_FPS;
