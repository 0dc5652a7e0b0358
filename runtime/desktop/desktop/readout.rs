//! F3: the cost of a running game, over its picture.

use std::time::Duration;

use typein_machine::Event;
use typein_shell::Shell;

use crate::stats::{self, Stats};

/// Long enough to read the figures.
const PERIOD: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Readout {
    is_on: bool,
    stats: Stats,
    /// When the last step was counted, and how many were over by then.
    last: Option<(Duration, u64)>,
    shown_at: Duration,
}

impl Readout {
    pub fn event(&mut self, event: Event, shell: &mut Shell) {
        if matches!(event, Event::Key { key, down: true } if key.name() == "f3") {
            *self = Self {
                is_on: !self.is_on,
                ..Self::default()
            };
            shell.readout = None;
        }
    }

    pub fn tick(&mut self, shell: &mut Shell) {
        let is_wanted = self.is_on && shell.is_playing();
        let Some(run) = shell.run_mut().filter(|_| is_wanted) else {
            self.last = None;
            return;
        };
        run.lend_clock(stats::clock);
        let (now, steps) = (stats::clock(), run.console().steps());
        match self.last {
            Some((_, counted)) if counted == steps => return,
            Some((then, _)) => self.stats.count(run.console(), now - then),
            None => self.shown_at = now,
        }
        self.last = Some((now, steps));
        if now - self.shown_at >= PERIOD {
            shell.readout = Some(std::mem::take(&mut self.stats).table(2));
            self.shown_at = now;
        }
    }
}
