//! What each API function costs, called as in its declaration's example, 1,000 times and 10,000.
//! A growth above 10 would mean that calls get dearer as they pile up.
//!
//! `cargo run --release -p typein-console --example calls`

use std::time::Duration;

use cpu_time::ThreadTime;
use typein_console::api::{self, Entry};
use typein_console::{Alarm, Console, Fault, Launch};
use typein_machine::{Button, Input};

const FEW: u32 = 1000;
const MANY: u32 = 10 * FEW;
const ROUNDS: usize = 3;

/// The example, with its first call of the function made `count` times. Then it ends.
fn repeating(entry: &Entry, count: u32) -> String {
    let (name, example) = (entry.name, entry.example);
    let declaration = match name.split_once('.') {
        Some((table, _)) => format!("local {table} = table.clone({table})"),
        None => format!("local {name}"),
    };
    format!(
        "local real, finish = {name}, quit {declaration}
        {name} = function(...) for _ = 1, {count} do real(...) end finish() end
        {example}"
    )
}

/// The time that a cart takes to reach its end, with both buttons held and a line typed each step.
fn time(source: &str) -> Result<Duration, Fault> {
    let mut input = Input {
        text: "Ann\n".into(),
        ..Input::default()
    };
    input.pads[0].set(Button::A, true);
    input.pads[0].set(Button::B, true);
    let mut console = Console::new(source, &Launch::default(), &Alarm::default())?;
    let start = ThreadTime::now();
    while !console.has_quit() {
        assert!(console.steps() < 2 * u64::from(MANY), "no call: {source}");
        console.step(&input, true)?;
        console.take_output();
    }
    Ok(start.elapsed())
}

fn best(entry: &Entry, count: u32) -> Result<Duration, Fault> {
    let source = repeating(entry, count);
    (0..ROUNDS).try_fold(Duration::MAX, |best, _| Ok(best.min(time(&source)?)))
}

fn main() -> Result<(), Fault> {
    println!("{:14} {:>10} {:>7}", "", "ns a call", "growth");
    let can_repeat =
        |entry: &&Entry| entry.is_function() && !entry.is_callback() && entry.name != "quit";
    for entry in api::entries().filter(can_repeat) {
        let setup = best(entry, 0)?;
        let few = best(entry, FEW)?.saturating_sub(setup);
        let many = best(entry, MANY)?.saturating_sub(setup);
        let (each, growth) = ((many / MANY).as_nanos(), many.div_duration_f64(few));
        println!("{:14} {each:10} {growth:7.1}", entry.name);
    }
    Ok(())
}
