//! The rhythm against made-up displays, with late wakings.

use std::cell::Cell;

use super::*;

const SECONDS: f64 = 600.0;
const RATES: [f64; 6] = [59.94, 60.0, 75.0, 120.0, 144.0, 240.0];
const HOSTS: [Told; 4] = [Told::Rate, Told::Sometimes, Told::Callbacks, Told::Exactly];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Told {
    /// As on macOS: a rate, by a clock that is a little out.
    Rate,
    /// As on X11: a refresh every half second, a little late.
    Sometimes,
    /// As on Wayland: each refresh that has shown a picture, a little late.
    Callbacks,
    /// As on Windows: a rate cut to a whole number, and then all of the truth.
    Exactly,
}

/// For each picture: the refresh that shows it, and how long after its making that is. The display
/// takes one from its queue at each refresh, so any that come too fast wait.
fn play(hertz: f64, told: Told) -> (Vec<(u64, f64)>, u32) {
    let (period, first) = (1.0 / hertz, 0.0031);
    let (mut rhythm, mut random) = (Rhythm::default(), fastrand::Rng::with_seed(7));
    rhythm.set_rate(match told {
        Told::Exactly => hertz as u32 * 1000,
        _ => (hertz * 1000.05) as u32,
    });
    let (mut shown, mut ticks, mut now) = (Vec::<(u64, f64)>::new(), 0, 0.0);
    while now < SECONDS {
        now = rhythm.next().max(now) + random.f64() * 0.001;
        let last = first + ((now - first) / period).floor() * period;
        match told {
            Told::Exactly => rhythm.hear_exactly(last, period),
            Told::Sometimes if ticks % 30 == 0 => rhythm.hear(last + random.f64() * 0.0005),
            _ => {}
        }
        let before = ticks;
        rhythm.run(|| Duration::from_secs_f64(now), |_| ticks += 1);
        if ticks > before {
            let made = now + 0.0005;
            let free = shown.last().map_or(0, |&(refresh, _)| refresh + 1);
            let refresh = free.max(((made - first) / period).ceil() as u64);
            let time = first + refresh as f64 * period;
            shown.push((refresh, time - made));
            if told == Told::Callbacks {
                now = time + random.f64() * 0.0005;
                rhythm.hear(now);
            }
        }
    }
    (shown.split_off(10), ticks)
}

#[test]
fn the_game_keeps_time_and_lag_does_not_creep() {
    for told in HOSTS {
        for hertz in RATES {
            let (shown, ticks) = play(hertz, told);
            assert!(
                ticks.abs_diff(60 * SECONDS as u32) <= 3,
                "{ticks} ticks at {hertz} Hz, {told:?}"
            );
            let lag = shown.iter().map(|&(_, lag)| lag).fold(0.0, f64::max);
            assert!(
                lag < 1.0 / hertz + 0.002,
                "a lag of {lag} at {hertz} Hz, {told:?}"
            );
        }
    }
}

#[test]
fn pictures_last_evenly() {
    for told in HOSTS {
        for hertz in RATES {
            let (shown, each) = (play(hertz, told).0, hertz / 60.0);
            let even = (each.floor() as u64).max(1)..=each.ceil() as u64;
            let odd = shown
                .windows(2)
                .filter(|two| !even.contains(&(two[1].0 - two[0].0)));
            // Untold, it drifts across a refresh now and then, and late wakings then show.
            let allowed = if told == Told::Rate { 0.1 } else { 0.0 };
            let part = odd.count() as f64 / shown.len() as f64;
            assert!(part <= allowed, "{part} uneven at {hertz} Hz, {told:?}");
        }
    }
}

#[test]
fn a_slow_step_is_made_up_for_and_a_dragged_window_is_not() {
    let (mut rhythm, now) = (Rhythm::default(), Cell::new(0.0));
    let mut ticks_after = |wait: f64, cost: f64| {
        now.set(now.get() + wait);
        let mut ticks = 0;
        let tick = |_| {
            now.set(now.get() + cost);
            ticks += 1;
        };
        rhythm.run(|| Duration::from_secs_f64(now.get()), tick);
        ticks
    };
    assert_eq!([ticks_after(0.002, 0.3), ticks_after(0.0, 0.0)], [1, 18]);
    assert!(ticks_after(3.0, 0.0) <= 1);
    assert_eq!(ticks_after(1.0 / 60.0, 0.0), 1);
}
