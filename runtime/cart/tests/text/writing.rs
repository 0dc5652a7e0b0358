use proptest::prelude::*;
use typein_cart::{BlockKind, Cart, Header, blocks, find_block, write};
use typein_machine::{Canvas, Color};

use crate::{SAMPLE, slip};

/// `text` after saving the whole cart with `change` made to it.
fn saved(text: &str, change: impl FnOnce(&mut Cart)) -> String {
    let mut cart = Cart::parse(text).expect("a sound cart");
    change(&mut cart);
    let text = write::header(text, &cart.header)
        .and_then(|text| write::palette(&text, &cart.palette))
        .and_then(|text| write::sheet(&text, &cart.sheet))
        .and_then(|text| write::map(&text, &cart.map))
        .and_then(|text| write::label(&text, cart.label.as_ref()))
        .expect("a cart that can be saved");
    assert!(
        Cart::parse(&text) == Ok(cart),
        "reads back otherwise:\n{text}"
    );
    text
}

#[track_caller]
fn assert_saves(change: impl Fn(&mut Cart), from: &str, to: &str) {
    let expected = slip(SAMPLE, from, to);
    assert_eq!(saved(SAMPLE, &change), expected);
    assert_eq!(
        saved(&SAMPLE.replace('\n', "\r\n"), &change),
        expected.replace('\n', "\r\n")
    );
}

#[test]
fn saving_what_was_read_changes_nothing() {
    assert_eq!(saved(SAMPLE, |_| {}), SAMPLE);
    assert_eq!(saved("cls()", |_| {}), "cls()");
}

#[test]
fn one_change_rewrites_one_place() {
    assert_saves(
        |cart| cart.sheet.set(8, 0, Color::BLUE),
        "..aaaa..",
        "c.aaaa..",
    );
    assert_saves(|cart| cart.sheet.set(16, 0, Color::BLUE), "4F4", "CF4");
    assert_saves(|cart| cart.map.set(1, 1, 3), "#.oO", "#OoO");
    assert_saves(|cart| cart.map.set(21, 1, 200), "..1f", "..c8");
    assert_saves(
        |cart| cart.palette.set(Color::PEACH, [1, 2, 3]),
        "123456",
        "010203",
    );
    assert_saves(
        |cart| cart.header.title = Some("Drop".into()),
        "Café Bounce",
        "Drop",
    );
    assert_saves(|cart| cart.header.fps = 60, "fps 30\n", "");
    assert_saves(
        |cart| cart.header.about = Some("Short.".into()),
        "A ball, a wall\nabout and a bump.",
        "Short.",
    );
    assert_saves(
        |cart| cart.sheet.set_flags(3, 1),
        "flag 0: 1-2 9\nsprite 5: 1 2",
        "sprite 5: 1 2\nflag 0: 1-3 9",
    );
    assert_saves(|cart| cart.label = None, "\n--[[#label\n1c1\nc7c\n]]\n", "");
    assert_saves(
        |cart| cart.label = Some(Canvas::new(2, 1)),
        "1c1\nc7c",
        "..",
    );
}

#[test]
fn a_small_sprite_grows_to_its_tile() {
    let grown = format!(
        "4F4.....\n    F4F.....\n    .......7{}",
        "\n    ........".repeat(5)
    );
    assert_saves(
        |cart| cart.sheet.set(23, 2, Color::WHITE),
        "4F4\n    F4F",
        &grown,
    );
}

#[test]
fn a_keyed_map_gains_a_sign_and_turns_to_hex_only_when_they_run_out() {
    assert_saves(
        |cart| cart.map.set(1, 1, 77),
        "]=5\n#######\n#.",
        "]=5 a=77\n#######\n#a",
    );
    let wide = format!("--[[#map 0 0 wide\nkey .=0\n{}\n]]\n", ".".repeat(100));
    let text = saved(&wide, |cart| {
        (0..100).for_each(|x| cart.map.set(x, 0, x as u8))
    });
    assert!(text.starts_with("--[[#map 0 0 wide\n000102"), "{text}");
}

#[test]
fn brackets_lengthen_when_the_data_would_close_them() {
    let text = saved(SAMPLE, |cart| {
        [1, 3].into_iter().for_each(|x| cart.map.set(x, 2, 5))
    });
    assert!(
        text.contains("--[==[#map 0 0 first stage\n") && text.contains("#]=]==#\n]==]\n"),
        "{text}"
    );
    assert_eq!(
        write::effect("", 0, "[c[de]]").unwrap(),
        "--[=[#sfx 0\n[c[de]]\n]=]\n"
    );
}

#[test]
fn new_data_goes_in_few_blocks_at_the_end() {
    let text = saved("cls()", |cart| {
        [(32, 0), (40, 0), (32, 8), (47, 15)]
            .into_iter()
            .for_each(|(x, y)| cart.sheet.set(x, y, Color::RED));
        [(22, 1), (39, 12)]
            .into_iter()
            .for_each(|(x, y)| cart.map.set(x, y, 4));
    });
    assert!(
        text.starts_with("cls()\n\n--[[#sprite 4\n8.......8.......\n"),
        "{text}"
    );
    assert!(text.contains("]]\n\n--[[#map 20 0\n"), "{text}");
    assert_eq!(blocks(&text).count(), 2);
}

#[test]
fn a_new_header_goes_on_top_and_its_values_stay_text() {
    let header = Header {
        title: Some("a]] b\nfps 1".into()),
        author: Some(": me".into()),
        ..Header::default()
    };
    let text = write::header("cls()\n", &header).unwrap();
    assert_eq!(
        text,
        "--[=[#cart 1\ntitle a]] b fps 1\nauthor: : me\n]=]\ncls()\n"
    );
    assert!(write::header("", &Header { fps: 0, ..header }).is_err());
}

#[test]
fn sounds_are_changed_added_and_removed() {
    assert_eq!(
        write::effect(SAMPLE, 0, "cde"),
        Ok(slip(SAMPLE, "t240 o3 l16 c<g", "cde"))
    );
    assert_eq!(
        write::effect(SAMPLE, 0, " "),
        Ok(slip(SAMPLE, "--[[#sfx 0 bump\nt240 o3 l16 c<g\n]]\n\n", ""))
    );
    assert_eq!(
        write::tune(SAMPLE, 2, "1: c\n2: e\n"),
        Ok(format!("{SAMPLE}\n--[[#music 2\n1: c\n2: e\n]]\n"))
    );
    let unfinished = write::tune(SAMPLE, 1, "1: [c\n2: d\n3: e").unwrap();
    assert_eq!(
        find_block(&unfinished, BlockKind::Music, 1).unwrap().text(),
        "1: [c\n2: d\n3: e"
    );
    assert!(write::effect(SAMPLE, 64, "c").is_err());
}

#[test]
fn blocks_with_a_mistake_are_not_rewritten_but_the_others_are() {
    let broken = slip(SAMPLE, ".aa7aaa.", ".aa7aOa.");
    let mut cart = Cart::parse_lenient(&broken).0;
    assert_eq!(write::sheet(&broken, &cart.sheet).as_ref(), Ok(&broken));
    cart.sheet.set(8, 0, Color::RED);
    cart.map.set(20, 0, 9);
    assert_eq!(write::sheet(&broken, &cart.sheet).unwrap_err().line, 33);
    assert_eq!(
        write::map(&broken, &cart.map),
        Ok(slip(&broken, "0102", "0902"))
    );
}

#[test]
fn nothing_is_added_into_an_unclosed_string() {
    let problem = write::effect("s = [[\n", 0, "c").unwrap_err();
    assert!(problem.hint.unwrap().contains("close the string"));
}

/// The lines outside the blocks that are not blank.
fn code(text: &str) -> Vec<&str> {
    let data: Vec<_> = blocks(text).map(|block| block.lines()).collect();
    let outside = (1..)
        .zip(text.lines())
        .filter(|(number, _)| !data.iter().any(|lines| lines.contains(number)));
    outside
        .map(|(_, line)| line)
        .filter(|line| !line.is_empty())
        .collect()
}

/// Places near the sample's blocks as often as anywhere else, each with a value.
fn dots(size: i32) -> impl Strategy<Value = Vec<(i32, i32, u8)>> {
    let dot = prop_oneof![(0..28, 0..10, 0..6u8), (0..size, 0..size, any::<u8>())];
    prop::collection::vec(dot, 0..30)
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn whatever_is_saved_reads_back_and_the_code_stays(
        start in prop::sample::select(vec![SAMPLE.to_owned(), SAMPLE.replace('\n', "\r\n"), "cls() -- end".into(), "--[[#cart]]".into()]),
        rounds in prop::collection::vec(
            (dots(128), dots(256), any::<[(u8, u8); 3]>(), prop::option::of(r"[\]=:aé#-]{1,20}( [\]=:a]{1,30}){0,4}"), 1..=60u32, (0..5usize, 1..5usize)),
            1..4,
        ),
    ) {
        let mut text = start.clone();
        for (pixels, cells, flags, words, fps, (width, height)) in rounds {
            text = saved(&text, |cart| {
                pixels.into_iter().for_each(|(x, y, color)| cart.sheet.set(x as _, y as _, Color::new(color)));
                cells.into_iter().for_each(|(x, y, sprite)| cart.map.set(x as _, y as _, sprite));
                flags.into_iter().for_each(|(sprite, bits)| cart.sheet.set_flags(sprite % 12, bits));
                cart.palette.set(Color::new(flags[0].0), [flags[1].0, 0, 255]);
                cart.header = Header { title: words.clone(), author: None, about: words, fps };
                cart.label = (width > 0).then(|| Canvas::new(width, height));
                cart.label.iter_mut().for_each(|label| label.set(1, 1, Color::new(fps as u8)));
            });
        }
        prop_assert_eq!(code(&text), code(&start));
        let bare_newlines = text.matches('\n').count() - text.matches("\r\n").count();
        let one_kind = if start.contains('\r') { bare_newlines == 0 } else { !text.contains('\r') };
        prop_assert!(one_kind);
    }
}
