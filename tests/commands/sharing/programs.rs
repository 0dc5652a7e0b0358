//! Stand-alone games.

use std::process::Command;

use super::HELLO;
use crate::support::Scratch;

#[test]
fn a_program_plays_its_cart_takes_run_flags_and_gives_the_cart_back() {
    let scratch = Scratch::new();
    scratch.write("a.cart", HELLO);
    scratch.does("export a.cart --exe -o game.exe");
    scratch.does("run a.cart --headless --frames 2 --screenshot expected.png");
    std::fs::remove_file(scratch.path("a.cart")).unwrap();
    let play = |arguments: &str| {
        let mut game = Command::new(scratch.path("game.exe"));
        game.args(arguments.split(' '))
            .current_dir(scratch.path(""))
            .output()
            .unwrap()
    };
    let played = play("--headless --frames 2 --set to=you --screenshot seen.png");
    assert_eq!(
        (played.status.code(), &played.stdout[..]),
        (Some(0), &b"hello\tyou\n"[..])
    );
    assert_eq!(scratch.bytes("seen.png"), scratch.bytes("expected.png"));
    assert_eq!(play("ball --headless").status.code(), Some(2));

    scratch.does("import game.exe -o back.cart");
    assert_eq!(scratch.read("back.cart"), HELLO);
    let mut program = scratch.bytes("game.exe");
    let in_the_cart = program.len() - 30;
    program[in_the_cart] ^= 1;
    scratch.write("damaged", program);
    scratch.refuses(
        "run damaged --headless",
        "the cart in this program is damaged",
    );
}

#[test]
fn a_cart_that_cannot_run_is_not_made_into_a_game() {
    let scratch = Scratch::new();
    scratch.write("a.cart", "\nif then");
    scratch.refuses("export a.cart --exe -o game", "a.cart:2:");
    assert!(!scratch.path("game").exists());
}
