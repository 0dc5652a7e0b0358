//! What each editor looks like after some input. Some of these pictures are in the manual.

use typein_cart::listing::Listing;
use typein_machine::Event;

use crate::hands::{Hands, cell, note, pixel, sprite, swatch, tile};
use crate::support;

fn orchard() -> Hands {
    let text = std::fs::read_to_string(support::project("tests/editor/orchard.cart")).unwrap();
    let mut hands = Hands::on("");
    hands.editor = typein_editor::Editor::new("orchard.cart", text);
    hands
}

#[track_caller]
fn looks_like(hands: &mut Hands, path: &str) {
    hands.editor.redraw();
    let scale = if path.starts_with("docs") { 2 } else { 1 };
    support::assert_golden(
        &support::picture(&hands.editor.view(), scale),
        &support::project(path),
    );
}

#[test]
fn code() {
    let mut hands = orchard();
    hands
        .keys("ctrl+l")
        .types("14\n")
        .keys("end")
        .types("\ncir");
    looks_like(&mut hands, "docs/pictures/editor-code.png");
}

#[test]
fn code_with_a_search_and_odd_characters() {
    let mut hands = orchard();
    hands
        .keys("ctrl+end")
        .types("\nx\u{a0}= “こんにちは” -- привет 😀")
        .keys("ctrl+h")
        .types("x")
        .keys("tab")
        .types("left");
    hands
        .keys("shift+tab")
        .types("x\u{a0}")
        .keys("backspace")
        .wait(50);
    looks_like(&mut hands, "tests/goldens/editor/search.png");
}

#[test]
fn an_error_with_its_hint() {
    let mut hands = orchard();
    let problem = typein_cart::Problem::new(22, "`mpa` is not a function")
        .with_columns(2..5)
        .with_hint("did you mean `map`?");
    hands
        .keys("ctrl+l")
        .types("22\n")
        .keys("home ctrl+delete")
        .types("mpa")
        .editor
        .show_problem(problem);
    looks_like(&mut hands, "tests/goldens/editor/error.png");
}

#[test]
fn a_repair_on_offer() {
    let mut hands = orchard();
    let code = Listing::new(hands.text()).code(9).unwrap().to_string();
    hands
        .keys("ctrl+l")
        .types("9\n")
        .keys("end left left left left backspace")
        .types("l")
        .keys("ctrl+p")
        .types(&code);
    looks_like(&mut hands, "docs/pictures/editor-repair.png");
}

#[test]
fn sprites() {
    let mut hands = orchard();
    hands
        .keys("ctrl+2 2")
        .click(sprite(32))
        .click(swatch(8))
        .point((30, 25))
        .wait(20);
    looks_like(&mut hands, "docs/pictures/editor-sprites.png");
}

#[test]
fn sprites_in_a_palette_of_the_carts_own() {
    let mut hands = orchard();
    hands.clipboard = format!(
        "--[[#palette\n{}\n]]\n",
        "0f380f 306230 8bac0f 9bbc0f ".repeat(4)
    );
    hands
        .keys("ctrl+v ctrl+2 a s")
        .drag(pixel(1, 1), pixel(5, 4))
        .wait(10);
    looks_like(&mut hands, "tests/goldens/editor/palette.png");
}

#[test]
fn map() {
    let mut hands = orchard();
    hands
        .keys("ctrl+3")
        .drag(tile(32), tile(49))
        .point(cell(12, 2));
    looks_like(&mut hands, "docs/pictures/editor-map.png");
    hands
        .send(Event::Wheel(-1))
        .keys("s")
        .drag((60, 60), (120, 110));
    looks_like(&mut hands, "tests/goldens/editor/map-far.png");
}

#[test]
fn effects() {
    looks_like(
        orchard().keys("ctrl+4").point(note(20, 70)),
        "tests/goldens/editor/effects.png",
    );
}

#[test]
fn tunes() {
    looks_like(
        orchard().keys("ctrl+5 space").wait(160),
        "docs/pictures/editor-tunes.png",
    );
}

#[test]
fn the_keys_and_the_reference() {
    looks_like(orchard().keys("f1"), "tests/goldens/editor/keys.png");
    looks_like(
        orchard().keys("ctrl+3 f1"),
        "tests/goldens/editor/keys-map.png",
    );
    // Only its first row, since the rest changes with the API.
    let mut hands = Hands::on("spr");
    hands.keys("f12").editor.redraw();
    let top = image::imageops::crop_imm(&support::picture(&hands.editor.view(), 1), 0, 0, 460, 65)
        .to_image();
    support::assert_golden(
        &top,
        &support::project("tests/goldens/editor/reference.png"),
    );
}

#[test]
fn recovered_work() {
    let mut hands = Hands::on("x = 1\n");
    hands.editor.offer_recovery("x = 2\n".into(), true);
    looks_like(&mut hands, "tests/goldens/editor/recovery.png");
}
