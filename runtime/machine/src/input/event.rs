//! What devices report, in the same terms on every host.

use super::{Button, Key};
use crate::Point;

/// One key press gives up to three events, in this order: `Key`, `Stroke`, `Text`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A physical key went down or came up. It does not repeat.
    Key {
        key: Key,
        down: bool,
    },
    /// A key as a command. It repeats while held.
    Stroke(Stroke),
    /// A printable character in the player's layout. It repeats while held.
    Text(char),
    /// The pointer moved to this pixel of the canvas that is showing, or beyond it.
    Pointer(Point),
    Mouse {
        button: MouseButton,
        down: bool,
    },
    /// Notches; away from the player is positive.
    Wheel(i32),
    Pad {
        player: usize,
        button: Button,
        down: bool,
    },
    /// Start was pressed on any pad.
    Start,
    /// No more releases will come for whatever is held.
    FocusLost,
}

impl Event {
    /// Whether it sets something off, as a release or a move does not.
    pub fn is_press(self) -> bool {
        match self {
            Self::Key { down, .. } | Self::Mouse { down, .. } | Self::Pad { down, .. } => down,
            Self::Stroke(_) | Self::Text(_) | Self::Start => true,
            Self::Pointer(_) | Self::Wheel(_) | Self::FocusLost => false,
        }
    }
}

/// A key with its modifiers. Letters are those of the player's layout, so that Ctrl+Z is where
/// the Z is. AltGr is no modifier, and on macOS `ctrl` is Command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub key: Key,
    pub ctrl: bool,
    pub shift: bool,
    pub alt: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left,
    Right,
    Middle,
}
