//! Which keys are which player's buttons.

use typein_machine::{Button, Key, Labels};

/// The keys of the two players who share the keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([[Vec<Key>; Button::ALL.len()]; Self::PLAYERS]);

impl Default for Bindings {
    fn default() -> Self {
        // Z and X suit one person; K and L leave room for another at WASD.
        let names = [
            ["left", "right", "up", "down", "z k enter", "x l"],
            ["a", "d", "w", "s", "f space", "g"],
        ];
        Self(names.map(|buttons| {
            buttons.map(|keys| keys.split(' ').filter_map(Key::from_name).collect())
        }))
    }
}

impl Bindings {
    pub const PLAYERS: usize = Labels::KEYBOARDS;

    /// Whether the console keeps a key for itself: Esc and the function keys.
    pub fn is_reserved(key: Key) -> bool {
        key.name() == "escape"
            || key
                .name()
                .strip_prefix('f')
                .is_some_and(|number| !number.is_empty())
    }

    pub fn keys(&self, player: usize, button: Button) -> &[Key] {
        &self.0[player][button as usize]
    }

    /// The player and the button that a key drives.
    pub fn find(&self, key: Key) -> Option<(usize, Button)> {
        let mut all =
            (0..Self::PLAYERS).flat_map(|player| Button::ALL.map(|button| (player, button)));
        all.find(|&(player, button)| self.keys(player, button).contains(&key))
    }

    /// Makes `key` the one key of a button. A button that would be left with none gets the old ones.
    pub fn bind(&mut self, player: usize, button: Button, key: Key) {
        let old = std::mem::take(&mut self.0[player][button as usize]);
        if let Some((player, button)) = self.find(key) {
            let keys = &mut self.0[player][button as usize];
            keys.retain(|other| *other != key);
            if keys.is_empty() {
                *keys = old;
            }
        }
        self.0[player][button as usize] = vec![key];
    }

    /// Gives a button these keys, taking them from any other.
    pub fn set(&mut self, player: usize, button: Button, keys: Vec<Key>) {
        let all = self.0.iter_mut().flatten();
        all.for_each(|others| others.retain(|key| !keys.contains(key)));
        self.0[player][button as usize] = keys;
    }
}
