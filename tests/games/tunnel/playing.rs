//! The cart as players and scripts meet it: buttons, saved progress, new stages and bad input.

use typein_console::{Alarm, Replay, Run};

use super::{SOLUTIONS, launch, script};
use crate::support::{Played, bundled};

/// Logs the stage's number, its moves and the state, in every step.
const SPY: &str = "
local real_update = _update
function _update()
  real_update()
  log(stage.number, #history, hero.x, hero.y, cells)
end
";

/// Thirteen rows, with this one at the bottom.
fn rows(bottom: &str) -> Vec<String> {
    let mut rows = vec!["_".repeat(20); 12];
    rows.push(format!("{bottom:_<20}"));
    rows
}

/// A replay that taps a button every `gap` steps: a move's letter, or A or B.
fn taps(letters: &str, gap: usize) -> String {
    let tap = |(i, letter)| {
        let names = ["left", "right", "up", "down", "a", "b"];
        let name = names["LRUDAB".find(letter).unwrap()];
        format!("{} {name}\n{}\n", i * gap + 1, i * gap + 2)
    };
    letters.chars().enumerate().map(tap).collect()
}

/// The state in which tapping leaves a stage.
fn state_after(stage: &str, letters: &str, gap: usize) -> String {
    let cart = bundled("tunnel") + SPY;
    let mut played = launch(&cart, &[("stage", stage)], &taps(letters, gap));
    played.until((letters.len() * gap + 120) as u64).unwrap();
    played.log.lines().last().unwrap().into()
}

#[test]
fn undo_and_retry_go_back_to_the_start() {
    let start = state_after("21", "", 1);
    let moves = &SOLUTIONS.lines().nth(20).unwrap()[..40];
    assert!(state_after("21", moves, 40).starts_with("21\t40\t"));
    let undone = format!("{moves}{}", "B".repeat(41));
    assert_eq!(state_after("21", &undone, 40), start);
    assert_eq!(state_after("21", &format!("{moves}AA"), 40), start);
}

#[test]
fn quick_presses_wait_for_their_turn() {
    assert!(state_after("21", "RRDD", 2).starts_with("21\t4\t"));
    assert_eq!(state_after("21", "RRDD", 2), state_after("21", "RRDD", 60));
}

#[test]
fn play_goes_on_from_saved_progress() {
    let cart = bundled("tunnel") + SPY;
    let moves = SOLUTIONS.lines().next().unwrap();
    let mut first = launch(&cart, &[("stage", "1")], &taps(moves, 15));
    first.until(400).unwrap();
    let mut replay = Replay::parse(&taps("A", 1)).unwrap();
    replay.launch.saved = first.run.console().saved();
    let mut second = Played {
        run: Run::new(&cart, replay, &Alarm::default()).unwrap(),
        log: String::new(),
    };
    second.until(60).unwrap();
    assert!(second.log.lines().last().unwrap().starts_with("2\t0\t"));
}

#[test]
fn a_map_block_on_any_free_screen_is_a_new_stage() {
    let block = rows("P$G").join("\n");
    let cart =
        bundled("tunnel") + SPY + &format!("--[[#map 220 234\nkey _=0 $=3 G=4 P=7\n{block}\n]]");
    let stage = format!("{}", SOLUTIONS.lines().count() + 1);
    // Clear it, choose "Stages", and start it again from the second page.
    let mut played = launch(&cart, &[("stage", &stage)], &taps("RRUAA", 80));
    played.until(420).unwrap();
    assert!(!played.run.console().saved().is_empty());
    let last = played.log.lines().last().unwrap();
    assert!(last.starts_with(&format!("{stage}\t0\t0\t12\t")), "{last}");
}

#[test]
fn scripts_skip_blocked_moves_and_stop_at_the_goal() {
    let cart = bundled("tunnel");
    let level = rows("P$G").join("/");
    let verdict = |moves: &str| script(&cart, &[("level", &level), ("moves", moves)]).unwrap();
    assert_eq!(verdict(""), "not cleared\n");
    assert_eq!(verdict("LUD rr R"), "cleared\n");
    assert_eq!(verdict(&("RL".repeat(5000) + "RR")), "cleared\n");
}

#[test]
fn bad_arguments_are_named() {
    let cart = bundled("tunnel");
    let good = rows("P$G");
    let with_third = |row: &str| {
        let mut rows = good.clone();
        rows[2] = row.into();
        rows.join("/")
    };
    let cases = [
        ("level", with_third("___"), "row 3 has 3 signs"),
        ("level", with_third("_é_"), "row 3, column 2: \"é\""),
        ("level", with_third(&good[12]), "row 13 has a second P"),
        ("level", good[1..].join("/"), "row 13 is missing"),
        ("level", good.join("/") + "/_", "row 14 is one too many"),
        ("level", rows("G").join("/"), "no row has a start"),
        ("level", rows("P").join("/"), "no row has a goal"),
        ("moves", "RRX".into(), "move 3 is \"X\""),
        ("stage", "0".into(), "stage is \"0\", not 1 to"),
    ];
    for (key, value, expected) in cases {
        let message = script(&cart, &[(key, &value)]).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
