//! What a step costs, by a clock that the host lends.

use std::time::Duration;

/// A monotonic clock.
pub type Clock = fn() -> Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// All of the step but `_draw`.
    pub update: Duration,
    pub draw: Duration,
}

/// Until it has a clock, everything costs nothing.
#[derive(Default)]
pub(crate) struct Meter {
    pub clock: Option<Clock>,
    pub cost: Cost,
    started: Duration,
    draw_started: Option<Duration>,
}

impl Meter {
    pub fn begin_step(&mut self) {
        (self.started, self.draw_started) = (self.now(), None);
    }

    pub fn begin_draw(&mut self) {
        self.draw_started = Some(self.now());
    }

    pub fn end_step(&mut self) {
        let now = self.now();
        let turn = self.draw_started.unwrap_or(now);
        self.cost = Cost {
            update: turn - self.started,
            draw: now - turn,
        };
    }

    fn now(&self) -> Duration {
        self.clock.map_or(Duration::ZERO, |clock| clock())
    }
}
