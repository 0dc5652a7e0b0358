//! Any text is a mistake with a line, or a replay that is written and read back as itself.

#![no_main]

use libfuzzer_sys::fuzz_target;
use typein_console::Replay;

fuzz_target!(|text: &str| {
    match Replay::parse(text) {
        Ok(replay) => {
            assert_eq!(Replay::parse(&replay.to_string()).as_ref(), Ok(&replay));
            assert_eq!(replay.at(replay.frames()).frame, replay.frames());
        }
        Err(problem) => assert!((1..=text.lines().count()).contains(&problem.line)),
    }
});
