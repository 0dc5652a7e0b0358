//! Times a snapshot and a restore at every step of each golden replay:
//! `cargo run --release -p typein-console --example snapshots`, from the project's folder.
//! `runtime/web/measure` does the same in WebAssembly.

use std::error::Error;
use std::fs;
use std::time::{Duration, Instant};

use typein_console::{Alarm, Console, Replay};

/// The mean and the 99th percentile, in microseconds.
fn figures(mut times: Vec<Duration>) -> String {
    times.sort();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    let slow = times[times.len() * 99 / 100];
    format!("{} | {}", mean.as_micros(), slow.as_micros())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("| replay | snapshot, µs | 99% | restore, µs | 99% |\n|---|---|---|---|---|");
    let mut paths = Vec::new();
    for folder in fs::read_dir("tests/goldens")? {
        for file in fs::read_dir(folder?.path())? {
            paths.push(file?.path());
        }
    }
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "replay"));
    paths.sort();
    for path in paths {
        let name = path.strip_prefix("tests/goldens")?.with_extension("");
        let cart = name.iter().next().unwrap_or_default().display();
        let source = fs::read_to_string(format!("carts/{cart}.cart"))?;
        let replay = Replay::parse(&fs::read_to_string(&path)?)?;
        let mut console = Console::new(&source, &replay.launch, &Alarm::default())?;
        let (mut taking, mut restoring) = (Vec::new(), Vec::new());
        for frame in 0..replay.frames() {
            let (input, start) = (replay.at(frame).input, Instant::now());
            let snapshot = console.snapshot();
            taking.push(start.elapsed());
            console.step(&input, true)?;
            let start = Instant::now();
            assert!(console.restore(&snapshot));
            restoring.push(start.elapsed());
            console.step(&input, true)?;
            console.take_output();
        }
        println!(
            "| {} | {} | {} |",
            name.display(),
            figures(taking),
            figures(restoring)
        );
    }
    Ok(())
}
