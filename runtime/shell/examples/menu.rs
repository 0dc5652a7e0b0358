//! What the menu takes to answer, with 100 carts and with 1,000. Reading files is left out.
//!
//! `cargo run --release -p typein-shell --example menu`

use std::time::Duration;

use cpu_time::ThreadTime;
use typein_cart::Cover;
use typein_machine::{HEIGHT, Screen, WIDTH};
use typein_shell::{Health, Menu, MenuEntry, Nav};

const ROUNDS: usize = 20;
const STEPS: [&str; 4] = ["open", "next cart", "search", "clear the search"];

fn entry((number, text): (usize, &String)) -> MenuEntry {
    MenuEntry {
        id: number.to_string(),
        file: format!("{number}.cart"),
        cover: Cover::parse_lenient(text).0,
        is_own: true,
        health: Health::Unknown,
    }
}

/// The best time for each of `STEPS`, up to the finished picture.
fn measure(count: usize) -> [Duration; STEPS.len()] {
    let game = |number| typein_cart::starter(&format!("Game {number}"));
    let carts: Vec<_> = (0..count).map(game).collect();
    let steps: [&dyn Fn(&mut Menu); STEPS.len()] = [
        &|menu| menu.stock(carts.iter().enumerate().map(entry).collect(), ""),
        &|menu| _ = menu.navigate(Nav::Rows(1)),
        &|menu| _ = menu.navigate(Nav::Type('7')),
        &|menu| _ = menu.navigate(Nav::Erase),
    ];
    let (mut menu, mut screen) = (Menu::default(), Screen::new(WIDTH, HEIGHT));
    let mut best = [Duration::MAX; STEPS.len()];
    for _ in 0..ROUNDS {
        for (step, best) in steps.iter().zip(&mut best) {
            let start = ThreadTime::now();
            step(&mut menu);
            menu.draw(&mut screen);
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
