//! Callbacks, transitions and straight-line programs: what runs when.

use mlua::Function;
use typein_machine::{Px, Wipe};

use super::types::{Later, Shown};
use crate::state::Wait;

declare! {
    /// The cart's text runs once, from top to bottom. After that the console calls whichever
    /// callbacks the cart has defined. A program can also do without them, and wait with `flip`
    /// and `input`.
    group "Program";

    /// Define it to set the game up. It runs once, before the first `_update`.
    #[example = "function _init() score = 0 end"]
    fn _init() { callback }

    /// Define it to move the game on by one step: 60 times a second, or the cart's `fps`.
    #[example = "x = 0\nfunction _update() x += 1 end"]
    fn _update() { callback }

    /// Define it to draw the game. It runs after `_update`, but is skipped when the machine is
    /// catching up, so keep the game's rules out of it.
    #[example = "function _draw() cls(1) circfill(80, 52, 9, 8) end"]
    fn _draw() { callback }

    /// Closes a circle on the screen position `x`, `y`, runs `action`, and opens again: on the
    /// position that `action` returns, if it returns one. It takes `frames` steps in all (two
    /// thirds of a second if not given), during which `_update` waits and `_draw` goes on. A call
    /// while another transition is closing is ignored.
    #[example = "sky = 1\nfunction _update()\n  if btnp(A) then iris(function() sky += 1 end) end\nend\nfunction _draw() cls(sky) end"]
    fn iris(action: Option<Function>, x: f64 = 80, y: f64 = 52, frames: Option<Px>) { |m|
        m.begin_transition(crate::state::iris_at(x, y), action, frames)?
    }

    /// Like `iris`, but fades to black and back.
    #[example = "fade(function() cls(12) end, 60)"]
    fn fade(action: Option<Function>, frames: Option<Px>) { |m|
        m.begin_transition(Wipe::Fade, action, frames)?
    }

    /// Shows the screen, and waits for the next step. Like `input`, it cannot be used inside a
    /// coroutine, a transition's `action`, a metamethod or a sort.
    #[example = "for x = 0, 159 do\n  pset(x, 52, 10)\n  flip()\nend"]
    fn flip() -> Later<()> { |m, call|
        m.suspend(call, Wait::Frame)?;
        Later::default()
    }

    /// Prints `prompt`, waits until a line has been typed and Enter pressed, and returns the line.
    #[example = "name = input(\"Your name? \")\nprint(\"Hello, \" .. name)"]
    fn input(prompt: Option<Shown<'_>>) -> Later<String> { |m, call|
        m.suspend(call, Wait::Line)?;
        m.terminal.ask(&m.screen, prompt.as_ref().map_or("? ", |prompt| &prompt.0));
        Later::default()
    }
}
