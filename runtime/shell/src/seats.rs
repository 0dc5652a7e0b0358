//! Game pads: each has a player of its own, from its first press until it is unplugged.

use std::collections::BTreeSet;

use typein_machine::{Button, Buttons, Event, PLAYERS};

/// How far a stick must lean to press a direction, and how far back it must come to release it.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.35;

#[derive(Clone, Copy)]
pub enum PadChange {
    /// The system knows it for a game pad, so its stick counts as a first press too.
    Recognised,
    Unplugged,
    Start,
    Button(Button, bool),
    /// How far the stick leans, from -1 to 1.
    Across(f32),
    Upward(f32),
}

#[derive(Default)]
pub struct Seats {
    pads: [Option<Pad>; PLAYERS],
    recognised: BTreeSet<usize>,
}

#[derive(Default)]
struct Pad {
    id: usize,
    buttons: Buttons,
    stick: Buttons,
}

impl Seats {
    /// Takes news of the pad that the host calls `id`.
    pub fn change(&mut self, id: usize, change: PadChange) -> Vec<Event> {
        // Many a keyboard and mouse passes for a pad, and some have axes that move.
        let is_press = match change {
            PadChange::Recognised => {
                self.recognised.insert(id);
                false
            }
            PadChange::Unplugged => {
                self.recognised.remove(&id);
                false
            }
            PadChange::Start => true,
            PadChange::Button(_, down) => down,
            PadChange::Across(lean) | PadChange::Upward(lean) => {
                lean.abs() > PRESS && self.recognised.contains(&id)
            }
        };
        let own = (self.pads.iter()).position(|seat| seat.as_ref().is_some_and(|pad| pad.id == id));
        let free = || {
            self.pads
                .iter()
                .position(Option::is_none)
                .filter(|_| is_press)
        };
        let Some(player) = own.or_else(free) else {
            return Vec::new();
        };
        let pad = self.pads[player].get_or_insert(Pad {
            id,
            ..Pad::default()
        });
        let before = pad.held();
        match change {
            PadChange::Start => return vec![Event::Start],
            PadChange::Button(button, down) => pad.buttons.set(button, down),
            PadChange::Across(value) => pad.lean(Button::Left, Button::Right, value),
            PadChange::Upward(value) => pad.lean(Button::Down, Button::Up, value),
            PadChange::Unplugged => self.pads[player] = None,
            PadChange::Recognised => {}
        }
        let now = self.pads[player]
            .as_ref()
            .map(Pad::held)
            .unwrap_or_default();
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

#[cfg(test)]
mod tests {
    use super::*;

    const FIRE: PadChange = PadChange::Button(Button::A, true);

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
        (10..15).for_each(|id| drop(seats.change(id, FIRE)));
        (10..15).for_each(|id| drop(seats.change(id, PadChange::Button(Button::A, false))));
        assert_eq!(seats.change(11, FIRE), pad(1, Button::A, true));
        assert_eq!(seats.change(10, FIRE), pad(0, Button::A, true));
        assert_eq!(seats.change(14, FIRE), []);

        assert_eq!(
            seats.change(10, PadChange::Unplugged),
            pad(0, Button::A, false)
        );
        assert_eq!(seats.change(13, FIRE), pad(3, Button::A, true));
        assert_eq!(seats.change(14, FIRE), pad(0, Button::A, true));
    }

    #[test]
    fn a_device_that_only_passes_for_a_pad_takes_no_seat() {
        let mut seats = Seats::default();
        for change in [PadChange::Across(-1.0), PadChange::Button(Button::A, false)] {
            assert_eq!(seats.change(0, change), []);
        }
        assert_eq!(seats.change(1, PadChange::Recognised), []);
        assert_eq!(seats.change(2, FIRE), pad(0, Button::A, true));
    }

    #[test]
    fn a_stick_is_a_d_pad_that_does_not_chatter() {
        let mut seats = Seats::default();
        seats.change(0, PadChange::Recognised);
        let mut lean = |value| seats.change(0, PadChange::Upward(value));
        assert_eq!(lean(0.45), []);
        assert_eq!(lean(0.55), pad(0, Button::Up, true));
        assert_eq!(lean(0.45), []);
        assert_eq!(lean(0.0), pad(0, Button::Up, false));
    }
}
