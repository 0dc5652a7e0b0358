//! From key and pad events to what a cart reads.

use typein_machine::{Button, Event};

use crate::host::Host;

#[test]
fn every_tap_is_seen_by_one_step() {
    let mut host = Host::playing("--[[#cart 1\nfps 2\n]] function _update() log(btnp(A)) end");
    host.wait(1);
    host.tap("z z");
    assert_eq!(host.wait(120), "true\nfalse\ntrue\nfalse\n");
}

#[test]
fn losing_the_focus_releases_every_key() {
    let mut host = Host::playing("function _update() log(btn(UP), key('up')) end");
    host.key("up", true);
    assert_eq!(host.wait(2), "true true\ntrue true\n");
    host.app.event(Event::FocusLost);
    assert_eq!(host.wait(1), "false false\n");
}

#[test]
fn either_set_of_keys_works_alone_and_each_has_its_player_in_company() {
    let mut host = Host::playing(
        "function _update() two = two or btn(B) log(btn(LEFT), two and btn(LEFT, 1)) end",
    );
    host.tap("a");
    assert_eq!(host.wait(1), "true false\n");
    host.tap("x");
    host.wait(1);
    host.tap("a");
    assert_eq!(host.wait(1), "false true\n");
    host.tap("left");
    assert_eq!(host.wait(1), "true false\n");
}

#[test]
fn each_pad_is_its_own_player() {
    let mut host =
        Host::playing("function _update() log(btn(A), btn(A, 1), btn(A, 2), btn(A, 3)) end");
    host.app.event(Event::Pad {
        player: 3,
        button: Button::A,
        down: true,
    });
    assert_eq!(host.wait(1), "false false false true\n");
}

#[test]
fn the_key_that_resumes_does_not_fire() {
    let mut host = Host::playing("function _update() log(btn(A), btn(RIGHT), #typed()) end");
    host.key("right", true);
    host.tap("escape");
    host.key("enter", true);
    assert_eq!(host.wait(1), "false true 0\n");
}

#[test]
fn alt_and_enter_fill_the_display_and_do_not_fire() {
    let mut host = Host::playing("function _update() log(btn(A), #typed()) end");
    host.key("alt+enter", true);
    assert_eq!(host.wait(1), "false 0\n");
    assert!(host.app.settings().fullscreen);
}
