//! What is remembered of the mouse from one event to the next.

use typein_machine::{MouseButton, Point};

use crate::ui::Hotspot;

/// The most ticks between the presses of a double click.
const DOUBLE_CLICK: u64 = 24;

#[derive(Default)]
pub(super) struct Mouse {
    /// The button that is down, and the slider that it holds, if it is not the editor's.
    pub hold: Option<(MouseButton, Option<Hotspot>)>,
    /// Where and when the last press was, and the how-manyeth in a row.
    last_press: (Point, u64, u8),
    /// The tick at which the pointer came onto its control; `None` once its tip is not wanted.
    pub resting_since: Option<u64>,
}

impl Mouse {
    pub fn holds_slider(&self) -> bool {
        matches!(self.hold, Some((_, Some(_))))
    }

    /// Notes a press at the tick `now`, and gives 2 if it makes a double click, or 3 a triple.
    pub fn count_press(&mut self, pointer: Point, now: u64) -> u8 {
        let (at, when, count) = self.last_press;
        let again = now - when <= DOUBLE_CLICK
            && (at.x - pointer.x).abs().max((at.y - pointer.y).abs()) <= 2;
        let clicks = if again { count % 3 + 1 } else { 1 };
        self.last_press = (pointer, now, clicks);
        clicks
    }
}
