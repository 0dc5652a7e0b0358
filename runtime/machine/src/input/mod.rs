//! What the players are doing during one step. Devices and replays both
//! produce an [`Input`], and a cart sees nothing else.

mod event;
mod key;
mod labels;
mod press;

pub use event::{Event, MouseButton, Stroke};
pub use key::{Key, Keys};
pub use labels::Labels;
pub use press::Press;

use crate::Point;

pub const PLAYERS: usize = 4;

/// A direction or button on a player's pad. Carts know it by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    A,
    B,
}

impl Button {
    pub const ALL: [Self; 6] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::A,
        Self::B,
    ];

    /// As replays and settings spell it.
    pub fn name(self) -> &'static str {
        ["left", "right", "up", "down", "a", "b"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|button| button.name().eq_ignore_ascii_case(name))
    }
}

/// The buttons that one player holds: bit `n` is button `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(pub u8);

impl Buttons {
    pub fn has(self, button: Button) -> bool {
        self.0 >> button as u8 & 1 != 0
    }

    pub fn set(&mut self, button: Button, held: bool) {
        self.0 = self.0 & !(1 << button as u8) | u8::from(held) << button as u8;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mouse {
    /// In screen pixels; it may be off the screen.
    pub at: Point,
    pub left: bool,
    pub right: bool,
    /// Notches turned during this step; away from the player is positive.
    pub wheel: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub pads: [Buttons; PLAYERS],
    pub mouse: Mouse,
    pub keys: Keys,
    /// What was typed during this step, with `\n` for Enter and [`Self::BACKSPACE`].
    pub text: String,
    pub labels: Labels,
}

impl Input {
    pub const BACKSPACE: char = '\u{8}';

    /// The next step's input if nobody does anything: what is held stays held.
    pub fn sustained(&self) -> Self {
        Self {
            pads: self.pads,
            mouse: Mouse {
                wheel: 0,
                ..self.mouse
            },
            keys: self.keys,
            text: String::new(),
            labels: self.labels.clone(),
        }
    }
}
