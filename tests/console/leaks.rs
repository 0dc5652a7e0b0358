//! A cart that has ended leaves nothing behind.

use std::sync::Arc;

use typein_console::{Alarm, Console, Launch};
use typein_machine::Input;
use typein_machine::sound::SoundCommand;

/// The cart's Lua owns its state, and the state its sounds. So a sound that is free once the
/// console is dropped shows that no cycle through a callback, a thread or the alarm keeps either.
#[test]
fn a_console_is_freed_however_its_cart_ends() {
    let alarm = Alarm::default();
    for ending in [
        "function _update() end",
        "while true do flip() end",
        "input('waiting')",
        "iris(function() fade(print) end)",
        "local walk = coroutine.wrap(function() coroutine.yield() end) walk() kept = walk",
        "brain = ai.bomber('hard')",
        "quit()",
        "error({})",
    ] {
        let source = format!("sfx(0) {ending}\n--[[#sfx 0\nc\n]]");
        let mut console = Console::new(&source, &Launch::default(), &alarm).unwrap();
        drop(console.step(&Input::default(), true));
        let Some(SoundCommand::Effect { track, .. }) = console.take_output().sounds.pop() else {
            panic!("no sound: {ending}");
        };
        assert_eq!(Arc::strong_count(&track), 2, "{ending}");
        drop(console);
        assert_eq!(Arc::strong_count(&track), 1, "{ending}");
    }
}
