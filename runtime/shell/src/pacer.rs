//! Fixed ticks from a monotonic clock, which the host reads.

use std::time::Duration;

use typein_machine::MAX_FPS;

/// How far behind the game may fall and still catch up: half a second. Time beyond it is dropped.
const MOST_BEHIND: u64 = 30;
/// Catching up stops after this long, so that a cart too slow to do it still shows and can be left.
const PATIENCE: Duration = Duration::from_millis(100);

/// Ticks are counted from the clock's zero, so no remainder is ever dropped.
#[derive(Default)]
pub struct Pacer {
    done: u64,
}

impl Pacer {
    /// Runs the ticks that are due, telling each how many more will follow at once.
    pub fn run(&mut self, clock: impl Fn() -> Duration, mut tick: impl FnMut(u32)) {
        let start = clock();
        let due = due_by(start);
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
    }

    /// When the next tick is due.
    pub fn next(&self) -> Duration {
        let nanoseconds = (u128::from(self.done) * 1_000_000_000).div_ceil(MAX_FPS.into());
        Duration::from_nanos(nanoseconds as u64)
    }
}

fn due_by(time: Duration) -> u64 {
    (time.as_nanos() * u128::from(MAX_FPS) / 1_000_000_000) as u64 + 1
}
