//! Matches the bomber players against each other and prints the table in docs/ai.md.
//!
//! ```text
//! matches                                the whole table
//! matches hard,classic [SEEDS [FIRST]]   one row, and the rounds that were not won
//! matches watch hard,classic SEED SEAT   one round, as text
//! ```

mod players;
mod round;

use std::error::Error;
use std::ops::Range;
use std::process::ExitCode;
use std::time::Duration;

use typein_ai::bomber::{Cell, Referee, Rules};

use round::{Round, play};

/// The players were tuned on seeds below this one.
const FIRST_SEED: u64 = 1_000_000;
const TABLE: [(&str, u64); 12] = [
    ("hard,classic", 500),
    ("hard,still", 500),
    ("hard,wanderer", 500),
    ("classic,still", 500),
    ("classic,classic", 100),
    ("classic,easy", 100),
    ("hard,easy", 50),
    ("hard,spammer", 50),
    ("hard,chaser", 50),
    ("hard,dodger", 50),
    ("hard,hard", 25),
    ("hard,classic,classic,classic", 25),
];
const USAGE: &str = "usage: matches [PLAYERS [SEEDS [FIRST]]], or matches watch PLAYERS SEED SEAT
PLAYERS is two to four of easy classic hard still wanderer spammer chaser dodger, with commas between";

type Fallible = Result<(), Box<dyn Error>>;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match run(&args.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}\n{USAGE}");
            ExitCode::from(2)
        }
    }
}

fn run(args: &[&str]) -> Fallible {
    match *args {
        [] => {
            print_heading();
            TABLE.iter().try_for_each(|&(names, seeds)| {
                print_row(names, FIRST_SEED..FIRST_SEED + seeds, false)
            })
        }
        ["watch", names, seed, seat] => {
            let names: Vec<&str> = names.split(',').collect();
            let seat = seat.parse::<usize>()? % names.len();
            play(&names, seed.parse()?, seat, print_board)?;
            Ok(())
        }
        [names, ref numbers @ ..] => {
            let seeds: u64 = numbers.first().map_or(Ok(100), |text| text.parse())?;
            let first = numbers.get(1).map_or(Ok(FIRST_SEED), |text| text.parse())?;
            print_heading();
            print_row(names, first..first.saturating_add(seeds.max(1)), true)
        }
    }
}

fn print_heading() {
    println!(
        "| players | rounds | won | drawn | lost | own bomb | median round | think, µs: median | mean | 99% |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
}

/// Plays every seed from every seat. All figures are for the first of `names`.
fn print_row(names: &str, seeds: Range<u64>, list_failures: bool) -> Fallible {
    let names: Vec<&str> = names.split(',').collect();
    let mut rounds = Vec::new();
    for seed in seeds {
        for seat in 0..names.len() {
            let round = play(&names, seed, seat, |_| {})?;
            if list_failures && !round.won {
                let result = if round.lost { "lost" } else { "drawn" };
                eprintln!("seed {seed} seat {seat}: {result} at step {}", round.steps);
            }
            rounds.push(round);
        }
    }
    let share = |counts: fn(&Round) -> bool| {
        100.0 * rounds.iter().filter(|round| counts(round)).count() as f64 / rounds.len() as f64
    };
    let mut steps: Vec<u32> = rounds.iter().map(|round| round.steps).collect();
    let mut thinking: Vec<Duration> = rounds
        .iter()
        .flat_map(|round| &round.thinking)
        .copied()
        .collect();
    let micros = |time: Duration| time.as_secs_f64() * 1e6;
    let mean = micros(thinking.iter().sum()) / thinking.len() as f64;
    println!(
        "| {} | {} | {:.1}% | {:.1}% | {:.1}% | {} | {:.0} s | {:.1} | {mean:.1} | {:.0} |",
        names.join(" v "),
        rounds.len(),
        share(|round| round.won),
        share(|round| !round.won && !round.lost),
        share(|round| round.lost),
        rounds.iter().filter(|round| round.own_bomb).count(),
        f64::from(percentile(&mut steps, 50)) / 60.0,
        micros(percentile(&mut thinking, 50)),
        micros(percentile(&mut thinking, 99)),
    );
    Ok(())
}

fn percentile<T: Ord + Copy>(values: &mut [T], percent: usize) -> T {
    *values.select_nth_unstable(values.len() * percent / 100).1
}

/// Two characters a cell. A bomb is `o` and its fuse in tenths; seats are `A` to `D`.
fn print_board(referee: &Referee) {
    let (board, rules) = (referee.board(), Rules::default());
    let living = || {
        ('A'..)
            .zip(&board.players)
            .filter(|(_, player)| player.alive)
    };
    if !referee.steps().is_multiple_of(8) && living().count() > 1 {
        return;
    }
    println!("step {} {:?}", referee.steps(), board.players);
    for (y, row) in (0..).zip(board.terrain.to_string().lines()) {
        let cells = (0..).zip(row.chars()).map(|(x, ground)| {
            let cell = Cell::new(x, y);
            let bomb = board.bombs.iter().find(|bomb| Some(bomb.cell) == cell);
            let player = living().find(|(_, player)| Some(rules.cell_under(player.at)) == cell);
            let sign = match ground {
                _ if board.flames.iter().any(|flame| Some(flame.cell) == cell) => '~',
                _ if board.items.iter().any(|&item| Some(item) == cell) => '$',
                '.' => ' ',
                wall => wall,
            };
            let left = player
                .map(|(seat, _)| seat)
                .or(bomb.map(|_| 'o'))
                .unwrap_or(sign);
            let tenths = bomb.map(|bomb| (bomb.fuse * 10 / rules.fuse).to_string());
            format!("{left}{}", tenths.unwrap_or(sign.into()))
        });
        println!("{}", cells.collect::<String>());
    }
}
