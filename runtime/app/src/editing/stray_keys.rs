//! Keeps keys that were meant for a game or a panel from being typed into the cart.

use typein_machine::{Event, Key, Keys};

/// How long a player takes to notice that the game has stopped.
const REACTION_TICKS: u32 = 30;

#[derive(Default)]
pub struct StrayKeyFilter {
    /// Pressed since the editors last had a key.
    played: Keys,
    /// The key that is down for something other than the editors. Only the latest repeats.
    held: Option<Key>,
    startled: u32,
}

impl StrayKeyFilter {
    /// The editors have come up unasked, so the game's keys may be tapped a few times more.
    pub fn startle(&mut self) {
        self.startled = REACTION_TICKS;
    }

    pub fn tick(&mut self) {
        self.startled = self.startled.saturating_sub(1);
    }

    /// Give it every event. Tells whether this one is to be dropped.
    pub fn catches(&mut self, event: Event, editors_show: bool) -> bool {
        match event {
            Event::Key { key, down: true } => {
                if !editors_show || (self.startled > 0 && self.played.has(key)) {
                    self.played.set(key, true);
                    self.held = Some(key);
                } else {
                    *self = Self::default();
                }
            }
            Event::Key { key, .. } if self.held == Some(key) => self.held = None,
            Event::FocusLost => self.held = None,
            Event::Stroke(_) | Event::Text(_) => return editors_show && self.held.is_some(),
            _ => {}
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a tap of `letter` gets through.
    fn tap(filter: &mut StrayKeyFilter, letter: char, editors_show: bool) -> bool {
        let key = Key::from_name(&letter.to_string()).unwrap();
        let [down, up] = [true, false].map(|down| Event::Key { key, down });
        [down, Event::Text(letter), up].map(|event| filter.catches(event, editors_show))
            == [false; 3]
    }

    #[test]
    fn the_games_keys_type_again_after_a_moment_or_another_key() {
        let startled = || {
            let mut filter = StrayKeyFilter::default();
            assert!(tap(&mut filter, 'x', false));
            filter.startle();
            assert!(!tap(&mut filter, 'x', true));
            filter
        };
        let mut filter = startled();
        (0..REACTION_TICKS).for_each(|_| filter.tick());
        assert!(tap(&mut filter, 'x', true));
        let mut filter = startled();
        assert!(tap(&mut filter, 'e', true) && tap(&mut filter, 'x', true));
    }
}
