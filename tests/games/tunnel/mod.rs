//! Holds the tunnel cart to its rules and its stages to their pars.
//!
//! `solutions.txt` has a line of moves for each stage. For a new stage, the failing test gives
//! the line, and its length is the par.

mod estimate;
mod playing;
mod random;
mod rules;
mod solver;

use rules::Position;
use typein_console::{Alarm, Fault, Launch, Replay, Run};

use crate::support::{Played, bundled, play};

const SOLUTIONS: &str = include_str!("solutions.txt");

/// These stages each show one rule by leading the player to it.
const WALK_THROUGHS: [usize; 4] = [1, 2, 4, 5];

/// Starts a cart with `--set` arguments, and buttons as a replay has them.
fn launch(source: &str, args: &[(&str, &str)], buttons: &str) -> Played {
    let mut replay = Replay::parse(buttons).unwrap();
    let args = args.iter().map(|&(key, value)| (key.into(), value.into()));
    replay.launch = Launch {
        args: args.collect(),
        ..Launch::default()
    };
    Played {
        run: Run::new(source, replay, &Alarm::default()).unwrap(),
        log: String::new(),
    }
}

/// What a script logs. It must be done in its first step.
fn script(source: &str, args: &[(&str, &str)]) -> Result<String, Fault> {
    let mut played = launch(source, args, "");
    played.until(1)?;
    assert!(played.run.console().has_quit());
    Ok(played.log)
}

/// Each stage as the cart finds it in its map, and its par.
fn stages() -> Vec<(Position, Option<usize>)> {
    let list = "function _init() for _, s in find_stages() do log(s.layout, s.par) end quit() end";
    let log = play(&(bundled("tunnel") + list), "", 1).unwrap().log;
    let lines = log.lines().map(|line| line.split_once('\t').unwrap());
    lines
        .map(|(layout, par)| (Position::new(layout), par.parse().ok()))
        .collect()
}

#[test]
fn every_stored_solution_clears_its_stage() {
    let cart = bundled("tunnel");
    for (number, moves) in (1..).zip(SOLUTIONS.lines()) {
        let stage = format!("{number}");
        let verdict = script(&cart, &[("stage", &stage), ("moves", moves)]).unwrap();
        assert_eq!(verdict, "cleared\n", "stage {number}");
    }
}

#[test]
fn every_par_is_the_shortest_solution_and_is_stored() {
    let stages = stages();
    assert!(stages.len() >= 20);
    let mut stored = SOLUTIONS.lines().map(str::len);
    for (number, (start, par)) in (1..).zip(stages) {
        let moves = solver::shortest(&start);
        let moves = moves.unwrap_or_else(|| panic!("stage {number} cannot be cleared"));
        let length = Some(moves.len());
        assert_eq!(
            (par, stored.next()),
            (length, length),
            "the par and stored length of stage {number}, which {moves} clears"
        );
    }
}

#[test]
fn greedy_walking_clears_only_the_walk_throughs() {
    let numbered = (1..).zip(stages());
    let cleared = numbered.filter(|(_, (start, _))| solver::greedy_clears(start));
    let numbers: Vec<usize> = cleared.map(|(number, _)| number).collect();
    assert_eq!(numbers, WALK_THROUGHS);
}
