use proptest::prelude::*;
use typein_cart::listing::{Code, Listing};

use crate::{SAMPLE, line_with, slip};

const MANUAL: &str = include_str!("../../../../docs/listings.md");

fn codes(text: &str) -> Vec<Code> {
    let listing = Listing::new(text);
    (1..=listing.line_count())
        .filter_map(|number| listing.code(number))
        .collect()
}

/// The code of the last line.
fn code(text: &str) -> Code {
    codes(text).pop().unwrap_or_default()
}

/// The arithmetic as the manual gives it.
fn by_the_book(essence: &str) -> String {
    let sum = essence
        .chars()
        .fold(1, |sum, c| (sum + c as usize) * 12_229 % 15_619);
    [sum / 625, sum / 25 % 25, sum % 25]
        .map(|digit| &"23456789ACDEFHJKMNPRTVWXY"[digit..=digit])
        .concat()
}

/// Codes in print must hold for ever. If this fails, change the program back.
#[test]
fn the_sample_has_the_codes_that_it_always_had() {
    assert_eq!(
        Listing::new(SAMPLE).to_string(),
        include_str!("sample.listing")
    );
}

#[test]
fn each_rule_gives_the_essence_that_the_manual_says() {
    for (text, essence) in [
        ("  for i = 1, 0XFF do -- all", "for i=1,0xff do"),
        (
            "local--[[c]]x = a - -b .. 1 .. 'A  b'",
            "local x=a- -b..1 ..'A  b'",
        ),
        ("x = = y < = z [ [[s]] ]", "x= =y< =z[ [[s]]]"),
        ("return .5 , `a { b } c`", "return.5,`a {b} c`"),
        ("s = [[ a ", "s=[[ a \n"),
        ("s = 'a\\\n  b' .. c", "'  b'..c"),
        ("s = 'a\\z \n\n  b'", "'b'"),
        ("--[=[ #MAP  1, 2 name", "--[=[#map 1 2"),
        ("--[[#cart]] x = 1", "--[[#cart]]x=1"),
    ] {
        assert_eq!(code(text).to_string(), by_the_book(essence), "{text}");
    }
    for (opening, row, essence) in [
        ("s = [[", "", "\n"),
        ("--[[#cart", " Title:  A  b ", "title A  b"),
        ("--[[#sprite 0", " .0 AF ", ".0af"),
        ("--[[#map 0 0", "0A ff", "0aff"),
        ("--[[#map 0 0", "KEY A = 1  2=3 b=4", "keyA=1 2=3b=4"),
        ("--[[#map 0 0\nkey A=1 -=2", "  A--A", "A--A"),
        (
            "--[[#palette",
            "FF0000  00ff00 , #0000ff",
            "ff0000 00ff00,#0000ff",
        ),
        ("--[[#flags", "Flag 0 : 1 - 4  9", "flag0:1-4 9"),
        ("--[[#music 0", "T120 1: C e | g -- tune", "t120 1:ce|g"),
    ] {
        let text = format!("{opening}\n{row}\n]]");
        let found = Listing::new(&text).code(opening.lines().count() + 1);
        assert_eq!(found.unwrap().to_string(), by_the_book(essence), "{row}");
    }
}

#[test]
fn the_listing_in_the_manual_is_right() {
    let (_, example) = MANUAL.split_once("```text\n").unwrap();
    let (example, _) = example.split_once("```").unwrap();
    let cart = typein_cart::listing::Pasted::read(example.as_bytes()).unwrap();
    assert!(
        cart.vouched_for && cart.mismatches.is_empty(),
        "{}",
        Listing::new(&cart.text)
    );
}

#[test]
fn what_need_not_be_typed_does_not_count() {
    for (from, to) in [
        (
            "  x, y, dy = x + dx, y + dy, dy + 0.1 -- gravity",
            "x,y,dy=x+dx,y+dy,dy+0.1",
        ),
        ("cls(1)", "\tcls ( --[[navy]] 1 )  "),
        ("0xFF", "0xff"),
        ("The ball falls", "Anything"),
        ("{x // 8}", "{ x//8 }"),
        ("#sprite 1 ball", "#Sprite 1"),
        ("    4F4", "4f4"),
        ("..a999..\n]]", "..a999..\n--]]"),
    ] {
        assert_eq!(codes(&slip(SAMPLE, from, to)), codes(SAMPLE), "{to}");
    }
    assert_eq!(codes("\n  \n-- a\n--[[ b\nc ]]"), [Code::NOTHING; 5]);
    assert_eq!(code("\n\n-- moved\ncls(1)"), code("cls(1)"));
}

#[test]
fn one_slip_spoils_one_line() {
    for (from, to) in [
        ("Score:  ", "Score: "),
        ("\"Score:  \"", "\"Score:  "),
        ("{x // 8}", "{x // 8"),
        ("local bounces", "localbounces"),
        ("cls(1)", "cls(1"),
        ("bounces[1] =", "bounces[[1] ="),
        ("comes back. ]]", "comes back. ]"),
        ("-- gravity", "--[[ gravity ]"),
        ("..1f\n]]", "..1f\n] ]"),
        (" two", "two"),
        ("lines]]", "lines]"),
        ("fps 30\n]]", "fps 30\n]"),
        ("Café", "Cafe"),
        ("#sprite 1", "#sprit 1"),
        ("--[[#sprite 1", "--[#sprite 1"),
        ("..a999..\n]]", "..a999..\n]"),
        ("key .=0", "kye .=0"),
        ("#.oO", "#.Oo"),
        ("c7c\n]]", "c7c\n[]"),
    ] {
        let (right, wrong) = (codes(SAMPLE), codes(&slip(SAMPLE, from, to)));
        let spoilt: Vec<_> = (1..=right.len())
            .filter(|line| right[line - 1] != wrong[line - 1])
            .collect();
        let expected = line_with(SAMPLE, from.lines().next().unwrap()) + from.matches('\n').count();
        assert_eq!(spoilt, [expected], "{to}");
    }
}

#[test]
fn lines_after_a_block_with_no_closing_line_keep_their_codes() {
    let mut expected = codes(SAMPLE);
    expected.remove(6);
    assert_eq!(codes(&slip(SAMPLE, "fps 30\n]]\n", "fps 30\n")), expected);
}

#[test]
fn the_whole_code_catches_missing_and_swapped_lines_but_not_comments() {
    let whole = |lines: &[&str]| Listing::new(&lines.join("\n")).whole_code();
    let lines: Vec<_> = SAMPLE.lines().collect();
    let codes = codes(SAMPLE);
    for at in (0..lines.len() - 1).filter(|&at| codes[at] != Code::NOTHING) {
        let (mut fewer, mut swapped) = (lines.clone(), lines.clone());
        fewer.remove(at);
        swapped.swap(at, at + 1);
        assert_ne!(whole(&fewer), whole(&lines), "without line {}", at + 1);
        if codes[at + 1] != Code::NOTHING && codes[at] != codes[at + 1] {
            assert_ne!(whole(&swapped), whole(&lines), "line {} swapped", at + 1);
        }
    }
    assert_eq!(whole(&["a()", "", "-- b", "c()"]), whole(&["a()", "c()"]));
}

#[test]
fn a_code_is_read_in_either_case_and_through_look_alikes() {
    assert_eq!("zsb".parse::<Code>().unwrap().to_string(), "258");
    assert_eq!("0gu".parse::<Code>().unwrap().to_string(), "D6V");
    for text in ["", "AC", "ACDE", "A1C", "--", "é2"] {
        assert!(text.parse::<Code>().is_err(), "{text}");
    }
}

/// The proof in the manual rests on these.
#[test]
fn the_multiplier_is_a_primitive_root_and_near_slips_never_cancel() {
    const MODULUS: u32 = 15_619;
    let powers = || std::iter::successors(Some(12_229), |power| Some(power * 12_229 % MODULUS));
    assert_eq!(
        powers().position(|power| power == 1),
        Some(MODULUS as usize - 2)
    );
    let span = u32::from(b'~' - b' ');
    for power in powers().take(6) {
        assert!(
            (1..=span).all(|step| (span + 1..MODULUS - span).contains(&(step * power % MODULUS)))
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn a_wrong_or_swapped_character_always_shows(
        (before, word, wrong, after) in prop_oneof![
            (Just("local v"), "[a-zA-Z0-9_]{2,40}", "[a-zA-Z0-9_]", Just(" = 1")),
            (Just("x = 1"), "[0-9]{2,12}", "[0-9.]", Just(" or 2")),
            (Just("s = '"), "[ -&(-Zα-ωぁ-ん]{2,200}", "[ -&(-Zα-ωぁ-ん]", Just("' -- s")),
            (Just("--[[#sprite 0\n"), "[.0-9a-f]{2,128}", "[.0-9a-z]", Just("]]")),
            (Just("--[[#map 0 0\nkey .=0\n"), "[.#$|_oO=]{2,60}", "[.#$|_oO=]", Just("]]")),
        ],
        at: prop::sample::Index,
    ) {
        let code_with = |word: &[char]| code(&format!("{before}{}{after}", String::from_iter(word)));
        let word: Vec<char> = word.chars().collect();
        let (mut changed, mut swapped) = (word.clone(), word.clone());
        changed[at.index(word.len())] = wrong.chars().next().unwrap();
        swapped.swap(at.index(word.len() - 1), at.index(word.len() - 1) + 1);
        for other in [changed, swapped] {
            prop_assert_eq!(code_with(&other) == code_with(&word), other == word);
        }
    }
}
