//! What the menu takes to answer, with 100 carts and with 1,000. Reading files is left out.
//!
//! `cargo run --release -p typein-shell --example menu`

use std::time::Duration;

use cpu_time::ThreadTime;
use typein_cart::Cover;
use typein_console::Alarm;
use typein_machine::{Event, Key, Stroke};
use typein_shell::{Features, Health, Listing, Settings, Shell};

const ROUNDS: usize = 20;
const STEPS: [&str; 4] = ["open", "next cart", "search", "clear the search"];

fn listing((number, text): (usize, &String)) -> Listing {
    Listing {
        id: number.to_string(),
        file: format!("{number}.cart"),
        cover: Cover::parse_lenient(text).0,
        health: Health::Unknown,
    }
}

fn press(shell: &mut Shell, name: &str) {
    if let Some(key) = Key::from_name(name) {
        shell.event(Event::Stroke(Stroke {
            key,
            ctrl: false,
            shift: false,
            alt: false,
        }));
    }
}

/// The best time for each of `STEPS`, up to the finished picture.
fn measure(count: usize) -> [Duration; STEPS.len()] {
    let game = |number| typein_cart::starter(&format!("Game {number}"));
    let carts: Vec<_> = (0..count).map(game).collect();
    let steps: [&dyn Fn(&mut Shell); STEPS.len()] = [
        &|shell| shell.stock(carts.iter().enumerate().map(listing).collect()),
        &|shell| press(shell, "down"),
        &|shell| shell.event(Event::Text('7')),
        &|shell| press(shell, "backspace"),
    ];
    let mut shell = Shell::new(Settings::default(), Features::default(), Alarm::default());
    let mut best = [Duration::MAX; STEPS.len()];
    for _ in 0..ROUNDS {
        for (step, best) in steps.iter().zip(&mut best) {
            let start = ThreadTime::now();
            step(&mut shell);
            shell.view();
            *best = start.elapsed().min(*best);
        }
    }
    best
}

fn main() {
    println!("microseconds      100 carts  1,000 carts  growth");
    for ((name, few), many) in STEPS.iter().zip(measure(100)).zip(measure(1000)) {
        let (growth, few, many) = (
            many.div_duration_f64(few),
            few.as_micros(),
            many.as_micros(),
        );
        println!("{name:16} {few:10} {many:12} {growth:7.1}");
    }
}
