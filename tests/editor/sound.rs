use typein_cart::{BlockKind, Cart, find_block, mml};
use typein_editor::Request;
use typein_machine::MouseButton;
use typein_machine::sound::SoundCommand;

use crate::hands::{Hands, note};
use crate::support;

fn tune(hands: &Hands) -> String {
    find_block(hands.text(), BlockKind::Music, 0)
        .unwrap()
        .text()
}

fn tune_editor(mml: &str) -> Hands {
    let mut hands = Hands::on(&format!("--[[#music 0 march\n{mml}\n]]\n"));
    hands.keys("ctrl+5");
    hands
}

#[test]
fn the_keyboard_enters_a_tune() {
    let mut hands = Hands::on("");
    hands.keys(
        "ctrl+5 alt+up z c b q right j j backspace tab home ctrl+down ctrl+right ctrl+right z b",
    );
    assert_eq!(tune(&hands), "1: t125 l8 o4 c e g >c r <a+\n2: l2 o3 c g");
}

#[test]
fn the_mouse_adds_stretches_moves_and_erases() {
    let mut hands = tune_editor("");
    hands
        .click(note(0, 60))
        .click(note(1, 62))
        .drag(note(2, 64), note(4, 64));
    assert_eq!(tune(&hands), "1: l8 o4 c d e4.");
    hands
        .drag(note(1, 62), note(8, 72))
        .drag_with(MouseButton::Right, note(0, 80), note(1, 80));
    assert_eq!(tune(&hands), "1: l4. r4 o4 e r | >c8");
}

#[test]
fn a_voice_goes_to_the_selection_or_else_the_channel() {
    let mut hands = tune_editor("l8 c d e");
    hands
        .click((423, 68))
        .click(note(1, 62))
        .click((470, 96))
        .keys("up");
    assert_eq!(tune(&hands), "1: l8 @3 o4 c v15 d+ v12 e");
}

#[test]
fn what_the_roll_does_not_draw_is_kept() {
    let mut hands = tune_editor("1: @v30,6,150 c&d t90 e11 r2 -- the lead\n2: [c g]4");
    hands.click(note(0, 60)).keys("up");
    assert_eq!(
        tune(&hands),
        "-- the lead\n1: l4 @v30,6,150 o4 c+& d t90 e11 r2\n2: [c g]4"
    );
}

#[test]
fn mml_with_a_mistake_is_left_alone() {
    let mut hands = tune_editor("c d h");
    assert_eq!(tune(hands.click(note(0, 70))), "c d h");
    assert_eq!(tune(hands.keys("enter delete").types("e")), "c d e");
}

#[test]
fn notes_and_whole_sounds_travel_as_mml() {
    let mut hands = tune_editor("l8 c d e");
    hands.keys("shift+right shift+right ctrl+c end ctrl+v");
    assert_eq!(tune(&hands), "1: l8 o4 c d e c d");
    hands.clipboard = "t200 [c e]2 -- coin".into();
    hands.keys("ctrl+4 pagedown ctrl+v");
    assert!(
        hands
            .text()
            .ends_with("--[[#sfx 1\nt200 [c e]2 -- coin\n]]\n")
    );
}

#[test]
fn space_plays_the_carts_own_mml_and_leaving_stops_it() {
    let mut hands = tune_editor("t200 [c d]2 2: e");
    hands.keys("space ctrl+1");
    let tune = mml::parse_tune("t200 [c d]2 2: e").unwrap().into();
    let sounds = [
        SoundCommand::Music {
            tune,
            fade: 0.0,
            looping: true,
        },
        SoundCommand::StopMusic { fade: 0.0 },
    ];
    assert_eq!(hands.requests, sounds.map(Request::Sound));
}

#[test]
fn every_bundled_tune_can_be_transposed_and_put_back() {
    let notes = |cart: Cart| -> Vec<_> {
        let tracks = cart.tunes.iter().flatten().flat_map(|tune| tune.tracks());
        let sounding = tracks
            .flat_map(|track| track.notes())
            .filter(|note| note.key.is_some());
        // A tempo may move to another channel, and a vibrato of no depth loses its rate.
        sounding
            .map(|note| {
                (
                    note.start,
                    note.ticks,
                    note.key,
                    note.style.envelope,
                    note.style.volume,
                )
            })
            .collect()
    };
    for path in support::files_in("carts", "cart") {
        let mut hands = Hands::on(&std::fs::read_to_string(&path).unwrap());
        let before = hands.keys("ctrl+5").cart();
        for tune in &before.tunes {
            for track in tune.iter().flat_map(|tune| tune.tracks()) {
                let edits = if track.notes().any(|note| note.key.is_some()) {
                    2
                } else {
                    0
                };
                let revision = hands.editor.revision();
                assert_eq!(
                    hands.keys("ctrl+a up down tab").editor.revision(),
                    revision + edits,
                    "{path:?}"
                );
            }
            hands.keys("pagedown");
        }
        assert!(notes(hands.cart()) == notes(before), "{path:?}");
    }
}
