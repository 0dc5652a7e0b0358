use typein_cart::listing::Listing;
use typein_cart::{MAX_BYTES, Problem};

use crate::hands::Hands;

/// The middle of a character's left half, on a row of the code editor.
fn column(x: i64, row: i64) -> (i64, i64) {
    (58 + 6 * x, 40 + 11 * row)
}

#[test]
fn typing_indents_itself() {
    let mut hands = Hands::on("");
    hands.types(
        "function f()\nif a then\nending = 1\nelseif b then\nt = {\n1,\n}\nelse\n\nend\nend\n",
    );
    let wanted = "function f()\n  if a then\n    ending = 1\n  elseif b then\n    t = {\n      1,\n    }\n  else\n\n  end\nend\n";
    assert_eq!(hands.text(), wanted);
}

#[test]
fn windows_line_endings_stay_and_spread() {
    let mut hands = Hands::on("a\r\nb\r\n");
    hands.clipboard = "x\ny\rz".into();
    hands
        .keys("end")
        .types("1\n2")
        .keys("ctrl+v right backspace");
    assert_eq!(hands.text(), "a1\r\n2x\r\ny\r\nzb\r\n");
}

#[test]
fn undo_takes_back_a_word_at_a_time() {
    let mut hands = Hands::on("");
    assert_eq!(hands.types("local speed").keys("ctrl+z").text(), "local ");
    assert_eq!(hands.keys("ctrl+z").text(), "");
    assert_eq!(hands.keys("ctrl+y ctrl+shift+z").text(), "local speed");
}

#[test]
fn line_commands_work_on_the_selection() {
    let mut hands = Hands::on("a\n  b\nc");
    assert_eq!(
        hands.keys("shift+down shift+end ctrl+k").text(),
        "-- a\n--   b\nc"
    );
    assert_eq!(hands.keys("ctrl+k tab").text(), "  a\n    b\nc");
    assert_eq!(hands.keys("shift+tab alt+down").text(), "c\na\n  b");
    assert_eq!(
        hands
            .keys("ctrl+home ctrl+d ctrl+x ctrl+home ctrl+v")
            .text(),
        "c\nc\na\n  b"
    );
}

#[test]
fn the_mouse_measures_tabs_and_kana() {
    let mut hands = Hands::on("\tこんにちは world");
    // A tab is 12 pixels wide, and each kana 8.
    hands.click((57 + 12 + 3 * 8, 40)).types("|");
    assert_eq!(hands.text(), "\tこんに|ちは world");
    hands
        .wait(60)
        .click(column(12, 0))
        .click(column(12, 0))
        .types("é");
    assert_eq!(hands.text(), "\tこんに|ちは é");
    assert_eq!(
        hands
            .wait(60)
            .drag(column(0, 0), column(40, 5))
            .keys("ctrl+x")
            .text(),
        ""
    );
}

#[test]
fn find_goes_round_and_replace_minds_case() {
    let mut hands = Hands::on("hp = HP\nhp -= 1");
    hands.keys("ctrl+f").types("hp").keys("enter escape ctrl+c");
    assert_eq!(hands.clipboard, "HP");
    hands
        .keys("ctrl+home ctrl+h")
        .types("hp")
        .keys("tab")
        .types("life")
        .keys("enter");
    assert_eq!(hands.text(), "life = HP\nhp -= 1");
    assert_eq!(
        hands.keys("ctrl+z ctrl+shift+enter").text(),
        "life = HP\nlife -= 1"
    );
    assert_eq!(hands.keys("ctrl+z").text(), "hp = HP\nhp -= 1");
}

#[test]
fn names_are_completed_by_tab_and_never_by_a_plain_enter() {
    let mut hands = Hands::on("velocity = 1\n");
    hands
        .keys("ctrl+end")
        .types("circf")
        .keys("tab")
        .types("(ve\nvel")
        .keys("tab");
    assert_eq!(hands.text(), "velocity = 1\ncircfill(ve\n  velocity");
}

#[test]
fn a_printed_code_mends_a_slip() {
    let right = "x = 1\nif btn(LEFT) then x -= 1 end\nprint(x)\n";
    let listing = Listing::new(right);
    let mut hands = Hands::on(&right.replace("btn", "bnt"));
    hands
        .keys("ctrl+p")
        .types(&listing.code(1).unwrap().to_string().to_lowercase());
    hands
        .types(&listing.code(2).unwrap().to_string())
        .keys("enter");
    assert_eq!(hands.text(), right);
}

#[test]
fn a_folded_block_is_one_row_and_is_never_edited_unseen() {
    let text = "--[[#sfx 0\nc\n]]\nx";
    assert_eq!(
        Hands::on(text).keys("down").types("!").text(),
        "--[[#sfx 0\nc\n]]\n!x"
    );
    assert_eq!(
        Hands::on(text).keys("end enter").types("!").text(),
        "--[[#sfx 0\nc\n]]\n!\nx"
    );
    assert_eq!(
        Hands::on(text).keys("alt+down").text(),
        "x\n--[[#sfx 0\nc\n]]"
    );
    assert_eq!(
        Hands::on(text).keys("ctrl+e down").types("d").text(),
        "--[[#sfx 0\ndc\n]]\nx"
    );
    assert_eq!(
        Hands::on(text)
            .keys("ctrl+l")
            .types("2\ne")
            .keys("down")
            .types(" ")
            .text(),
        "--[[#sfx 0\nec\n] ]\nx"
    );
}

#[test]
fn a_typed_block_shows_in_its_editor() {
    let mut hands = Hands::on("");
    hands
        .types("--[[#sprite 1\n.8\n8.\n]]\n")
        .keys("ctrl+2 ctrl+c");
    assert!(
        hands.clipboard.starts_with(".8......\n8.......\n"),
        "{}",
        hands.clipboard
    );
}

#[test]
fn an_error_lands_on_its_line_and_column() {
    let mut hands = Hands::on("a\nb = é + c\n");
    hands
        .keys("ctrl+3")
        .editor
        .show_problem(Problem::new(2, "no").with_columns(4..6));
    assert_eq!(hands.types("!").text(), "a\nb = !é + c\n");
    hands
        .editor
        .show_problem(Problem::new(99, "no").with_columns(50..60));
    assert_eq!(hands.types("?").text(), "a\nb = !é + c\n?");
}

#[test]
fn the_cart_cannot_outgrow_its_limit() {
    let mut hands = Hands::on("x");
    hands.clipboard = "y".repeat(MAX_BYTES);
    assert_eq!(hands.keys("ctrl+v").text(), "x");
}

#[test]
fn an_editor_left_alone_stops_drawing() {
    let mut hands = Hands::on("x = 1");
    hands.wait(700).editor.redraw();
    assert!(
        !hands
            .wait(700)
            .point(column(9, 9))
            .point(column(20, 3))
            .editor
            .redraw()
    );
}

#[test]
fn a_listing_typed_key_by_key_has_its_codes() {
    let printed = crate::support::bundled("snake");
    let mut hands = Hands::on("");
    for line in printed.lines() {
        hands.types(line.trim_start()).types("\n");
    }
    assert_eq!(
        Listing::new(hands.text()).whole_code(),
        Listing::new(&printed).whole_code()
    );
}

#[test]
fn find_is_blind_to_case_in_any_alphabet() {
    let mut hands = Hands::on("-- İ \u{212a} Привет Été");
    for (needle, found) in [("привет", "Привет"), ("été", "Été")] {
        hands.keys("ctrl+f").types(needle).keys("escape ctrl+c");
        assert_eq!(hands.clipboard, found);
    }
}

#[test]
fn a_misspelt_name_is_a_mistake_but_one_still_to_be_written_is_not() {
    let mut hands = Hands::on("draw_ship()\nscore = 0\nx = scroe + 1\n");
    hands.keys("ctrl+j").types("-");
    assert_eq!(hands.text(), "draw_ship()\nscore = 0\nx = -scroe + 1\n");
}
