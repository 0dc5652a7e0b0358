//! Hints name what the player has in hand, and can be pressed.

use typein_app::Mode;
use typein_console::Replay;
use typein_machine::{Button, Event, Key};

use crate::host::{A_WHILE, Host};
use crate::support;

const NAMES: &str = "function _update()
  local now = btnname(A) .. btnname(UP, 1) .. btnname(B, 2)
  if now ~= last then log(now) end
  last = now
end";

/// Taps the key in this place, on a layout where it types `letter`.
fn tap_as(host: &mut Host, place: &str, letter: char) {
    let key = Key::from_name(place).unwrap();
    let [down, up] = [true, false].map(|down| Event::Key { key, down });
    [down, Event::Text(letter), up]
        .into_iter()
        .for_each(|event| host.app.event(event));
}

#[test]
fn a_cart_is_told_the_keys_that_work_and_a_replay_says_the_same() {
    let mut host = Host::playing(NAMES);
    let mut log = host.wait(2);
    // The key that says Z, on a French keyboard.
    tap_as(&mut host, "w", 'z');
    log += &host.wait(2);
    host.pad(&[Button::Left]);
    log += &host.wait(2);
    host.tap("escape down down enter down down down down enter space escape escape");
    log += &host.wait(2);
    assert_eq!(log, "ZWB\nWZB\nAZB\nSpaceZB\n");
    assert_eq!(host.app.surround().hints.len(), 1, "it reads no button");

    let record = host.app.run().unwrap().record();
    assert_eq!(Replay::parse(&record.to_string()).unwrap(), *record);
    assert_eq!(
        support::play(NAMES, &record.to_string(), 8).unwrap().log,
        log
    );
}

#[test]
fn the_pause_panel_takes_a_finger() {
    let mut host = Host::playing("cls(3)");
    host.wait(A_WHILE);
    host.app.event(Event::Start);
    host.looks_like("pause-on-pad");
    let volume_after = |host: &mut Host, x| {
        host.click(x, 46);
        host.app.settings().volume
    };
    assert_eq!(
        [40, 125, 100, 100].map(|x| volume_after(&mut host, x)),
        [8, 9, 8, 7]
    );
    host.click(128, 100);
    assert_eq!(host.app.mode(), Mode::Playing);
}

#[test]
fn a_page_says_what_its_cart_reads() {
    let meanings = |cart: &str| {
        let hints = Host::playing(cart).app.surround().hints;
        Vec::from_iter(hints.into_iter().map(|(keys, words)| keys.concat() + words)).join(", ")
    };
    assert_eq!(
        meanings(&support::bundled("guess")),
        "Enterafter you type an answer, Escpause"
    );
    assert_eq!(
        meanings("function input() end x = btn(A) -- typed()"),
        "←↑↓→move, Zbutton A, Xbutton B, Escpause"
    );
}
