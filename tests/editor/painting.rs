use typein_machine::{Color, MouseButton};

use crate::hands::{Hands, cell, pixel, sprite, swatch, tile};
use crate::support;

/// The sprite that is being edited, as its rows.
fn rows(hands: &mut Hands) -> String {
    hands.keys("ctrl+c").clipboard.trim().replace('\n', " ")
}

fn sprite_editor(text: &str) -> Hands {
    let mut hands = Hands::on(text);
    hands.keys("ctrl+2");
    hands
}

#[test]
fn each_tool_draws_its_shape() {
    let mut hands = sprite_editor("");
    hands
        .keys("e")
        .drag(pixel(0, 0), pixel(7, 7))
        .click(swatch(8))
        .keys("f")
        .click(pixel(3, 3));
    hands
        .click(swatch(1))
        .keys("l")
        .drag(pixel(0, 0), pixel(2, 2));
    hands.keys("x shift+r").drag(pixel(5, 5), pixel(4, 4));
    hands
        .drag_with(MouseButton::Right, pixel(0, 0), pixel(0, 0))
        .keys("p")
        .drag(pixel(7, 0), pixel(7, 20));
    assert_eq!(
        rows(&mut hands),
        "1.7777.1 .1888871 78188881 78888881 78882281 78882281 .7888871 ..7777.1"
    );
    assert_eq!(
        hands.cart().sheet.get(15, 8),
        Color::BLACK,
        "the sprite below is left alone"
    );
}

#[test]
fn a_selection_moves_over_other_pixels_and_gives_them_back() {
    let mut hands = sprite_editor("--[[#sprite 1\n12.3\n]]");
    hands
        .keys("s")
        .drag(pixel(0, 0), pixel(1, 0))
        .keys("right right right right h");
    assert!(rows(hands.keys("escape")).starts_with("...321.. ........"));
    hands
        .drag(pixel(3, 0), pixel(5, 0))
        .drag(pixel(3, 0), pixel(0, 1))
        .keys("t escape");
    assert!(rows(&mut hands).starts_with("........ 3....... 2....... 1......."));
}

#[test]
fn a_large_sprite_is_copied_whole_and_flagged_whole() {
    let mut hands = sprite_editor("--[[#sprite 1\n1........2\n]]");
    hands
        .keys("2 ctrl+c 1")
        .click(sprite(40))
        .keys("ctrl+v v")
        .click((393, 25));
    let sheet = hands.cart().sheet;
    assert_eq!(
        [sheet.get(64, 31), sheet.get(73, 31)],
        [Color::new(1), Color::new(2)]
    );
    assert_eq!(
        [40, 41, 56, 57, 42].map(|sprite| sheet.flags(sprite)),
        [2, 2, 2, 2, 0]
    );
}

#[test]
fn one_pixel_changes_one_byte_of_a_cart() {
    let text = typein_cart::starter("Chick").replace('\n', "\r\n");
    let mut hands = sprite_editor(&text);
    hands.click(pixel(0, 0));
    assert_eq!(hands.text(), text.replacen("..aaaa..", "7.aaaa..", 1));
}

#[test]
fn looking_at_a_cart_changes_nothing() {
    for path in support::files_in("carts", "cart") {
        let text = std::fs::read_to_string(path).unwrap();
        let mut hands = Hands::on(&text);
        for tab in 1..=5 {
            hands
                .keys(&format!(
                    "ctrl+{tab} right down pagedown pagedown ctrl+a ctrl+c escape"
                ))
                .editor
                .redraw();
        }
        assert!(!hands.editor.is_modified() && hands.editor.revision() == 0);
    }
}

#[test]
fn a_broken_block_is_not_rewritten_and_can_be_mended() {
    let text = "x = = 1\n--[[#sprite 1\n11\n1O\n]]\n";
    let mut hands = sprite_editor(text);
    assert_eq!(hands.click(pixel(5, 5)).text(), text);
    hands
        .keys("enter delete")
        .types("0")
        .keys("ctrl+2")
        .click(pixel(1, 1));
    assert_eq!(hands.text(), "x = = 1\n--[[#sprite 1\n11\n17\n]]\n");
}

#[test]
fn a_slider_changes_the_palette_in_one_step() {
    let mut hands = sprite_editor("");
    hands.drag((40, 271), (0, 271));
    assert_eq!(hands.cart().palette.get(Color::WHITE), [0, 255, 255]);
    assert_eq!(hands.keys("ctrl+z").text(), "");
}

#[test]
fn stamps_are_laid_side_by_side_and_fills_stop_at_walls() {
    let mut hands = Hands::on("");
    hands
        .keys("ctrl+3")
        .drag(tile(2), tile(19))
        .drag(cell(1, 1), cell(4, 1));
    hands
        .click(tile(1))
        .keys("r")
        .drag(cell(0, 0), cell(6, 3))
        .click(tile(255))
        .keys("f")
        .click(cell(5, 1));
    hands.keys("s").drag(cell(0, 1), cell(7, 2)).keys("ctrl+x");
    assert_eq!(hands.clipboard, "0102030203ff01..\n0112131213ff01..\n");
    hands
        .keys("shift+right shift+down")
        .point(cell(0, 0))
        .keys("ctrl+v");
    let map = hands.cart().map;
    assert_eq!(
        [map.get(1, 1), map.get(21, 13), map.get(25, 14)],
        [0, 2, 255]
    );
}

#[test]
fn a_painted_screen_is_a_new_tunnel_stage() {
    let before = support::bundled("tunnel");
    let key = before
        .lines()
        .find(|line| line.starts_with("key "))
        .unwrap();
    let tile_of = |sign: &str| {
        let number = key.split(' ').find_map(|entry| entry.strip_prefix(sign));
        tile(number.unwrap().parse().unwrap())
    };
    let mut hands = Hands::on(&before);
    hands
        .keys("ctrl+3 shift+down shift+down r")
        .click(tile_of("#="))
        .drag(cell(0, 0), cell(19, 12))
        .keys("p");
    for (x, sign) in (1..).zip(["P=", ".=", "$=", "G="]) {
        hands.click(tile_of(sign)).click(cell(x, 11));
    }
    assert!(hands.text().starts_with(&before));
    let script = "set stage=25\nset moves=RRR\n";
    assert_eq!(
        support::play(hands.text(), script, 60).unwrap().log,
        "cleared\n"
    );
}

#[test]
fn a_paste_that_is_too_large_says_so() {
    let pasted = |width| {
        let mut hands = sprite_editor("");
        hands.clipboard = "7".repeat(width);
        hands.keys("ctrl+v").editor.redraw();
        let picture = support::picture(&hands.editor.view(), 1);
        (hands.text().to_owned(), picture)
    };
    let (whole, cut) = (pasted(32), pasted(33));
    assert_eq!(whole.0, cut.0);
    assert!(whole.1 != cut.1);
}
