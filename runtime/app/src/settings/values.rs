//! The settings themselves.

use std::ops::RangeInclusive;

use serde_json::Value;
use typein_machine::{Button, Key};
use typein_shell::Bindings;

use super::notation::Entry;

pub const VERSION: u32 = 1;
const VOLUMES: RangeInclusive<u32> = 0..=10;
const SCALES: RangeInclusive<u32> = 1..=12;
const NAMES: [&str; 6] = ["volume", "scale", "fullscreen", "place", "address", "keys"];
const PLAYERS: [&str; Bindings::PLAYERS] = ["player1", "player2"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub volume: u32,
    pub scale: u32,
    pub fullscreen: bool,
    /// The id of the cart that the menu is on.
    pub place: String,
    /// The console page that links lead to. Only the user writes it.
    pub address: String,
    pub keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 8,
            scale: 4,
            fullscreen: false,
            place: String::new(),
            address: String::new(),
            keys: Bindings::default(),
        }
    }
}

impl Settings {
    /// Squared, so that the steps sound even.
    pub fn gain(&self) -> f32 {
        (self.volume as f32 / 10.0).powi(2)
    }

    pub(crate) fn adjust_volume(&mut self, by: i32) {
        self.volume = adjusted(self.volume, by, VOLUMES);
    }

    pub(crate) fn adjust_scale(&mut self, by: i32) {
        self.scale = adjusted(self.scale, by, SCALES);
    }

    /// In the order that a new file has them.
    pub(super) fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        let mut put = |path: &[&str], value| {
            entries.push((path.iter().map(|&name| name.into()).collect(), value))
        };
        put(&["version"], VERSION.into());
        put(&["volume"], self.volume.into());
        put(&["scale"], self.scale.into());
        put(&["fullscreen"], self.fullscreen.into());
        put(&["place"], self.place.as_str().into());
        for (player, name) in PLAYERS.into_iter().enumerate() {
            for button in Button::ALL {
                let keys = self.keys.keys(player, button).iter().map(|key| key.name());
                put(&["keys", name, button.name()], keys.collect());
            }
        }
        entries
    }

    /// Takes one entry, or says what is wrong with it.
    pub(super) fn set(&mut self, path: &[String], value: &Value) -> Result<(), String> {
        let path: Vec<_> = path.iter().map(String::as_str).collect();
        match path[..] {
            ["version"] => {}
            ["volume"] => self.volume = whole_number("volume", value, VOLUMES)?,
            ["scale"] => self.scale = whole_number("scale", value, SCALES)?,
            ["fullscreen"] => {
                self.fullscreen = (value.as_bool()).ok_or("`fullscreen` must be true or false")?
            }
            ["place"] => self.place = value.as_str().ok_or("`place` must be in quotes")?.into(),
            ["address"] => {
                self.address = value.as_str().ok_or("`address` must be in quotes")?.into()
            }
            ["keys", player, button] => self.set_keys(player, button, value)?,
            _ => {
                let name = path.join(".");
                let near = typein_cart::closest(path.last().unwrap_or(&""), NAMES);
                let advice = match near.filter(|near| *near != name) {
                    Some(near) if path.len() > 1 => format!("; `{near}` goes above any [heading]"),
                    Some(near) => format!("; did you mean `{near}`?"),
                    None => String::new(),
                };
                return Err(format!("`{name}` is not a setting{advice}"));
            }
        }
        Ok(())
    }

    fn set_keys(&mut self, player: &str, button: &str, names: &Value) -> Result<(), String> {
        let found = PLAYERS.iter().position(|name| *name == player);
        let player = found.ok_or_else(|| format!("`{player}` must be player1 or player2"))?;
        let found = Button::from_name(button);
        let button = found.ok_or_else(|| match NAMES.contains(&button) {
            true => format!("`{button}` goes above any [heading]"),
            false => format!("`{button}` is not a button"),
        })?;
        let key = |name: &Value| {
            let found = name.as_str().and_then(Key::from_name);
            let found = found.filter(|key| !Bindings::is_reserved(*key));
            found.ok_or_else(|| format!("{name} is not a key that a game can use"))
        };
        let names = (names.as_array()).ok_or(r#"keys go in a list, such as ["z", "k"]"#)?;
        let keys = names.iter().map(key).collect::<Result<_, _>>()?;
        self.keys.set(player, button, keys);
        Ok(())
    }
}

fn adjusted(number: u32, by: i32, range: RangeInclusive<u32>) -> u32 {
    (number.saturating_add_signed(by)).clamp(*range.start(), *range.end())
}

fn whole_number(name: &str, value: &Value, range: RangeInclusive<u32>) -> Result<u32, String> {
    let number = value.as_u64().and_then(|number| u32::try_from(number).ok());
    let (least, most) = (range.start(), range.end());
    (number.filter(|number| range.contains(number)))
        .ok_or_else(|| format!("`{name}` must be a whole number from {least} to {most}"))
}
