//! What MML means, and what it says about mistakes.

use super::listening::{effect_on, peak, perform, play};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use typein_cart::Cart;
use typein_cart::mml::{MmlError, parse_effect, parse_tune};
use typein_machine::sound::{Note, WHOLE_NOTE};

fn notes(mml: &str) -> Result<Vec<Note>, MmlError> {
    Ok(parse_effect(mml)?.notes().collect())
}

#[test]
fn spellings_that_mean_the_same() {
    let pairs = [
        ("t120 c", "T 120 O4 L4 C"),
        ("c8 d. e", "\tc 8\r\n\r\n  d .\u{a0}| e;"),
        ("c+ d- e♭♭ f##", "c# d♭ d g"),
        ("c d+", "c-- fade\nd+-- cab"),
        ("c d", "c -- a comment, with e and 2: in it\nd"),
        ("r8 r", "p8 n0"),
        ("o4 c. o1 c", "n37. n1"),
        ("q7 c q6 c q8 c", "MB MN c MS c MF ML c"),
        ("c4.", "c4 & | c8"),
        ("c d c d", "[c d]"),
        ("c e e c e e", "[c [e]2]2"),
        ("c > c > c > c", "[c >]3 c"),
        ("c l8 d c d", "[c l8 d]2"),
        ("@e0,200,0,0 @v9,6,0 @s3 c", "@E0, 200 @V9 @S+3 c"),
        ("c", "@e5,5 @e0 c"),
    ];
    for (plain, other) in pairs {
        assert_eq!(notes(plain).unwrap(), notes(other).unwrap(), "{other}");
    }
}

#[test]
fn a_track_reads_back_as_notes_in_ticks() {
    let eighth = u64::from(WHOLE_NOTE / 8);
    let got = notes("a8 r >c8&4").unwrap().into_iter();
    let got: Vec<_> = got
        .map(|n| (n.start / eighth, n.ticks / eighth, n.key))
        .collect();
    assert_eq!(got, [(0, 1, Some(69)), (1, 2, None), (3, 3, Some(72))]);
}

#[test]
fn labels_share_the_text_among_channels() {
    let tune = parse_tune("t90\n 1: c\n d\n\n3: o2 [e\n1 : f\n3: g]\n4:a").unwrap();
    for (track, mml) in tune.tracks().iter().zip(["t90 cdf", "", "o2 [eg]", "a"]) {
        assert_eq!(**track, parse_effect(mml).unwrap());
    }
}

#[test]
fn mistakes_are_named_at_their_place() {
    // The text before the mistake, the rest, and part of the message.
    let mistakes = [
        ("c v", "16", "volume `v` must be from 0 to 15, not 16"),
        ("v", "-1", "from 0 to 15, not -1"),
        ("o", "9", "from 0 to 8"),
        ("c", "0", "from 1 to 128"),
        ("t", "99999999999999999999", "from 10 to 999"),
        ("c ", "t c", "tempo `t` needs a number"),
        ("q", "9", "from 1 to 8"),
        ("@", "7", "from 0 to 6"),
        ("@e0,0,", "16", "sustain of `@e` must be from 0 to 15"),
        ("c", ".....", "at most 4 dots"),
        ("c d ", "x", "`x` is not a sound command"),
        ("c\u{a0}e", "–", "U+2013"),
        ("c", "\u{1b}[2J", "U+001B is not"),
        ("c4", "+", "`+` is not"),
        ("o8 c", ">c", "octave 9"),
        ("[c>", "]5", "octave 9"),
        ("c ", "[d [e]2", "never closed"),
        ("c", "]", "has no `[`"),
        ("[c]", "0", "from 1 to 255"),
        ("", "&c", "after a note"),
        ("[[[[[[[[", "[c", "at most 8 deep"),
        ("[[[c]99]99", "]99", "at most 100000"),
        ("c [[v1]99", "]99", "at most 256 commands"),
        ("1: c\n", "5: d", "channel must be from 1 to 4"),
        ("1: t90 c\n2: ", "t100 d", "t100, but another starts at t90"),
    ];
    for (before, rest, words) in mistakes {
        let error = parse_tune(&format!("{before}{rest}")).unwrap_err();
        assert!(error.message.contains(words), "{rest}: {error}");
        assert_eq!(error.offset, before.len(), "{rest}: {error}");
    }
    let error = parse_effect("c 2: d").unwrap_err();
    assert!(error.hint.unwrap().contains("#music"));
}

#[test]
fn a_huge_text_is_refused_at_the_limit() {
    let error = parse_effect(&"c".repeat(2 << 20)).unwrap_err();
    assert_eq!(error.offset, 100_000);
}

#[test]
fn the_examples_in_the_manual_play() {
    let manual = include_str!("../../../docs/sound.md").replace('\r', "");
    let blocks: Vec<_> = manual.split("```").skip(1).step_by(2).collect();
    Cart::parse(blocks[0].trim_start_matches("lua")).unwrap();
    parse_tune(blocks[1]).unwrap();
    let table = manual.split("## ").find(|part| part.starts_with("Effects"));
    let effects: Vec<_> = table.unwrap().split('`').skip(1).step_by(2).collect();
    assert!(effects.len() >= 4);
    for mml in effects {
        assert!(peak(&play(0.2, mml)) > 0.1, "{mml}");
    }
}

/// Text that is mostly MML, with numbers at and past their limits.
fn nearly_mml() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        20 => "[a-gr][+-]?(1|7|64|128)?\\.{0,2}&?",
        6 => "[<>]|o[08]|t(10|999)|l128|v15|q1|@[0-6]|@s-?96|@v2400,100|@e[09],[09],[09],[09]",
        2 => "\\[[a-g<>]{0,3}\\](1|3|255)?",
        1 => "[\\[\\]@,:&^nmltv0-9 \n-]{1,3}|\\PC",
    ];
    prop::collection::vec(word, 0..16).prop_map(|words| words.concat())
}

/// A piece with repeats, and the same written out.
fn folded_and_unfolded() -> impl Strategy<Value = (String, String)> {
    let word = "[cr<>]|o[2-6]|l[48]|v[19]".prop_map(|word| (word.clone(), word));
    word.prop_recursive(3, 24, 5, |inner| {
        (prop::collection::vec(inner, 1..5), 1..4usize).prop_map(|(parts, times)| {
            let (folded, unfolded): (String, String) = parts.into_iter().unzip();
            (format!("[{folded}]{times}"), unfolded.repeat(times))
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_plays_or_is_refused_at_a_character(text in nearly_mml()) {
        if let Err(error) = parse_tune(&text) {
            prop_assert!(text.is_char_boundary(error.offset) && error.offset < text.len());
        } else if parse_effect(&text).is_ok() {
            let sound = perform(0.2, &[(0.0, effect_on(None, true, &text))]);
            prop_assert!(sound.iter().all(|x| x.abs() < 1.0));
        }
    }

    #[test]
    fn a_repeat_is_the_same_as_writing_it_out((folded, unfolded) in folded_and_unfolded()) {
        prop_assert_eq!(notes(&folded).ok(), notes(&unfolded).ok());
    }
}
