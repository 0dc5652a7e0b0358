//! Game pads: each has a player of its own for as long as it is plugged in.

use std::thread;

use gilrs::{Axis, EventType, Gilrs};
use typein_machine::{Button, Buttons, Event, PLAYERS};

/// How far a stick must lean to press a direction, and how far back it must come to release it.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.35;

/// Watches for pads on a thread of its own, since finding them would hold up the first frame.
pub fn start(report: impl Fn(Event) + Send + 'static) {
    thread::spawn(move || {
        // Without pads there is still the keyboard.
        let Ok(mut gilrs) = Gilrs::new() else { return };
        let mut seats = Seats::default();
        for (id, _) in gilrs.gamepads() {
            seats.change(id.into(), Change::Plugged);
        }
        loop {
            let Some(event) = gilrs.next_event_blocking(None) else {
                continue;
            };
            let change = match event.event {
                EventType::Connected => Change::Plugged,
                EventType::Disconnected => Change::Unplugged,
                EventType::ButtonPressed(button, _) => Change::Button(button, true),
                EventType::ButtonReleased(button, _) => Change::Button(button, false),
                EventType::AxisChanged(axis, value, _) => Change::Axis(axis, value),
                _ => continue,
            };
            seats
                .change(event.id.into(), change)
                .into_iter()
                .for_each(&report);
        }
    });
}

#[derive(Clone, Copy)]
enum Change {
    Plugged,
    Unplugged,
    Button(gilrs::Button, bool),
    Axis(Axis, f32),
}

#[derive(Default)]
struct Seats([Option<Pad>; PLAYERS]);

#[derive(Default)]
struct Pad {
    id: usize,
    buttons: Buttons,
    stick: Buttons,
}

impl Seats {
    fn change(&mut self, id: usize, change: Change) -> Vec<Event> {
        // A fifth pad gets a seat when one is free and it is next touched.
        let own = self
            .0
            .iter()
            .position(|seat| seat.as_ref().is_some_and(|pad| pad.id == id));
        let Some(player) = own.or_else(|| self.0.iter().position(Option::is_none)) else {
            return Vec::new();
        };
        let pad = self.0[player].get_or_insert(Pad {
            id,
            ..Pad::default()
        });
        let before = pad.held();
        match change {
            Change::Button(gilrs::Button::Start | gilrs::Button::Select, true) => {
                return vec![Event::Start];
            }
            Change::Button(button, down) => meaning(button)
                .into_iter()
                .for_each(|button| pad.buttons.set(button, down)),
            Change::Axis(Axis::LeftStickX, value) => pad.lean(Button::Left, Button::Right, value),
            Change::Axis(Axis::LeftStickY, value) => pad.lean(Button::Down, Button::Up, value),
            Change::Unplugged => self.0[player] = None,
            Change::Plugged | Change::Axis(..) => {}
        }
        let now = self.0[player].as_ref().map(Pad::held).unwrap_or_default();
        let changed = Button::ALL
            .into_iter()
            .filter(|&button| before.has(button) != now.has(button));
        changed
            .map(|button| Event::Pad {
                player,
                button,
                down: now.has(button),
            })
            .collect()
    }
}

impl Pad {
    fn held(&self) -> Buttons {
        Buttons(self.buttons.0 | self.stick.0)
    }

    fn lean(&mut self, negative: Button, positive: Button, value: f32) {
        for (button, lean) in [(negative, -value), (positive, value)] {
            self.stick.set(
                button,
                lean > if self.stick.has(button) {
                    RELEASE
                } else {
                    PRESS
                },
            );
        }
    }
}

fn meaning(button: gilrs::Button) -> Option<Button> {
    Some(match button {
        gilrs::Button::DPadLeft => Button::Left,
        gilrs::Button::DPadRight => Button::Right,
        gilrs::Button::DPadUp => Button::Up,
        gilrs::Button::DPadDown => Button::Down,
        gilrs::Button::South | gilrs::Button::North => Button::A,
        gilrs::Button::East | gilrs::Button::West => Button::B,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRE: Change = Change::Button(gilrs::Button::South, true);

    fn pad(player: usize, button: Button, down: bool) -> Vec<Event> {
        vec![Event::Pad {
            player,
            button,
            down,
        }]
    }

    #[test]
    fn each_pad_has_its_own_player_and_a_fifth_waits() {
        let mut seats = Seats::default();
        (10..15).for_each(|id| drop(seats.change(id, Change::Plugged)));
        assert_eq!(seats.change(11, FIRE), pad(1, Button::A, true));
        assert_eq!(seats.change(10, FIRE), pad(0, Button::A, true));
        assert_eq!(seats.change(14, FIRE), []);

        assert_eq!(
            seats.change(10, Change::Unplugged),
            pad(0, Button::A, false)
        );
        assert_eq!(seats.change(13, FIRE), pad(3, Button::A, true));
        assert_eq!(seats.change(14, FIRE), pad(0, Button::A, true));
    }

    #[test]
    fn a_stick_is_a_d_pad_that_does_not_chatter() {
        let mut seats = Seats::default();
        let mut lean = |value| seats.change(0, Change::Axis(Axis::LeftStickY, value));
        assert_eq!(lean(0.45), []);
        assert_eq!(lean(0.55), pad(0, Button::Up, true));
        assert_eq!(lean(0.45), []);
        assert_eq!(lean(0.0), pad(0, Button::Up, false));
    }
}
