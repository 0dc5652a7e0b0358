//! Keeps the time for a cart's step: its limit, and its cost.

use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use typein_console::Alarm;

use crate::report;

const BEAT: Duration = Duration::from_millis(100);
/// In case a cart finds some one operation of Luau's that goes on and on.
const LAST_RESORT: Duration = Duration::from_secs(20);

/// The clock that consoles are lent.
pub fn clock() -> Duration {
    static ZERO: LazyLock<Instant> = LazyLock::new(Instant::now);
    ZERO.elapsed()
}

/// An alarm that is kept going until the program ends.
pub fn start() -> Alarm {
    kept_going(|| true)
}

/// Lends `work` an alarm, whose thread ends afterwards.
pub fn during<T>(work: impl FnOnce(&Alarm) -> T) -> T {
    let lease = Arc::new(());
    let lent = Arc::downgrade(&lease);
    work(&kept_going(move || lent.strong_count() > 0))
}

/// It counts beats and reads no clock, so time that the computer spends asleep is not held against
/// a cart.
fn kept_going(is_wanted: impl Fn() -> bool + Send + 'static) -> Alarm {
    let alarm = Alarm::default();
    let watched = alarm.clone();
    thread::spawn(move || {
        while is_wanted() {
            thread::sleep(BEAT);
            watched.pass(BEAT);
            if watched.spent() >= LAST_RESORT {
                report::notice(
                    "The cart's step took too long and cannot be stopped, so Typein ends",
                );
                std::process::exit(1);
            }
        }
    });
    alarm
}
