//! When to wake: just after each refresh of the display, as a browser wakes a page.
//!
//! Windows, Wayland and X11 each say when a refresh was. On macOS only the rate is known. All times
//! are in seconds, from any zero.

use std::time::Duration;

use typein_shell::Pacer;

/// After a refresh, so that a picture is surely too late for that one, and early for the next.
const DELAY: f64 = 0.001;
/// More than a display's clock is ever out by. Pictures that came faster than it takes them would
/// queue up, and each would show later than the last.
const SLOWER: f64 = 1.0001;
/// Waking this late, it has been held up by the system, as while Windows drags a window.
const AWAY: f64 = 0.1;

pub struct Rhythm {
    pacer: Pacer,
    /// From one refresh to the next: as the display's mode has it, and as it is taken to be.
    stated: f64,
    period: f64,
    /// The time of some one refresh.
    beat: f64,
    /// The last refresh that was run for.
    served: f64,
    /// Time up to here has gone on the game itself, and is caught up on.
    busy_until: f64,
}

impl Default for Rhythm {
    fn default() -> Self {
        let period = 1.0 / 60.0;
        Self {
            pacer: Pacer::default(),
            stated: period,
            period,
            beat: 0.0,
            served: -period,
            busy_until: 0.0,
        }
    }
}

impl Rhythm {
    /// Takes the rate of the display that the window is on, unless that is nonsense.
    pub fn set_rate(&mut self, millihertz: u32) {
        let stated = 1000.0 / f64::from(millihertz);
        if (20_000..=1_000_000).contains(&millihertz) && stated != self.stated {
            (self.stated, self.period, self.beat) = (stated, stated * SLOWER, self.served);
        }
    }

    /// The display refreshed at `time`.
    pub fn hear(&mut self, time: f64) {
        self.beat = time;
    }

    /// Like [`Self::hear`], with the exact period. One that is far out is another display's.
    #[cfg_attr(not(any(windows, test)), expect(dead_code))]
    pub fn hear_exactly(&mut self, time: f64, period: f64) {
        if (period / self.stated - 1.0).abs() < 0.02 {
            (self.beat, self.period) = (time, period);
        }
    }

    /// Runs the ticks that are due, if there has been a refresh since it last did.
    pub fn run(&mut self, clock: impl Fn() -> Duration, tick: impl FnMut(u32)) {
        let (now, due) = (clock().as_secs_f64(), self.next());
        if now < due {
            return;
        }
        let refresh = due - DELAY + ((now - due) / self.period).floor() * self.period;
        let time = Duration::from_secs_f64(refresh.max(0.0));
        if now > due.max(self.busy_until) + AWAY {
            self.pacer.skip(time);
        }
        self.served = refresh;
        self.pacer.run(time, &clock, tick);
        self.work_until(clock());
    }

    pub fn work_until(&mut self, now: Duration) {
        self.busy_until = now.as_secs_f64();
    }

    /// Drops the ticks that are due, after time that was not play.
    pub fn skip(&mut self, now: Duration) {
        self.pacer.skip(now);
    }

    /// When to call [`Self::run`].
    pub fn next(&self) -> f64 {
        let beats = ((self.served - self.beat) / self.period).round() + 1.0;
        self.beat + beats * self.period + DELAY
    }
}

#[cfg(test)]
mod tests;
