//! Replays: their text, and that they play back exactly.

use typein_console::Replay;

use crate::support::play;

/// With every kind of line and word.
const RECORDED: &str = r#"replay 2
seed 77
set "mode=two words"
saved {"version":1,"data":[["best",3.0]]}
0
30 right a 1:left key:space mouse:-4,200 click rightclick skip wheel:-2 text:"a \"b\"\n"
59 3:b check:00c0ffee
"#;

#[test]
fn a_recording_reads_back_as_it_was_written() {
    let replay = Replay::parse(RECORDED).unwrap();
    assert_eq!((replay.to_string(), replay.frames()), (RECORDED.into(), 60));
    let (first, later) = (replay.at(30), replay.at(31));
    assert_eq!(
        (first.input.text.as_str(), first.input.mouse.wheel),
        ("a \"b\"\n", -2)
    );
    assert_eq!(
        (later.input, later.skipped),
        (first.input.sustained(), true)
    );
}

#[test]
fn version_1_keeps_all_but_its_checks() {
    let unchecked = Replay::parse(&RECORDED.replace(" check:00c0ffee", ""));
    for first_line in ["replay 1", ""] {
        assert_eq!(
            Replay::parse(&RECORDED.replace("replay 2", first_line)),
            unchecked
        );
    }
}

#[test]
fn one_typed_by_hand_may_be_untidy() {
    let untidy = "# walk\r\n\r\n  30\tRIGHT  -- go\r\n60 Right A 1:LEFT \r\n90";
    assert_eq!(
        Replay::parse(untidy),
        Replay::parse("30 right\n60 right a 1:left\n90\n")
    );
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (line, cause) in [
        ("9 rihgt", "did you mean `right`"),
        ("9 4:a", "`4` is not a player"),
        ("3 a", "frames must go up"),
        ("right", "not a frame number"),
        ("9 key:spcae", "did you mean `space`"),
        ("9 text:hello", "double quotes"),
        ("replay 3", "newer Typein"),
    ] {
        let problem = Replay::parse(&format!("5 up\n{line}")).unwrap_err();
        assert!(
            problem.line == 2 && format!("{problem:?}").contains(cause),
            "{problem:?}"
        );
    }
}

#[test]
fn a_replay_that_drifts_says_at_which_frame() {
    let cart = "function _draw() pset(rnd(160), rnd(104), 7) end";
    let record = play(cart, "seed 3\n10 skip\n20", 200)
        .unwrap()
        .run
        .record()
        .to_string();
    assert_eq!(
        play(cart, &record, 200).unwrap().run.record().to_string(),
        record
    );
    let changed = cart.replace('7', "time() > 1.5 and 8 or 7");
    assert!(
        play(&changed, &record, 200)
            .err()
            .unwrap()
            .problem
            .message
            .contains("at frame 119")
    );
}
