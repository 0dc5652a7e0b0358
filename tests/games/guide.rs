//! The guide: its text builds its carts, and each cart does what its step says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::{assert_golden, bundled, files_in, picture, play, project};

fn read(path: &str) -> String {
    fs::read_to_string(project(&format!("docs/{path}")))
        .unwrap()
        .replace("\r\n", "\n")
}

/// Functions and blocks, by their first lines.
fn pieces(code: &str) -> BTreeMap<String, String> {
    let pieces = code.trim().split("\n\n");
    pieces
        .map(|piece| (piece.lines().next().unwrap().into(), piece.into()))
        .collect()
}

/// Does as the reader is told: each piece replaces its namesake, or is added.
#[test]
fn typing_the_guide_gives_its_carts() {
    let guide = read("guide.md");
    let mut typed = BTreeMap::new();
    let mut steps = 0;
    for step in guide.split("\n## [").skip(1) {
        let cart = step.split_once("](").unwrap().1.split_once(')').unwrap().0;
        if step.contains("Empty the cart.") {
            typed.clear();
        }
        for listing in step.split("```lua\n").skip(1) {
            typed.extend(pieces(listing.split_once("```").unwrap().0));
        }
        assert_eq!(typed, pieces(&read(cart)), "{cart}");
        assert!(step.contains("**Try:**"), "{cart} has no exercises");
        steps += 1;
    }
    assert_eq!(steps, files_in("docs/guide", "cart").len());
}

/// A replay that sweeps from side to side, firing.
fn sweep(steps: u64) -> String {
    let presses = (0..steps).step_by(6).map(|step| {
        let way = ["left", "right"][(step as usize + 36) / 72 % 2];
        format!("{step} {way} a\n{} {way}\n", step + 3)
    });
    presses.collect()
}

/// What an expression comes to after a step's cart has followed a replay.
fn after(cart: &str, replay: &str, steps: u64, expression: &str) -> String {
    let spy = format!("local draw = _draw function _draw() draw() log({expression}) end");
    let played = play(&(read(&format!("guide/{cart}.cart")) + &spy), replay, steps).unwrap();
    played.log.lines().last().unwrap().into()
}

#[test]
fn each_step_does_what_it_says() {
    let hello = play(&read("guide/1-hello.cart"), "", 1).unwrap();
    assert!(hello.run.console().view().canvas.pixels().contains(&10));
    assert_eq!(after("2-ship", "0 right\n10", 20, "ship.x"), "96");
    assert_eq!(after("2-ship", "0 left", 99, "ship.x"), "0");
    assert_eq!(
        after("3-stars", "", 300, "#stars, stars[1].y < 104"),
        "40\ttrue"
    );
    assert_eq!(after("4-shots", "0 a", 20, "#shots"), "1");
    assert_eq!(after("4-shots", "0 a", 40, "#shots"), "0");
    assert_eq!(after("5-aliens", "", 600, "#aliens"), "4");
    assert_eq!(after("6-hits", &sweep(300), 300, "score > 0"), "true");
    assert_eq!(after("7-losing", "", 600, "lives"), "0");
}

#[test]
fn the_flame_flickers_when_made_as_its_exercise_says() {
    let (block, call) = ("#sprite 5", "spr(5 + rnd(2), ship.x, ship.y)");
    let guide = read("guide.md");
    assert!(guide.contains(block) && guide.contains(call));
    let cart = read("guide/5-aliens.cart").replace("spr(1, ship.x, ship.y)", call)
        + &format!("--[[{block}\n9.......a.......\n]]\n")
        + "local draw = _draw function _draw() draw() log(pget(ship.x, ship.y)) end";
    let played = play(&cart, "", 30).unwrap();
    let colours: BTreeSet<_> = played.log.lines().collect();
    assert_eq!(colours, BTreeSet::from(["9", "10"]));
}

/// Aliens that shoot back, an exercise, end a game without going through `attack`.
#[test]
fn a_game_can_end_before_a_best_score_is_saved() {
    for cart in ["7-losing", "8-finished"] {
        let cart = read(&format!("guide/{cart}.cart")) + "function steer() lives = 0 end";
        let played = play(&cart, "", 2).unwrap();
        assert!(played.run.console().view().canvas.pixels().contains(&1));
    }
}

#[test]
fn the_finished_game_is_lost_and_played_again() {
    let replay = sweep(600) + "1500 b\n1501\n";
    assert_eq!(
        after(
            "8-finished",
            &replay,
            1499,
            "lives, score > 5, dget('best') == score"
        ),
        "0\ttrue\ttrue"
    );
    assert_eq!(
        after(
            "8-finished",
            &replay,
            1560,
            "lives, score, dget('best', 0) > 5"
        ),
        "3\t0\ttrue"
    );
}

#[test]
fn the_picture_is_of_the_finished_game() {
    let played = play(&read("guide/8-finished.cart"), &sweep(600), 592).unwrap();
    assert_golden(
        &picture(&played.run.console().view(), 3),
        &project("docs/pictures/guide.png"),
    );
}

#[test]
fn the_listings_that_it_leads_to_fit_on_a_page() {
    for text in ["snake", "guess", "plasma"].map(bundled) {
        assert!(text.lines().count() <= 60 && text.lines().all(|line| line.len() <= 64));
    }
}
