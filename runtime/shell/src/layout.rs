//! What is printed on the player's keys. Few systems will say, so it is learnt from what they type.

use std::collections::BTreeMap;

use typein_machine::{Event, Key};

#[derive(Clone, Default, PartialEq)]
pub struct Layout {
    /// By the key's place.
    printed: BTreeMap<Key, char>,
    /// It is down, and whatever is typed next came from it.
    pressed: Option<Key>,
}

impl Layout {
    pub fn event(&mut self, event: Event) {
        match event {
            Event::Key { key, down } => self.pressed = down.then_some(key),
            Event::Stroke(stroke) if stroke.shift => self.pressed = None,
            Event::Text(character) => {
                (self.pressed.take().into_iter()).for_each(|key| self.learn(key, character));
            }
            _ => {}
        }
    }

    /// A keyboard for another alphabet has the US letters printed on it too, so those stay.
    pub fn learn(&mut self, key: Key, character: char) {
        if !character.is_ascii_graphic() || key.name().starts_with("num") {
            return;
        }
        self.printed.insert(key, character.to_ascii_uppercase());
        // Layouts mostly swap two letters. So one press of a German Z also tells where the Y is.
        let own = key.name().parse::<char>().ok();
        if let Some((other, own)) = Key::from_name(&character.to_string()).zip(own)
            && character.is_ascii_alphabetic()
            && own.is_ascii_alphabetic()
        {
            (self.printed.entry(other)).or_insert(own.to_ascii_uppercase());
        }
    }

    pub fn label(&self, key: Key) -> String {
        match (self.printed.get(&key), key.name()) {
            (Some(printed), _) => printed.to_string(),
            (_, "left") => "←".into(),
            (_, "right") => "→".into(),
            (_, "up") => "↑".into(),
            (_, "down") => "↓".into(),
            (_, name) => name[..1].to_uppercase() + &name[1..],
        }
    }
}
