//! The menu, the pause panel and the error screen.

use typein_console::Replay;
use typein_machine::sound::SoundCommand;
use typein_machine::{Button, Event, WIDTH};
use typein_shell::Request;

use crate::host::{Host, cartridge};

const COUNTER: &str = "n = 0 function _update() n += 1 log(n) end
    function _draw() cls(12) circfill(30, 30, 20, 10) rectfill(0, 80, 159, 103, 3) end";

fn menu() -> Host {
    let mut carts = vec![
        "--[[#cart 1\ntitle Sunrise\nauthor Typein\nabout A cart with a cover, and enough to say about itself that it runs over on to a second line.\n]]
         --[[#label\n11199111\n119aa911\n19aaaa91\n3b3b3b3b\n33333333\n]] log('sunrise')".into(),
        "--[[#cart 1\ntitle A title far too long for the list\nabout sun\n]] log('long')".into(),
        "x = 1\nx = = 2".into(),
    ];
    carts.extend(
        (1..=9).map(|number| format!("--[[#cart 1\ntitle Demo {number}\n]] log({number})")),
    );
    Host::with_menu(&carts)
}

#[test]
fn the_menu_shows_covers_and_errors() {
    let mut host = menu();
    host.looks_like("menu");
    host.tap("down down");
    host.looks_like("menu-broken");
    host.tap("enter");
    host.wait(40);
    assert_eq!(host.shell.fault().unwrap().problem.line, 2);
    host.tap("escape");
    host.wait(40);
    assert_eq!(host.selected(), Some("2.cart"));
}

#[test]
fn typing_searches() {
    let mut host = menu();
    host.tap("end s u n");
    host.looks_like("menu-search");
    host.tap("down");
    assert_eq!(host.selected(), Some("A title far too long for the list"));
    host.tap("q enter");
    assert_eq!((host.wait(40), host.selected()), (String::new(), None));
    host.tap("backspace enter");
    assert_eq!(host.wait(40), "sunrise\n");
}

#[test]
fn a_pad_or_a_mouse_alone_gets_in_and_out() {
    let mut host = menu();
    host.pad(&[Button::Up, Button::A]);
    assert_eq!(host.wait(40), "9\n");
    host.shell.event(Event::Start);
    host.pad(&[Button::Up, Button::A]);
    host.wait(40);
    assert_eq!(
        (host.selected(), host.shell.settings.place.as_str()),
        (Some("Demo 9"), "11")
    );

    host.click(30, 16);
    assert_eq!(host.selected(), Some("Demo 3"));
    host.click(30, 16);
    assert_eq!(host.wait(40), "3\n");
}

#[test]
fn escape_pauses_and_restart_starts_again() {
    let mut host = Host::playing(COUNTER);
    assert_eq!(host.wait(2), "1\n2\n");
    host.tap("escape");
    assert_eq!(host.wait(30), "");
    assert!(matches!(
        host.requests.last(),
        Some(Request::Sound(SoundCommand::Pause(true)))
    ));
    host.looks_like("pause");
    host.tap("enter");
    assert_eq!(host.wait(1), "3\n");
    host.tap("escape down enter");
    assert!(host.wait(40).starts_with("1\n2\n"));
}

#[test]
fn a_key_can_be_moved_and_no_button_is_left_without_one() {
    let mut host = Host::playing("function _update() log(btn(LEFT), btn(LEFT, 1)) end");
    host.wait(1);
    host.tap("escape down down enter");
    host.looks_like("controls");
    host.tap("enter a escape escape");
    host.tap("a");
    assert_eq!(host.wait(1), "true false\n");
    host.tap("left");
    assert_eq!(host.wait(1), "false true\n");
}

#[test]
fn an_error_shows_its_line_and_its_calls() {
    let mut host =
        Host::playing("function hero(x)\n  spr(1, x, 40)\nend\nfunction _draw() hero() end");
    host.wait(1);
    host.looks_like("error");
}

#[test]
fn a_player_who_is_still_firing_does_not_miss_an_error() {
    let mut host = Host::playing("log('start') flip() oops()");
    assert_eq!(host.wait(2), "start\n");
    host.tap("z x space");
    host.pad(&[Button::A, Button::B]);
    assert_eq!(host.wait(60), "");
    assert!(host.shell.fault().is_some());
    host.pad(&[Button::A]);
    assert_eq!(host.wait(40), "start\n");
}

#[test]
fn a_carts_palette_colours_its_picture_and_cover_but_no_notice() {
    const MOSS: [u8; 3] = [0x30, 0x62, 0x30];
    let palette = "306230 ".repeat(16);
    let cart = format!("--[[#palette\n{palette}\n]]\n--[[#label\n1\n]]");
    let mut host = Host::with_menu(&[cart]);
    assert_eq!(host.shell.view().to_rgb(1)[40 * WIDTH + 117], MOSS);
    host.tap("enter");
    host.wait(40);
    host.shell.notify("Hello");
    let picture = host.shell.view().to_rgb(1);
    assert_eq!(picture[0], MOSS);
    assert!(picture.contains(&[255; 3]) && picture.contains(&[0; 3]));
}

#[test]
fn a_changed_cart_follows_its_replay_without_drifting() {
    let mut host = Host::playing("");
    let mut changed = cartridge("cls(3) log(btn(A))");
    changed.script = Replay::parse("0 a check:0").unwrap();
    host.shell.reload(changed);
    assert_eq!((host.wait(2), host.shell.fault()), ("true\n".into(), None));
}

#[test]
fn a_reload_covers_the_picture_only_briefly() {
    for (keys, ticks) in [(&[][..], 30), (&["z"], 75)] {
        let mut host = Host::playing("");
        keys.iter().for_each(|key| host.tap(key));
        host.wait(1);
        host.shell.reload(cartridge("cls(3)"));
        let covered = [ticks - 2, 4].map(|ticks| {
            host.wait(ticks);
            host.shell.view().to_rgb(1).contains(&[255; 3])
        });
        assert_eq!(covered, [true, false], "{keys:?}");
    }
}

#[test]
fn a_rerun_survives_further_saves_and_restarts_the_music() {
    let cart = |fault: &str| {
        format!(
            "x = 0 music(0) function _update() if btn(RIGHT) then x += 1 {fault} end if btnp(A) then log(x) end end\n--[[#music 0\ncde\n]]"
        )
    };
    let mut host = Host::playing(&cart(""));
    host.key("right", true);
    host.wait(50);
    host.key("right", false);
    for source in [cart("assert(x < 9)"), "if".into(), cart("x += 1")] {
        host.shell.reload(cartridge(&source));
        host.wait(5);
        host.tap("f7");
        while host.shell.is_hurrying() {
            host.shell.hurry();
        }
    }
    host.tap("z");
    assert_eq!(host.wait(1), "100\n");
    assert!(matches!(
        host.requests.last(),
        Some(Request::Sound(SoundCommand::Music { .. }))
    ));
}

/// Plays until 50 is the stored best score, and then reloads with `gain` points for each step.
fn reloaded_with_a_best_score(gain: u32) -> Host {
    let cart = |gain| {
        format!(
            "x, best = 0, dget('best', 0) function _update()
               if btn(RIGHT) then x += {gain} end
               if btnp(A) then x += 5 end
               if x > best then best = x dset('best', x) end
             end"
        )
    };
    let mut host = Host::playing(&cart(2));
    host.key("right", true);
    host.wait(25);
    host.key("right", false);
    let mut changed = cartridge(&cart(gain));
    changed.script.launch.saved = host.shell.run().unwrap().console().saved();
    host.shell.reload(changed);
    host.wait(1);
    host.requests.clear();
    host
}

/// What is saved during a rerun, and then on scoring 5 more.
fn saves_of_a_rerun(host: &mut Host) -> Vec<String> {
    host.tap("f7");
    while host.shell.is_hurrying() {
        host.shell.hurry();
    }
    host.tap("z");
    host.wait(1);
    let saves = host.requests.drain(..).filter_map(|request| match request {
        Request::Save(saved) => Some(saved.to_json()),
        _ => None,
    });
    saves.collect()
}

#[test]
fn a_rerun_saves_nothing_until_it_has_caught_up() {
    let saves = saves_of_a_rerun(&mut reloaded_with_a_best_score(2));
    assert_eq!(saves, [r#"{"version":1,"data":[["best",55.0]]}"#]);
}

#[test]
fn a_rerun_that_comes_out_differently_never_saves() {
    let mut host = reloaded_with_a_best_score(1);
    // The second one arrives at the first one's data, which is still not the player's.
    host.tap("f7");
    while host.shell.is_hurrying() {
        host.shell.hurry();
    }
    assert_eq!(saves_of_a_rerun(&mut host), [""; 0]);
}
