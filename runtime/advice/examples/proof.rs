//! Measures `typein proof`: makes single slips in carts, and counts how often the right line comes
//! first, and how much processor time it takes.
//!
//! `cargo run --release -p typein-advice --example proof -- carts/*.cart`
//!
//! With `SHOW_MISSES=1` it prints each slip whose right line did not come first.

use std::error::Error;
use std::time::Duration;
use std::{env, fs};

use typein_advice::repairs;
use typein_cart::listing::{Code, Listing};

const SLIPS_OF_EACH_KIND: usize = 200;
const KEY_ROWS: [&str; 4] = ["1234567890-=", "qwertyuiop[]", "asdfghjkl;'", "zxcvbnm,./"];
const LOOKALIKES: [&str; 10] = ["0O", "0o", "1l", "1I", "5S", "8B", "2Z", ".,", ":;", "({"];

/// Makes a slip at a place in a line, given a random printable character; `None` if it cannot.
type Slip = fn(&mut Vec<char>, usize, char) -> Option<()>;

const KINDS: [(&str, Slip); 6] = [
    ("any wrong character", |line, at, any| {
        line.get_mut(at).map(|c| *c = any)
    }),
    ("neighbouring key", |line, at, any| {
        beside(&KEY_ROWS, line[at], any).map(|c| line[at] = c)
    }),
    ("look-alike", |line, at, any| {
        beside(&LOOKALIKES, line[at], any).map(|c| line[at] = c)
    }),
    ("missing character", |line, at, _| {
        line.remove(at);
        Some(())
    }),
    ("any extra character", |line, at, any| {
        (at <= line.len()).then(|| line.insert(at, any))
    }),
    ("swapped neighbours", |line, at, _| {
        (at > 0).then(|| line.swap(at - 1, at))
    }),
];

/// One of the characters next to `c` in `groups`.
fn beside(groups: &[&str], c: char, choice: char) -> Option<char> {
    let pairs = groups
        .iter()
        .flat_map(|group| group.chars().zip(group.chars().skip(1)));
    let others: Vec<_> = pairs
        .flat_map(|(a, b)| [(a, b), (b, a)])
        .filter(|pair| pair.0 == c)
        .collect();
    Some(others[(choice as usize).checked_rem(others.len())?].1)
}

#[derive(Default)]
struct Tally {
    first: usize,
    listed: usize,
    times: Vec<Duration>,
}

impl Tally {
    fn print(&mut self, name: &str) {
        self.times.sort();
        let count = self.times.len();
        let [first, listed] =
            [self.first, self.listed].map(|part| 100.0 * part as f64 / count as f64);
        let [median, slow, worst] =
            [count / 2, count * 99 / 100, count - 1].map(|at| self.times[at]);
        println!(
            "{name:22} {count:6} {first:6.1}% {listed:6.1}% {median:9.1?} {slow:9.1?} {worst:9.1?}"
        );
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let carts = env::args()
        .skip(1)
        .map(fs::read_to_string)
        .collect::<Result<Vec<_>, _>>()?;
    let mut lines = Vec::new();
    for cart in &carts {
        let listing = Listing::new(cart);
        let numbered = (1..=listing.line_count())
            .filter_map(|number| Some((cart, number, listing.code(number)?)));
        lines.extend(numbered.filter(|&(.., code)| code != Code::NOTHING));
    }
    if lines.is_empty() {
        return Err("name the carts to make slips in".into());
    }
    println!(
        "{:22} {:>6} {:>7} {:>7} {:>9} {:>9} {:>9}",
        "slip", "tries", "first", "listed", "median", "99%", "worst"
    );
    // The second time, a mistake on the first line keeps every repair from compiling.
    for (name, prefix) in [("all", ""), ("all, in a broken cart", ") ")] {
        let mut random = fastrand::Rng::with_seed(1);
        let mut all = Tally::default();
        for (kind, slip) in KINDS {
            let mut tally = Tally::default();
            while tally.times.len() < SLIPS_OF_EACH_KIND {
                let (cart, number, code) = lines[random.usize(..lines.len())];
                let mut typed: Vec<String> = cart.lines().map(String::from).collect();
                let right = typed[number - 1].clone();
                let mut line: Vec<char> = right.chars().collect();
                let (at, any) = (random.usize(..line.len().max(1)), random.char(' '..='~'));
                if line.is_empty()
                    || slip(&mut line, at, any).is_none()
                    || (number == 1 && !prefix.is_empty())
                {
                    continue;
                }
                typed[number - 1] = String::from_iter(line);
                let typed = prefix.to_owned() + &typed.join("\n");
                let start = cpu_time::ThreadTime::now();
                let listing = Listing::new(&typed);
                // A slip in spacing or a comment changes nothing, and needs no repair.
                if listing.code(number) == Some(code) {
                    continue;
                }
                let found = repairs(&listing, number, code);
                tally.times.push(start.elapsed());
                let place = found
                    .iter()
                    .position(|repair| repair.trim() == right.trim());
                tally.first += usize::from(place == Some(0));
                tally.listed += usize::from(place.is_some());
                if place != Some(0) && env::var_os("SHOW_MISSES").is_some() {
                    println!(
                        "meant {right:?}, typed {:?}, found {found:?}",
                        listing.line(number).unwrap_or_default()
                    );
                }
            }
            if prefix.is_empty() {
                tally.print(kind);
            }
            all.first += tally.first;
            all.listed += tally.listed;
            all.times.extend(tally.times);
        }
        all.print(name);
    }
    Ok(())
}
