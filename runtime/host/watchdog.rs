//! Keeps the time for the limit on a cart's step.

use std::thread;
use std::time::Duration;

use typein_console::Alarm;

use crate::report;

const BEAT: Duration = Duration::from_millis(100);
/// Luau stops only at a call or a loop, and a cart can be built to work for hours without either.
const LAST_RESORT: Duration = Duration::from_secs(20);

/// An alarm that is kept going until the program ends. It counts beats and reads no clock, so
/// time that the computer spends asleep is not held against a cart.
pub fn start() -> Alarm {
    let alarm = Alarm::default();
    let watched = alarm.clone();
    thread::spawn(move || {
        loop {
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
