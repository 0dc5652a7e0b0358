//! The timing loop, on a made-up clock.

use std::cell::Cell;
use std::time::Duration;

use typein_shell::Pacer;

use crate::host::Host;

/// Runs a cart for `seconds` on a display that comes back `hertz` times a second. Gives the counts
/// of updates and draws.
fn steps(fps: u32, hertz: f64, seconds: f64) -> (usize, usize) {
    let cart = format!(
        "--[[#cart 1\nfps {fps}\n]] function _update() log('u') end function _draw() log('d') end"
    );
    let (mut host, mut pacer) = (Host::playing(&cart), Pacer::default());
    let wakings = (0..)
        .map(|frame| f64::from(frame) / hertz)
        .take_while(|time| *time < seconds);
    for time in wakings.chain([seconds - 0.008]) {
        pacer.run(
            Duration::from_secs_f64(time + 1e-7),
            Duration::default,
            |behind| host.app.tick(behind),
        );
    }
    let log = host.wait(0);
    (log.matches('u').count(), log.matches('d').count())
}

#[test]
fn the_game_goes_at_one_speed_on_any_display() {
    for hertz in [30.0, 59.94, 60.0, 75.0, 120.0, 144.0] {
        for fps in [1, 24, 30, 60] {
            assert_eq!(
                steps(fps, hertz, 20.0).0,
                20 * fps as usize,
                "{fps} fps at {hertz} Hz"
            );
        }
    }
}

#[test]
fn missed_updates_run_without_drawing() {
    assert_eq!(steps(60, 10.0, 10.0), (600, 101));
    // A slower cart is drawn even when its step is not the last tick of a batch.
    assert_eq!(steps(30, 30.0, 10.0), (300, 300));
    assert_eq!(steps(20, 30.0, 10.0), (200, 200));
}

#[test]
fn catching_up_is_capped() {
    let (mut pacer, mut ticks) = (Pacer::default(), 0);
    for _ in 0..2 {
        pacer.run(Duration::from_secs(3600), Duration::default, |_| ticks += 1);
    }
    assert_eq!(ticks, 30);
}

#[test]
fn a_cart_too_slow_to_catch_up_is_still_shown() {
    let (mut pacer, now, mut ticks) = (
        Pacer::default(),
        Cell::new(Duration::from_secs(1)),
        Vec::new(),
    );
    pacer.run(
        now.get(),
        || now.get(),
        |behind| {
            now.set(now.get() + Duration::from_secs(1));
            ticks.push(behind);
        },
    );
    assert_eq!(ticks, [29, 0]);
}
