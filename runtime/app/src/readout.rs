//! F3: the cost of a running game, over its picture.

use std::time::Duration;

use typein_console::{Clock, Run};

use crate::stats::Stats;

/// Long enough to read the figures.
const PERIOD: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Readout {
    stats: Stats,
    /// When the last step was counted, and how many were over by then.
    last: Option<(Duration, u64)>,
    shown_at: Duration,
    pub text: Option<String>,
}

impl Readout {
    /// Call it at each tick, with the run if it is playing.
    pub fn tick(&mut self, run: Option<&mut Run>, clock: Clock) {
        let Some(run) = run else {
            self.last = None;
            return;
        };
        run.lend_clock(clock);
        let (now, steps) = (clock(), run.console().steps());
        match self.last {
            Some((_, counted)) if counted == steps => return,
            Some((then, _)) => self.stats.count(run.console(), now - then),
            None => self.shown_at = now,
        }
        self.last = Some((now, steps));
        if now - self.shown_at >= PERIOD {
            self.text = Some(std::mem::take(&mut self.stats).table(2));
            self.shown_at = now;
        }
    }
}
