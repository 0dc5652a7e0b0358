//! Fixed ticks from the refreshes of a display, whose times the host gives.

use std::time::Duration;

use typein_machine::MAX_FPS;

/// How far behind the game may fall and still catch up: half a second. Time beyond it is dropped.
const MOST_BEHIND: u64 = 30;
/// Catching up stops after this long, so that a cart too slow to do it still shows and can be left.
const PATIENCE: Duration = Duration::from_millis(100);
const TICK: Duration = Duration::from_nanos(1_000_000_000 / MAX_FPS as u64);
/// More than a display's timestamps jitter by.
const SLACK: Duration = Duration::from_millis(4);

/// Ticks are counted from the clock's zero, so no remainder is ever dropped.
#[derive(Default)]
pub struct Pacer {
    done: u64,
    /// When the display last refreshed, and when it last did so with a tick.
    refreshed: Option<(Duration, Duration)>,
}

impl Pacer {
    /// Runs the ticks that are due at the display's refresh at `time`, telling each how many more
    /// will follow at once.
    ///
    /// A tick that is due close to a refresh would fall now on one side of it and now on the other.
    /// So ticks keep the display's beat for as long as that leaves them within `SLACK` of their time.
    pub fn run(&mut self, time: Duration, clock: impl Fn() -> Duration, mut tick: impl FnMut(u32)) {
        let (last, ticked) = self.refreshed.unwrap_or((time, time));
        let half_a_refresh = time.saturating_sub(last).min(TICK) / 2;
        let on_the_beat = self.done + due_by(time.saturating_sub(ticked) + half_a_refresh) - 1;
        let due = on_the_beat.clamp(due_by(time.saturating_sub(SLACK)), due_by(time + SLACK));
        self.refreshed = Some((time, if due > self.done { time } else { ticked }));
        let start = clock();
        self.done = self.done.max(due.saturating_sub(MOST_BEHIND));
        while self.done < due {
            self.done += 1;
            let behind = if clock() - start < PATIENCE {
                due - self.done
            } else {
                0
            };
            tick(behind as u32);
            if behind == 0 {
                break;
            }
        }
    }

    /// Drops all but the latest of the ticks that are due, after time that was not play.
    pub fn skip(&mut self, now: Duration) {
        self.done = self.done.max(due_by(now) - 1);
        self.refreshed = None;
    }
}

fn due_by(time: Duration) -> u64 {
    (time.as_nanos() * u128::from(MAX_FPS) / 1_000_000_000) as u64 + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ticks at each refresh of 35 seconds, whose times are off by up to half a millisecond.
    fn ticks_at(hertz: f64, phase: f64) -> Vec<u32> {
        let mut pacer = Pacer::default();
        let refreshes = (0..(35.0 * hertz) as u32).map(|number| {
            let jitter = f64::from(number.wrapping_mul(2_654_435_761) >> 22) / 1024e3;
            let time = Duration::from_secs_f64((f64::from(number) + phase) / hertz + jitter);
            let mut ticks = 0;
            pacer.run(time, Duration::default, |_| ticks += 1);
            ticks
        });
        refreshes.collect()
    }

    /// For how many refreshes each picture stays, once the first few are past.
    fn stays(ticks: &[u32]) -> Vec<usize> {
        let runs = ticks.split_inclusive(|&count| count > 0).map(<[u32]>::len);
        let runs: Vec<_> = runs.skip(3).collect();
        runs[..runs.len() - 1].into()
    }

    #[test]
    fn pictures_last_evenly_and_keep_time_on_any_display() {
        for phase in [0.0, 0.25, 0.5, 0.75, 0.97] {
            for hertz in [30.0, 59.94, 60.0, 75.0, 119.88, 120.0, 144.0, 240.0] {
                let ticks = ticks_at(hertz, phase);
                let total: u32 = ticks.iter().sum();
                assert!(total.abs_diff(35 * 60) <= 2, "{total} at {hertz} Hz");
                let each: f64 = hertz / 60.0;
                let even = (each.floor() as usize).max(1)..=each.ceil() as usize;
                let is_even = stays(&ticks).iter().all(|stay| even.contains(stay));
                assert!(is_even, "at {hertz} Hz, {phase} of a refresh late");
            }
            assert!(ticks_at(30.0, phase)[2..].iter().all(|&count| count == 2));
            let doubles = ticks_at(59.94, phase)[2..]
                .iter()
                .filter(|&&count| count != 1)
                .count();
            assert!(doubles <= 3, "{doubles} at 59.94 Hz");
        }
    }
}
