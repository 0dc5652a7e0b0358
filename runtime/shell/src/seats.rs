//! Game pads: each has a player of its own for as long as it is plugged in.

use typein_machine::{Button, Buttons, Event, PLAYERS};

/// How far a stick must lean to press a direction, and how far back it must come to release it.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.35;

#[derive(Clone, Copy)]
pub enum PadChange {
    Plugged,
    Unplugged,
    Start,
    Button(Button, bool),
    /// How far the stick leans, from -1 to 1.
    Across(f32),
    Upward(f32),
}

#[derive(Default)]
pub struct Seats([Option<Pad>; PLAYERS]);

#[derive(Default)]
struct Pad {
    id: usize,
    buttons: Buttons,
    stick: Buttons,
}

impl Seats {
    /// Takes news of the pad that the host calls `id`.
    pub fn change(&mut self, id: usize, change: PadChange) -> Vec<Event> {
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
            PadChange::Start => return vec![Event::Start],
            PadChange::Button(button, down) => pad.buttons.set(button, down),
            PadChange::Across(value) => pad.lean(Button::Left, Button::Right, value),
            PadChange::Upward(value) => pad.lean(Button::Down, Button::Up, value),
            PadChange::Unplugged => self.0[player] = None,
            PadChange::Plugged => {}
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
        (10..15).for_each(|id| drop(seats.change(id, PadChange::Plugged)));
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
    fn a_stick_is_a_d_pad_that_does_not_chatter() {
        let mut seats = Seats::default();
        let mut lean = |value| seats.change(0, PadChange::Upward(value));
        assert_eq!(lean(0.45), []);
        assert_eq!(lean(0.55), pad(0, Button::Up, true));
        assert_eq!(lean(0.45), []);
        assert_eq!(lean(0.0), pad(0, Button::Up, false));
    }
}
