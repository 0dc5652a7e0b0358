//! The Typein machine: screen, drawing, font, palette, input state, synth, and
//! the compositor that upscales a picture and cuts transitions from it.
//!
//! It imports no other Typein crate, and touches no file, clock or device.

mod canvas;
mod color;
mod compose;
mod draw;
mod font;
mod geometry;
mod input;
mod map;
mod sheet;
pub mod sound;
mod transition;

pub use canvas::Canvas;
pub use color::{Color, Palette, Rgb};
pub use compose::View;
pub use draw::{Flip, Pattern, Screen};
pub use font::{Font, Glyph};
pub use geometry::{Point, Px, Rect, floor};
pub use input::{
    Button, Buttons, Event, Input, Key, Keys, Labels, Mouse, MouseButton, PLAYERS, Press, Stroke,
};
pub use map::Map;
pub use sheet::Sheet;
pub use transition::{Transition, Veil, Wipe};

/// The screen's width in pixels.
pub const WIDTH: usize = 160;
/// The screen's height in pixels.
pub const HEIGHT: usize = 104;
/// Steps a second, unless a cart asks for fewer.
pub const MAX_FPS: u32 = 60;
