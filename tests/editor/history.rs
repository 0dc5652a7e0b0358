//! Any run of input at all: nothing panics, and the one history takes all of it back.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use typein_machine::{Event, MouseButton};

use crate::hands::{At, Hands, cell, pixel};

#[derive(Clone, Debug)]
enum Move {
    Keys(&'static str),
    Types(&'static str),
    Drag(MouseButton, At, At),
    /// Leaves the button down for whatever comes next.
    Press(At),
    Wheel(i32),
    Wait(u32),
}

const KEYS: &str = "ctrl+1 ctrl+1 ctrl+2 ctrl+3 ctrl+4 ctrl+5 left right up down shift+left shift+up shift+down \
    shift+right ctrl+left ctrl+right ctrl+up ctrl+down alt+up alt+down home end ctrl+home ctrl+end pageup pagedown \
    enter enter tab shift+tab backspace delete ctrl+backspace ctrl+delete escape ctrl+a ctrl+c ctrl+x ctrl+v ctrl+v \
    ctrl+z ctrl+y ctrl+d ctrl+k ctrl+e ctrl+shift+e ctrl+f ctrl+h ctrl+g ctrl+enter ctrl+shift+enter ctrl+l ctrl+p \
    ctrl+j ctrl+space space shift+space p f l r e s s i h v t 1 2 3 z x q a";
const TEXTS: [&str; 14] = [
    "a", "end", "sp", "12", " ", "é", "こ", "😀", "--[[", "#sfx 1\n", "]]", "\"", "`{", "\u{a0}",
];

fn a_move() -> impl Strategy<Value = Move> {
    let at = || (-20..500i64, -20..330i64);
    let button = prop::sample::select(vec![
        MouseButton::Left,
        MouseButton::Left,
        MouseButton::Right,
        MouseButton::Middle,
    ]);
    prop_oneof![
        12 => prop::sample::select(KEYS.split(' ').collect::<Vec<_>>()).prop_map(Move::Keys),
        3 => prop::sample::select(TEXTS.to_vec()).prop_map(Move::Types),
        5 => (button, at(), at()).prop_map(|(button, from, to)| Move::Drag(button, from, to)),
        1 => at().prop_map(Move::Press),
        1 => (-3..4).prop_map(Move::Wheel),
        1 => (1..60u32).prop_map(Move::Wait),
    ]
}

fn a_cart() -> impl Strategy<Value = String> {
    let full = typein_cart::starter("Ünï")
        + "--[[#map 0 0\nkey .=0 #=1\n#.#\n]]\n--[[#music 0\nt99 [c e-8]2 -- x\n2: g1\n]]";
    prop::sample::select(vec![
        String::new(),
        full.replace('\n', "\r\n"),
        full.replace("a99", "z\r"),
        full,
    ])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::with_cases(cases()) })]

    #[test]
    fn any_run_of_edits_fully_undone_gives_the_first_text(
        first in a_cart(),
        tab in 1..=5,
        moves in prop::collection::vec(a_move(), 1..50),
    ) {
        let mut hands = Hands::on(&first);
        hands.keys(&format!("ctrl+{tab}"));
        for one in &moves {
            match *one {
                Move::Keys(keys) => hands.keys(keys),
                Move::Types(text) => hands.types(text),
                Move::Drag(button, from, to) => hands.drag_with(button, from, to),
                Move::Press(at) => hands.point(at).send(Event::Mouse { button: MouseButton::Left, down: true }),
                Move::Wheel(notches) => hands.send(Event::Wheel(notches)),
                Move::Wait(ticks) => hands.wait(ticks),
            };
            hands.editor.redraw();
        }
        // Leaves nothing over the editor, whatever was there.
        hands.send(Event::FocusLost).keys("escape f1 escape");
        let last = hands.text().to_owned();
        let mut steps = 0;
        while hands.editor.revision() != hands.keys("ctrl+z").editor.revision() {
            steps += 1;
        }
        prop_assert_eq!(hands.text(), first);
        (0..steps).for_each(|_| _ = hands.keys("ctrl+y"));
        prop_assert_eq!(hands.text(), last);
    }
}

/// `PROPTEST_CASES` asks for a longer search.
fn cases() -> u32 {
    std::env::var("PROPTEST_CASES").map_or(64, |cases| cases.parse().unwrap())
}

#[test]
fn undo_goes_to_the_editor_that_made_the_change() {
    let mut hands = Hands::on("");
    hands
        .types("x")
        .keys("ctrl+2 right")
        .click(pixel(0, 0))
        .keys("right ctrl+3")
        .click(cell(0, 0));
    hands.keys("ctrl+5 ctrl+z ctrl+z").click(pixel(1, 0));
    assert!(
        hands.text().contains("--[[#sprite 2\n.7......\n"),
        "{}",
        hands.text()
    );
    assert_eq!(hands.keys("ctrl+z ctrl+z").types("y").text(), "y");
}
