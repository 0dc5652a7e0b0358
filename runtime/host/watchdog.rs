//! Keeps the time for the limit on a cart's step.

use std::thread;
use std::time::Duration;

use typein_console::Alarm;

const BEAT: Duration = Duration::from_millis(100);

/// An alarm that is kept going until the program ends. It counts beats and reads no clock, so
/// time that the computer spends asleep is not held against a cart.
pub fn start() -> Alarm {
    let alarm = Alarm::default();
    let watched = alarm.clone();
    thread::spawn(move || {
        loop {
            thread::sleep(BEAT);
            watched.pass(BEAT);
        }
    });
    alarm
}
