//! Input as a cart reads it: this step's, and enough of the past to tell a press from a hold.

use typein_machine::{Button, Input, PLAYERS};

/// How many steps of asking only about player 0 make a game one for one player again.
const SHARED_FOR: u32 = 30;

#[derive(Clone, Default)]
pub struct Controls {
    pub now: Input,
    pub before: Input,
    held_for: [[u32; Button::ALL.len()]; PLAYERS],
    /// The players asked about in this step, a bit each.
    asked: u8,
    shared_for: u32,
}

impl Controls {
    pub fn begin_step(&mut self, input: &Input) {
        self.before = std::mem::replace(&mut self.now, input.clone());
        for (steps, pad) in self.held_for.iter_mut().zip(input.pads) {
            for (steps, button) in steps.iter_mut().zip(Button::ALL) {
                *steps = if pad.has(button) {
                    steps.saturating_add(1)
                } else {
                    0
                };
            }
        }
    }

    pub fn end_step(&mut self) {
        match std::mem::take(&mut self.asked) {
            0 => {}
            1 => self.shared_for = self.shared_for.saturating_sub(1),
            _ => self.shared_for = SHARED_FOR,
        }
    }

    /// For how many steps, this one included, a button has been held.
    #[inline]
    pub fn held_for(&mut self, button: Button, player: usize) -> u32 {
        self.asked |= 1 << player;
        self.held_for[player][button as usize]
    }

    /// Whether the cart has lately asked about any player but the first.
    pub fn is_shared(&self) -> bool {
        self.shared_for > 0
    }
}
