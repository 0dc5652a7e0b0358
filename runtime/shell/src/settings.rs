//! What the player has chosen, for the host to keep.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use typein_machine::{Button, Key};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: Bounded<1, VERSION>,
    pub volume: Bounded<0, 10>,
    pub scale: Bounded<1, 12>,
    pub fullscreen: bool,
    /// The id of the cart that the menu is on.
    pub place: String,
    pub keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Bounded(VERSION),
            volume: Bounded(8),
            scale: Bounded(4),
            fullscreen: false,
            place: String::new(),
            keys: Bindings::default(),
        }
    }
}

impl Settings {
    /// Squared, so that the steps sound even.
    pub fn gain(&self) -> f32 {
        (self.volume.get() as f32 / 10.0).powi(2)
    }
}

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Bounded<const LEAST: u32, const MOST: u32>(u32);

impl<const LEAST: u32, const MOST: u32> Bounded<LEAST, MOST> {
    pub fn get(self) -> u32 {
        self.0
    }

    pub fn adjust(&mut self, by: i32) {
        self.0 = self.0.saturating_add_signed(by).clamp(LEAST, MOST);
    }
}

impl<const LEAST: u32, const MOST: u32> TryFrom<u32> for Bounded<LEAST, MOST> {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        let within = (LEAST..=MOST).contains(&number);
        within.then_some(Self(number)).ok_or_else(|| {
            if LEAST == MOST {
                format!("this Typein knows only {MOST}")
            } else {
                format!("this must be from {LEAST} to {MOST}")
            }
        })
    }
}

/// The keys of the two players who share the keyboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Names", into = "Names")]
pub struct Bindings([[Vec<Key>; Button::ALL.len()]; Self::PLAYERS]);

/// By player, then by button.
type Names = BTreeMap<String, BTreeMap<String, Vec<String>>>;
const PLAYER_NAMES: [&str; Bindings::PLAYERS] = ["player1", "player2"];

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
    pub const PLAYERS: usize = 2;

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
}

impl From<Bindings> for Names {
    fn from(bindings: Bindings) -> Self {
        let buttons = |player| {
            let names = |button| {
                bindings
                    .keys(player, button)
                    .iter()
                    .map(|key| key.name().into())
                    .collect()
            };
            Button::ALL
                .map(|button| (button.name().into(), names(button)))
                .into()
        };
        (0..Bindings::PLAYERS)
            .map(|player| (PLAYER_NAMES[player].into(), buttons(player)))
            .collect()
    }
}

impl TryFrom<Names> for Bindings {
    type Error = String;

    fn try_from(names: Names) -> Result<Self, String> {
        let mut bindings = Self::default();
        for (player, buttons) in names {
            let found = PLAYER_NAMES.iter().position(|name| *name == player);
            let player = found.ok_or_else(|| format!("`{player}` must be player1 or player2"))?;
            for (button, keys) in buttons {
                let button = Button::from_name(&button)
                    .ok_or_else(|| format!("`{button}` is not a button"))?;
                let key = |name: &String| {
                    let found = Key::from_name(name).filter(|key| !Self::is_reserved(*key));
                    found.ok_or_else(|| format!("`{name}` is not a key that a game can use"))
                };
                let keys = keys.iter().map(key).collect::<Result<Vec<_>, _>>()?;
                bindings
                    .0
                    .iter_mut()
                    .flatten()
                    .for_each(|others| others.retain(|key| !keys.contains(key)));
                bindings.0[player][button as usize] = keys;
            }
        }
        Ok(bindings)
    }
}
