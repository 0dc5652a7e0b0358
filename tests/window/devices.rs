//! The keyboard, the mouse and the window manager.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use crate::stage::{Stage, picture_of};

#[test]
fn brackets_can_be_typed_on_a_german_keyboard() {
    let mut stage = Stage::new();
    assert!(
        stage
            .client("setxkbmap")
            .arg("de")
            .status()
            .unwrap()
            .success()
    );
    stage.scratch.write("ask.cart", "log('up') log(input())");
    stage.launch("ask.cart");
    stage.until_logged("up");
    // By key code: AltGr with 8, the key right of T, that right of P, and AltGr with 9.
    stage.xdotool(
        "keydown 108 key 17 keyup 108 key 29 key 34 keydown 108 key 18 keyup 108 key Return",
    );
    stage.until_logged("[zü]");
}

#[test]
fn the_mouse_is_in_screen_pixels() {
    let mut stage = Stage::new();
    stage.scratch.write(
        "mouse.cart",
        "log('up') function _update() if mousep() then log(mouse()) end end",
    );
    stage.launch("mouse.cart --scale 3");
    stage.until_logged("up");
    stage.click(301, 62);
    stage.until_logged("100\t20\ttrue\tfalse\t0");
}

#[test]
fn it_fills_the_display_and_sleeps_while_minimised() {
    let cart = "cls(3) rect(0, 0, 159, 103, 7) function _update() log(btn(RIGHT)) end";
    let mut stage = Stage::new();
    stage.start_manager();
    stage.scratch.write("tick.cart", cart);
    stage.launch("tick.cart");
    stage.until_logged("false");
    stage.keys("F11");
    stage.until_showing("it fills the display", &picture_of(cart, "", 1), 8);
    stage.keys("F11");
    stage.until_showing("it is a window again", &picture_of(cart, "", 1), 4);

    stage.xdotool("keydown Right");
    stage.until_logged("true");
    stage.xdotool("windowminimize --sync WINDOW");
    stage.xdotool("keyup Right");
    let pid = stage.typein.as_ref().unwrap().0.id();
    let wakings = || {
        let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
        status
            .lines()
            .find(|line| line.starts_with("voluntary_ctxt"))
            .unwrap()
            .to_owned()
    };
    stage.until("the main thread sleeps", |_| {
        let before = wakings();
        sleep(Duration::from_millis(500));
        wakings() == before
    });

    let before = stage.file("out").len();
    stage.xdotool("windowactivate --sync WINDOW");
    // A key that comes with the focus counts as another window's.
    stage.until("it plays on", |stage| {
        stage.keys("Escape");
        sleep(Duration::from_millis(500));
        stage.file("out").len() > before
    });
    assert!(!stage.file("out")[before..].contains("true"), "a key stuck");
}

#[test]
fn full_screen_from_the_command_line_is_for_this_once_and_one_key_leaves_it() {
    let cart = "cls(3) rect(0, 0, 159, 103, 7)";
    let mut stage = Stage::new();
    stage.start_manager();
    stage.scratch.write("still.cart", cart);
    stage.launch("still.cart --fullscreen");
    stage.until_showing("it starts full", &picture_of(cart, "", 1), 8);
    stage.keys("Escape Down Down Down Left Escape");
    let kept = |stage: &Stage| stage.file("home/settings.toml");
    stage.until("the volume is kept", |stage| {
        kept(stage).contains("volume = 7")
    });
    assert!(kept(&stage).contains("fullscreen = false"));
    stage.keys("F11");
    stage.until("it is a window", |stage| stage.screenshot().width() < 1280);
}
