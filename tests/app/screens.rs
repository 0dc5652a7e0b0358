//! The menu, the pause panel and the error screen.

use typein_app::Mode;
use typein_machine::sound::SoundCommand;
use typein_machine::{Button, Event, WIDTH};

use crate::host::Host;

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
    assert_eq!(host.app.fault().unwrap().problem.line, 2);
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
    host.app.event(Event::Start);
    host.pad(&[Button::Up, Button::A]);
    host.wait(40);
    assert_eq!(
        (host.selected(), host.app.settings().place.as_str()),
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
        host.app.platform.sounds.last(),
        Some(SoundCommand::Pause(true))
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
    assert!(host.app.fault().is_some());
    host.pad(&[Button::A]);
    assert_eq!(host.wait(40), "start\n");
}

#[test]
fn a_carts_palette_colours_its_picture_and_cover_but_no_notice() {
    const MOSS: [u8; 3] = [0x30, 0x62, 0x30];
    let palette = "306230 ".repeat(16);
    let cart = format!("--[[#palette\n{palette}\n]]\n--[[#label\n1\n]]");
    let mut host = Host::with_menu(&[cart]);
    assert_eq!(host.app.view().to_rgb(1)[40 * WIDTH + 117], MOSS);
    host.tap("enter");
    host.wait(40);
    host.app.tell("Hello");
    let picture = host.app.view().to_rgb(1);
    assert_eq!(picture[0], MOSS);
    assert!(picture.contains(&[255; 3]) && picture.contains(&[0; 3]));
}

#[test]
fn a_footer_can_be_clicked() {
    let mut host = menu();
    host.click(90, 99);
    host.looks_like("share");
    host.tap("escape");
    host.click(62, 99);
    assert_eq!(host.app.mode(), Mode::Editing);
}

#[test]
fn a_cart_that_quits_leads_back_to_the_menu_or_ends_the_program() {
    let mut host = Host::with_menu(&["quit()".into()]);
    host.tap("enter");
    host.wait(80);
    assert_eq!((host.app.mode(), host.app.has_quit()), (Mode::Menu, false));
    let mut host = Host::playing("quit()");
    host.wait(1);
    assert!(host.app.has_quit() && host.app.finish().is_ok());
}

#[test]
fn a_hidden_game_is_paused() {
    let mut host = Host::playing(COUNTER);
    host.wait(1);
    host.app.hide();
    assert_eq!(
        (host.wait(5), host.app.mode()),
        (String::new(), Mode::Panel)
    );
}

#[test]
fn a_game_that_is_left_on_its_error_screen_makes_the_program_fail() {
    let mut host = Host::playing("error('here')");
    host.wait(1);
    host.app.close();
    host.settle();
    assert_eq!(host.reports(), "/games/my.cart:1: here\n");
    let failure = host.app.finish().unwrap_err().to_string();
    assert_eq!(failure, "/games/my.cart: stopped by that error");
}
