//! What the players would call their buttons. A cart may show that, so it is input.

use std::sync::Arc;

use super::Button;

type Row<Text> = [Text; Button::ALL.len()];

const PAD: Row<&str> = ["←", "→", "↑", "↓", "A", "B"];
/// The usual keys, on a US keyboard.
const USUAL: [Row<&str>; Labels::KEYBOARDS] = [
    ["←", "→", "↑", "↓", "Z", "X"],
    ["A", "D", "W", "S", "F", "G"],
];

/// `None` for the usual ones, so that most steps carry nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels(Option<Arc<[Row<String>; Self::KEYBOARDS]>>);

impl Labels {
    /// How many players share the keyboard. The others have pads.
    pub const KEYBOARDS: usize = 2;

    pub fn new(rows: [Row<String>; Self::KEYBOARDS]) -> Self {
        Self((rows != USUAL).then(|| Arc::new(rows)))
    }

    pub fn on_pad(button: Button) -> &'static str {
        PAD[button as usize]
    }

    pub fn get(&self, player: usize, button: Button) -> &str {
        match &self.0 {
            _ if player >= Self::KEYBOARDS => Self::on_pad(button),
            Some(rows) => &rows[player][button as usize],
            None => USUAL[player][button as usize],
        }
    }

    pub fn rows(&self) -> [Row<&str>; Self::KEYBOARDS] {
        std::array::from_fn(|player| Button::ALL.map(|button| self.get(player, button)))
    }
}
