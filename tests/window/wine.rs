//! The program for Windows, under Wine. `tests/windows/run` builds it, and runs these.

use std::process::Command;
use std::{env, fs};

use crate::stage::{Stage, picture_of};

const CART: &str = "--[[#cart 1\ntitle Over\n]]\nlog('run', dget('n'))
function _update() if btnp(A) then dset('n', 1) log('saved') end if btnp(B) then quit() end end
function _draw() cls(3) circfill(80, 52, 30, 10) end";

fn program() -> String {
    env::var("TYPEIN_EXE").expect("use tests/windows/run")
}

fn wine(stage: &Stage, program: &str) -> Command {
    let mut command = Command::new("wine");
    command.arg(program).current_dir(stage.scratch.path(""));
    command.env("TYPEIN_HOME", "home").env_remove("DISPLAY");
    command
}

/// Wine's server stays with the first display that it is given, so these are one test.
#[test]
#[ignore = "needs Wine"]
fn a_game_that_is_made_on_linux_plays_on_windows() {
    Command::new("wineserver").arg("--wait").status().unwrap();
    let mut stage = Stage::new();
    stage.scratch.write("good.cart", CART);
    let mut export = stage.scratch.command();
    export.args("export good.cart --exe -o game --with".split(' '));
    assert!(export.arg(program()).status().unwrap().success());
    let subsystem = |program: Vec<u8>| program[usize::from(program[0x3c]) + 92];
    let [own, game] = [program().into(), stage.scratch.path("game.exe")].map(fs::read);
    assert_eq!(
        [own, game].map(Result::unwrap).map(subsystem),
        [3, 2],
        "a terminal's, and a window's"
    );

    for saved in ["nil", "1"] {
        stage.launch_program(wine(&stage, "game.exe"), "");
        stage.until_logged(&format!("run\t{saved}"));
        stage.until_showing("the game", &picture_of(CART, "", 1), 4);
        stage.keys("z");
        stage.until_logged("saved");
        stage.keys("x");
        assert_eq!(stage.status(), 0);
    }

    stage.launch_program(wine(&stage, "game.exe"), "--record run.replay");
    stage.until_logged("run\t1");
    stage
        .client("wineboot")
        .arg("--end-session")
        .status()
        .unwrap();
    assert!(stage.file("run.replay").starts_with("replay 2"), "a logout");

    stage.scratch.write("bad.cart", "x = = 1");
    let checked = wine(&stage, &program())
        .args(["check", "*.cart"])
        .output()
        .unwrap();
    assert_eq!(checked.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&checked.stderr).contains("bad.cart:1:"));
    let exported = wine(&stage, &program())
        .args("export good.cart --exe -o own".split(' '))
        .output();
    assert_eq!(exported.unwrap().stdout, b"Wrote own.exe.\n");
}
