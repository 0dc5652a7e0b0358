//! Buttons, mouse and keys.

use mlua::Value;
use typein_machine::{Button, Key, PLAYERS, Px};

use crate::api_error::ApiError;

declare! {
    /// There are four players, numbered 0 to 3, each with a d-pad and two buttons. As long as a
    /// cart asks only about player 0, both halves of the keyboard drive that player.
    group "Input";

    /// Button 0.
    #[example = "if btn(LEFT) then print(\"left\") end"]
    fn LEFT() -> u8 { value |_, _| number(Button::Left) }

    /// Button 1.
    #[example = "if btn(RIGHT) then print(\"right\") end"]
    fn RIGHT() -> u8 { value |_, _| number(Button::Right) }

    /// Button 2.
    #[example = "if btn(UP) then print(\"up\") end"]
    fn UP() -> u8 { value |_, _| number(Button::Up) }

    /// Button 3.
    #[example = "if btn(DOWN) then print(\"down\") end"]
    fn DOWN() -> u8 { value |_, _| number(Button::Down) }

    /// Button 4.
    #[example = "if btn(A) then print(\"fire\") end"]
    fn A() -> u8 { value |_, _| number(Button::A) }

    /// Button 5.
    #[example = "if btn(B) then print(\"jump\") end"]
    fn B() -> u8 { value |_, _| number(Button::B) }

    /// Whether a player holds button `b`.
    #[example = "x = 80\nfunction _update()\n  if btn(RIGHT) then x += 1 end\nend"]
    fn btn(b: Px, player: Px = 0) -> bool { |m| m.controls.held_for(button(b)?, seat(player)?) > 0 }

    /// Whether a player pressed button `b` in this step. With `delay`, also once it has been held
    /// for that many steps, and then at every `every` steps.
    #[example = "function _update()\n  if btnp(A) then print(\"bang\") end\nend"]
    fn btnp(b: Px, player: Px = 0, delay: Option<Px>, every: Px = 4) -> bool { |m|
        let since = Px::from(m.controls.held_for(button(b)?, seat(player)?)) - 1;
        let repeats = |delay: Px| since >= delay.max(0) && (since - delay) % every.max(1) == 0;
        since == 0 || delay.is_some_and(repeats)
    }

    /// What a player presses for button `b`, to put in a hint: `"Z"` or `"Space"` as their keys
    /// and layout have it, or `"A"` on a pad or a phone. It can change in any step.
    #[example = "function _draw()\n  cls()\n  print(btnname(A) .. \" to start\", 60, 50)\nend"]
    fn btnname(b: Px, player: Px = 0) -> String { |m| m.controls.now.labels.get(seat(player)?, button(b)?).to_owned() }

    /// The mouse: `x`, `y`, whether its left and right buttons are held, and how far its wheel
    /// turned in this step.
    #[example = "function _draw()\n  local x, y, held = mouse()\n  if held then pset(x, y, 7) end\nend"]
    fn mouse() -> (Px, Px, bool, bool, Px) { |m|
        let mouse = m.controls.now.mouse;
        (mouse.at.x, mouse.at.y, mouse.left, mouse.right, mouse.wheel.into())
    }

    /// Whether the mouse's left button was pressed in this step, and then the same for its right.
    #[example = "function _update()\n  if mousep() then print(\"click\") end\nend"]
    fn mousep() -> (bool, bool) { |m|
        let (now, before) = (m.controls.now.mouse, m.controls.before.mouse);
        (now.left && !before.left, now.right && !before.right)
    }

    /// Whether a key is held. Keys are named for their place on a US keyboard: `"a"` to `"z"`,
    /// `"0"` to `"9"`, `"left"`, `"right"`, `"up"`, `"down"`, `"space"`, `"enter"`, `"tab"`,
    /// `"backspace"`, `"shift"`, `"ctrl"`, `"comma"` and so on.
    #[example = "if key(\"space\") then print(\"space\") end"]
    fn key(name: Key) -> bool { |m| m.controls.now.keys.has(name) }

    /// Whether a key was pressed in this step.
    #[example = "if keyp(\"r\") then print(\"again\") end"]
    fn keyp(name: Key) -> bool { |m| m.controls.now.keys.has(name) && !m.controls.before.keys.has(name) }

    /// The text typed in this step, in the player's own layout. Enter is `"\n"` and Backspace is
    /// `"\b"`.
    #[example = "name = \"\"\nfunction _update() name ..= typed() end"]
    fn typed() -> String { |m| m.controls.now.text.clone() }
}

fn number(button: Button) -> mlua::Result<Value> {
    Ok(Value::Number((button as u8).into()))
}

#[inline]
fn button(number: Px) -> Result<Button, ApiError> {
    let found = usize::try_from(number)
        .ok()
        .and_then(|number| Button::ALL.get(number));
    found.copied().ok_or_else(|| {
        format!("buttons are LEFT, RIGHT, UP, DOWN, A and B (0 to 5), not {number}").into()
    })
}

#[inline]
fn seat(player: Px) -> Result<usize, ApiError> {
    let found = usize::try_from(player)
        .ok()
        .filter(|player| *player < PLAYERS);
    found.ok_or_else(|| format!("players are numbered 0 to 3, not {player}").into())
}
