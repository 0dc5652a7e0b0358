use proptest::prelude::*;
use typein_cart::listing::Listing;
use typein_cart::{BlockKind, Cart, Cover, MAX_BYTES, blocks, decode, encode, find_block, mml};
use typein_machine::Color;

use crate::{SAMPLE, line_with, slip};

#[test]
fn every_block_is_read() {
    let cart = Cart::parse(SAMPLE).unwrap();
    assert_eq!(cart.header.title.as_deref(), Some("Café Bounce"));
    assert_eq!(
        cart.header.about.as_deref(),
        Some("A ball, a wall and a bump.")
    );
    assert_eq!(cart.header.fps, 30);
    assert_eq!(cart.palette.get(Color::new(15)), [0x12, 0x34, 0x56]);
    assert_eq!(
        [8, 11, 16, 17].map(|x| cart.sheet.get(x, 1).index()),
        [0, 7, 15, 4]
    );
    assert_eq!(
        [0, 1, 2, 5, 9].map(|sprite| cart.sheet.flags(sprite)),
        [0, 1, 1, 6, 1]
    );
    assert_eq!(
        [0, 1, 2, 3, 4, 20, 21].map(|x| cart.map.get(x, 1)),
        [2, 0, 1, 3, 5, 0, 31]
    );
    assert_eq!(
        cart.effects[0].as_deref(),
        Some(&mml::parse_effect("t240 o3 l16 c<g").unwrap())
    );
    assert_eq!((cart.effects.len(), cart.tunes.len()), (64, 16));
    assert!(cart.tunes[0].is_none() && cart.tunes[1].is_some());
    assert_eq!(cart.label.as_ref().unwrap().pixels(), [1, 12, 1, 12, 7, 12]);
    let cover = Cover {
        header: cart.header,
        palette: cart.palette,
        label: cart.label,
    };
    assert_eq!(Cover::parse_lenient(SAMPLE), (cover, Vec::new()));
}

#[test]
fn a_block_tells_its_name_text_and_lines() {
    let tune = find_block(SAMPLE, BlockKind::Music, 1).unwrap();
    let first = line_with(SAMPLE, "#music");
    assert_eq!((tune.name(), tune.lines()), ("march", first..=first + 3));
    assert_eq!(tune.text(), "1: c e g e | f a g2 -- tune\n2: o3 c2 g2");
}

#[test]
fn a_marker_in_a_string_or_comment_is_no_block() {
    for code in [
        "s = '--[[#oops'",
        "s = \"\\\"--[[#oops\"",
        "s = [[\n--[[#oops\n]]",
        "s = `{f('`')} --[[#oops`",
        "s = 'a\\\n--[[#oops'",
        "-- --[[#oops",
        "--[==[\n--[[#sprite 1\nzz\n]]\n]==]",
        "--[[ #list is its length ]]",
        "--[[ #map is how many ]]",
    ] {
        assert_eq!(blocks(code).count(), 0, "{code}");
    }
}

#[test]
fn blocks_are_found_in_code_that_does_not_parse() {
    let broken = slip(
        &slip(SAMPLE, "\"Score:  \"", "\"Score:"),
        "{x // 8}",
        "{x // 8",
    );
    assert_eq!(Cart::parse(&broken), Cart::parse(SAMPLE));
}

#[test]
fn a_cart_as_people_type_it_is_the_same_cart() {
    for (from, to) in [
        ("--[[#sprite 1", "--[[ #SPRITE  1"),
        ("#cart 1", "#cart"),
        ("title Café", "\n\t TITLE:  Café"),
        ("fps 30", "fps = 30 "),
        ("..aaaa..", "00AA AA.. "),
        ("..a999..\n]]", "..a999..\n--]]"),
        ("..a999..\n]]", "..a999..]]"),
        ("#map 20 0", "#map 20, 0"),
        ("0102", "01 02"),
        ("key .=0 #=2", "KEY: . = 0, #=2,"),
        ("000000 1b2550", "#000000,\n#1B2550,"),
        ("flag 0: 1-2 9", "1, 2, 9 = 0"),
        ("flag 0: 1-2 9", "Flag 0 1 - 2,9"),
        ("flag 0: 1-2 9", "1..2 0\nsprites 9: 0"),
        ("t240 o3 l16 c<g", "T240 O3 L16 C<G"),
    ] {
        assert_eq!(
            Cart::parse(&slip(SAMPLE, from, to)),
            Cart::parse(SAMPLE),
            "{to}"
        );
    }
}

#[test]
fn a_file_as_editors_save_it_has_the_same_cart_and_codes() {
    let utf16 = ["\u{feff}", SAMPLE]
        .concat()
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.trim_end().into(),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let text = decode(&file).unwrap();
        assert_eq!(Cart::parse(&text), Cart::parse(SAMPLE));
        assert_eq!(
            Listing::new(&text).to_string(),
            Listing::new(SAMPLE).to_string()
        );
    }
}

#[test]
fn saving_keeps_a_byte_order_mark_and_crlf() {
    for file in ["\u{feff}a\r\nb", "a\r\nb"].map(str::as_bytes) {
        assert_eq!(encode(&decode(file).unwrap(), file), file);
    }
}

#[test]
fn the_largest_text_can_be_read_again_however_its_file_began() {
    for original in [&b"\xef\xbb\xbfa"[..], b"\xff\xfea\0", b"a\r\n"] {
        for spare in 0..=3 {
            let text = "\r\n".repeat(MAX_BYTES / 2 - 2) + &"a".repeat(4 - spare);
            assert!(decode(&encode(&text, original)).is_ok_and(|read| read == text));
        }
    }
}

#[test]
fn text_that_is_not_unicode_gets_its_line_and_the_cure() {
    for (file, line) in [(&b"a\rb\r\n-- caf\xe9\n"[..], 3), (b"a\0=\x001\0", 1)] {
        let problem = decode(file).unwrap_err();
        assert_eq!(problem.line, line);
        assert!(problem.hint.unwrap().contains("UTF-8"));
    }
}

#[test]
fn a_cart_may_be_as_large_as_the_limit_and_no_larger() {
    assert!(decode(&vec![b'\n'; MAX_BYTES]).is_ok());
    assert!(
        decode(&vec![b'\n'; MAX_BYTES + 1])
            .unwrap_err()
            .message
            .contains("2 MiB")
    );
    assert!(Cart::parse(&" ".repeat(MAX_BYTES + 1)).is_err());
}

#[test]
fn each_mistake_is_one_problem_with_its_place_cause_and_fix() {
    // What is changed, to what; the text pointed at; words of the message or the hint.
    for (from, to, at_fault, words) in [
        ("#sprite 1", "#sprit 1", "sprit", "did you mean `#sprite`?"),
        ("#label", "#todo", "todo", "put a space before the `#`"),
        ("author", "auther", "auther", "did you mean `author`?"),
        ("author Typein", "TITLE Again", "TITLE", "twice"),
        ("fps 30", "fps 61", "61", "1 to 60"),
        ("#cart 1", "#cart 2\nnewer key", "2", "update Typein"),
        ("#cart 1", "#cart l", "l", "`#cart 1`"),
        (
            "..aaaa..",
            "..aaa..",
            "..aaa..",
            "too short: the block is 8 pixels wide, and it has 7",
        ),
        (".aaaa99.", ".aaaaa99.", ".aaaaa99.", "too long"),
        (".aa7aaa.", ".aa7aOa.", "O", "digit `0`"),
        ("0102", "0l02", "l", "digit `1`"),
        ("0102", "010", "010", "two hex digits"),
        ("0102", "#..#", "#", "`key .=0 #=1`"),
        ("#.oO]]#", "#.xO]]#", "x", "not in this map's key"),
        ("#.oO]]#", "# oO]]#", " ", "a space cannot"),
        ("O=3", "o=3", "o", "twice"),
        ("O=3", "O=256", "256", "0 to 255"),
        ("#sprite 1 ball", "#sprite ball", "ball", "a sprite number"),
        ("#sprite 1 ball", "#sprite 1O", "1O", "did you mean `10`?"),
        (
            "#sprite 2",
            "#sprite 1",
            "#sprite 1 crumb",
            "overlaps `#sprite 1 ball` on line 31",
        ),
        ("#map 20 0", "#map 6 2", "#map 6 2", "7x3 cells"),
        ("#map 20 0", "#map 255 0", "#map 255 0", "off the right"),
        ("#map 20 0", "#map 20 255", "..1f", "off the bottom"),
        ("#music 1", "#music 16", "16", "0 to 15"),
        ("#music 1", "#sfx 0", "#sfx 0 march", "another number"),
        ("123456", "", "#palette", "has 15"),
        ("000000", "OOOOOO", "OOOOOO", "`000000`"),
        ("5: 1 2", "5: 1 8", "8", "0 to 7"),
        ("l16 c<g", "l16 c<h", "h", "`h`"),
        ("bump\nt240 o3 l16 c<g\n", "cde", "cde", "next line"),
        (
            "..a999..\n]]",
            "..a999..\n]",
            "#sprite 1 ball",
            "never closed",
        ),
        ("c7c\n]]", "c7c", "#label", "never closed"),
    ] {
        let text = slip(SAMPLE, from, to);
        let (_, problems) = Cart::parse_lenient(&text);
        let [problem] = &problems[..] else {
            panic!("{to}: {problems:#?}")
        };
        let line = text.lines().nth(problem.line - 1).unwrap();
        assert_eq!(&line[problem.columns.clone().unwrap()], at_fault, "{to}");
        let said = format!("{problem} {}", problem.hint.as_deref().unwrap_or_default());
        assert!(said.contains(words), "{to}: {said}");
    }
}

#[test]
fn a_header_that_swallows_code_is_told_to_close() {
    let problem = Cart::parse(&slip(SAMPLE, "fps 30\n]]", "fps 30")).unwrap_err();
    assert_eq!(problem.line, 7);
    assert!(problem.hint.unwrap().contains("close the block"));
}

#[test]
fn a_repeat_that_closes_its_block_is_explained() {
    let problem = Cart::parse("--[[#sfx 0\n[c[de]]2\n]]").unwrap_err();
    assert!(problem.hint.unwrap().contains("`]]` ends the block"));
}

#[test]
fn a_broken_cart_gives_all_its_problems_and_all_that_is_sound() {
    let text = slip(&slip(SAMPLE, "fps 30", "fps x"), "..aaaa..", "..aa?a..");
    let (cart, problems) = Cart::parse_lenient(&text);
    assert_eq!(
        problems
            .iter()
            .map(|problem| problem.line)
            .collect::<Vec<_>>(),
        [6, 32]
    );
    assert_eq!(cart.sheet.get(11, 1), Color::WHITE);
    assert_eq!(cart.map, Cart::parse(SAMPLE).unwrap().map);
}

#[test]
fn messages_hold_no_control_characters() {
    let problem = Cart::parse("--[[#cart\n\x1b[2J\x07 x\n]]").unwrap_err();
    assert!(!problem.message.contains(char::is_control), "{problem:?}");
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn any_damage_is_pointed_at_within_a_line(
        edits in prop::collection::vec((0..SAMPLE.len(), 0..4usize, r"[-\[\]=#.:`'\\ é\n\r0-9a-k]{0,3}"), 1..6),
    ) {
        let mut text = SAMPLE.to_owned();
        for (at, length, new) in edits {
            text.replace_range(text.floor_char_boundary(at)..text.floor_char_boundary(at + length), &new);
        }
        for problem in Cart::parse_lenient(&text).1 {
            let line = text.split('\n').nth(problem.line - 1).unwrap();
            prop_assert!(line.get(problem.columns.clone().unwrap()).is_some(), "{problem:?}");
        }
        prop_assert!(Listing::new(&text).to_string().contains("Listing code"));
    }
}
