//! Gathers events from the keyboard, the mouse and the pads into one [`Input`] a step.

use std::collections::BTreeMap;

use typein_machine::{Button, Event, Input, Key, Labels, MouseButton, PLAYERS, Point};

use crate::bindings::Bindings;
use crate::layout::Layout;

/// Presses that may wait for a step each. More would make a slow cart lag behind the player.
const MOST_WAITING: u8 = 2;
/// In bytes.
const MOST_TEXT: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Switch {
    Key(Key),
    Pad(usize, Button),
    MouseLeft,
    MouseRight,
}

/// Keeps a press until a step has seen it, however brief it was.
#[derive(Default)]
struct Latch {
    held: bool,
    waiting: u8,
    /// What the last step saw.
    seen: bool,
}

impl Latch {
    fn sample(&mut self) -> bool {
        // A new press shows as one only after a step that sees the key up.
        self.seen = if self.waiting > 0 {
            !self.seen
        } else {
            self.held
        };
        self.waiting = self.waiting.saturating_sub(self.seen.into());
        self.seen
    }
}

/// What the player has in hand, and so what hints should name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    /// Or the buttons that a phone shows.
    Pad,
}

#[derive(Default)]
pub struct Devices {
    /// The last that the first player used.
    pub in_hand: Device,
    pub layout: Layout,
    /// The last step's, so that steps share one copy.
    labels: Labels,
    latches: BTreeMap<Switch, Latch>,
    pointer: Point,
    wheel: i32,
    text: String,
}

impl Devices {
    /// Give it every event, whoever that is for.
    pub fn notice(&mut self, event: Event) {
        self.layout.event(event);
        match event {
            Event::Key { down: true, .. } => self.in_hand = Device::Keyboard,
            Event::Start | Event::Pad { player: 0, .. } => self.in_hand = Device::Pad,
            _ => {}
        }
    }

    /// What to tell a player to press for a button.
    pub fn label(&self, bindings: &Bindings, player: usize, button: Button) -> String {
        let has_keys = player > 0 || self.in_hand == Device::Keyboard;
        let key = bindings.keys(player, button).first().filter(|_| has_keys);
        key.map_or(Labels::on_pad(button).into(), |&key| self.layout.label(key))
    }

    pub fn event(&mut self, event: Event) {
        match event {
            Event::Key { key, down } if !Bindings::is_reserved(key) => {
                self.switch(Switch::Key(key), down)
            }
            Event::Pad {
                player,
                button,
                down,
            } if player < PLAYERS => self.switch(Switch::Pad(player, button), down),
            Event::Mouse {
                button: MouseButton::Left,
                down,
            } => self.switch(Switch::MouseLeft, down),
            Event::Mouse {
                button: MouseButton::Right,
                down,
            } => self.switch(Switch::MouseRight, down),
            Event::Pointer(at) => self.pointer = at,
            Event::Wheel(notches) => self.wheel = self.wheel.saturating_add(notches),
            Event::Text(character) => self.type_in(character),
            Event::Stroke(stroke) if stroke.key.name() == "enter" => self.type_in('\n'),
            Event::Stroke(stroke) if stroke.key.name() == "backspace" => {
                self.type_in(Input::BACKSPACE)
            }
            // Pads go on reporting without the focus.
            Event::FocusLost => self
                .latches
                .retain(|switch, _| matches!(switch, Switch::Pad(..))),
            _ => {}
        }
    }

    /// Drops what was meant for a menu. Directions that are still held stay held.
    pub fn settle(&mut self, bindings: &Bindings) {
        self.latches.retain(|switch, latch| {
            latch.waiting = 0;
            let button = match *switch {
                Switch::Key(key) => bindings.find(key).map(|(_, button)| button),
                Switch::Pad(_, button) => Some(button),
                Switch::MouseLeft | Switch::MouseRight => None,
            };
            button.is_some_and(|button| button < Button::A)
        });
        self.wheel = 0;
        self.text.clear();
    }

    /// The input for one step. Unless `shared`, both halves of the keyboard drive player 0.
    pub fn sample(&mut self, bindings: &Bindings, shared: bool) -> Input {
        let row = |player| Button::ALL.map(|button| self.label(bindings, player, button));
        let rows = std::array::from_fn(row);
        if rows != self.labels.rows() {
            self.labels = Labels::new(rows);
        }
        let mut input = Input {
            labels: self.labels.clone(),
            text: std::mem::take(&mut self.text),
            ..Input::default()
        };
        input.mouse.at = self.pointer;
        input.mouse.wheel = std::mem::take(&mut self.wheel);
        for (switch, latch) in &mut self.latches {
            if !latch.sample() {
                continue;
            }
            match *switch {
                Switch::Key(key) => {
                    input.keys.set(key, true);
                    // Its own player too, for the step in which a cart first asks about that one.
                    if let Some((player, button)) = bindings.find(key) {
                        input.pads[player].set(button, true);
                        input.pads[if shared { player } else { 0 }].set(button, true);
                    }
                }
                Switch::Pad(player, button) => input.pads[player].set(button, true),
                Switch::MouseLeft => input.mouse.left = true,
                Switch::MouseRight => input.mouse.right = true,
            }
        }
        input
    }

    pub fn pointer(&self) -> Point {
        self.pointer
    }

    fn switch(&mut self, switch: Switch, down: bool) {
        let latch = self.latches.entry(switch).or_default();
        if down && !latch.held {
            latch.waiting = MOST_WAITING.min(latch.waiting + 1);
        }
        latch.held = down;
    }

    fn type_in(&mut self, character: char) {
        if self.text.len() < MOST_TEXT {
            self.text.push(character);
        }
    }
}
