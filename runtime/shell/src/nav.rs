//! One way to move about the console's screens, from any device.

use typein_machine::{Button, Event, MouseButton, Point};

use crate::bindings::Bindings;
use crate::devices::Device;
use crate::footer::{self, Hint};

/// Ticks before a held d-pad repeats, and between repeats.
const DELAY: u32 = 20;
const EVERY: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    /// Down, by so many rows.
    Rows(i32),
    /// Right, by one or minus one.
    Side(i32),
    Accept,
    Back,
    Hover(Point),
    Click(Point),
    Type(char),
    Erase,
}

impl Nav {
    /// A click on a hint in the footer is the move that it names.
    pub(crate) fn or_hint(self, hints: &[Hint<Self>], device: Device) -> Self {
        match self {
            Self::Click(at) => footer::command_at(hints, device, at).unwrap_or(self),
            _ => self,
        }
    }
}

#[derive(Default)]
pub struct Navigator {
    /// The direction held on a pad, and for how many ticks.
    held: Option<(Button, u32)>,
}

impl Navigator {
    /// With `bindings`, the players' own keys work too; without, letters are for typing.
    pub fn event(
        &mut self,
        event: Event,
        pointer: Point,
        bindings: Option<&Bindings>,
    ) -> Option<Nav> {
        match event {
            Event::Stroke(stroke) if !stroke.ctrl && !stroke.alt => named(stroke.key.name()),
            Event::Key { key, down: true } if named(key.name()).is_none() => {
                Some(pressed(bindings?.find(key)?.1))
            }
            Event::Text(character) if bindings.is_none() => Some(Nav::Type(character)),
            Event::Pointer(at) => Some(Nav::Hover(at)),
            Event::Mouse {
                button: MouseButton::Left,
                down: true,
            } => Some(Nav::Click(pointer)),
            Event::Wheel(notches) => Some(Nav::Rows(notches.saturating_neg())),
            Event::Start => Some(Nav::Back),
            Event::Pad { button, down, .. } => {
                self.held = (down && button < Button::A).then_some((button, 0));
                down.then(|| pressed(button))
            }
            _ => None,
        }
    }

    pub fn tick(&mut self) -> Option<Nav> {
        let (button, ticks) = self.held.as_mut()?;
        *ticks += 1;
        (*ticks >= DELAY && ticks.is_multiple_of(EVERY)).then(|| pressed(*button))
    }
}

fn named(key: &str) -> Option<Nav> {
    Some(match key {
        "up" => Nav::Rows(-1),
        "down" => Nav::Rows(1),
        "pageup" => Nav::Rows(-7),
        "pagedown" => Nav::Rows(7),
        "home" => Nav::Rows(i32::MIN),
        "end" => Nav::Rows(i32::MAX),
        "left" => Nav::Side(-1),
        "right" => Nav::Side(1),
        "enter" => Nav::Accept,
        "escape" => Nav::Back,
        "backspace" => Nav::Erase,
        _ => return None,
    })
}

fn pressed(button: Button) -> Nav {
    match button {
        Button::Left => Nav::Side(-1),
        Button::Right => Nav::Side(1),
        Button::Up => Nav::Rows(-1),
        Button::Down => Nav::Rows(1),
        Button::A => Nav::Accept,
        Button::B => Nav::Back,
    }
}

/// A row `by` further down a list of `count`. A single step wraps round; a leap stops at the end.
pub fn moved(row: usize, by: i32, count: usize) -> usize {
    let (to, count) = (row as i64 + i64::from(by), count.max(1) as i64);
    (if by.unsigned_abs() == 1 {
        to.rem_euclid(count)
    } else {
        to.clamp(0, count - 1)
    }) as usize
}
