//! Cart text through the crate's public face: read, written back, listed and repaired.

mod codes;
mod lexing;
mod pasting;
mod proofing;
mod reading;
mod spread;
mod writing;

use proptest::test_runner::{Config, RngSeed};

/// A cart with a block of every kind.
const SAMPLE: &str = include_str!("sample.cart");

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1984),
        failure_persistence: None,
        ..Config::default()
    }
}

/// `text` with the first `from` changed.
fn slip(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from:?} to change");
    text.replacen(from, to, 1)
}

/// The number of the first line of `text` that has `part` in it.
fn line_with(text: &str, part: &str) -> usize {
    1 + text
        .lines()
        .position(|line| line.contains(part))
        .expect("a line with the part")
}
