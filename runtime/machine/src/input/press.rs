//! What a key press means, whichever host saw it.

use super::{Event, Key, Stroke};

/// A key going down or coming up, as window systems and browsers report it.
#[derive(Clone, Copy, Debug)]
pub struct Press<'a> {
    /// By its place on the keyboard.
    pub physical: Option<Key>,
    /// By what the player's layout puts there.
    pub logical: Option<Key>,
    pub text: &'a str,
    pub down: bool,
    pub repeat: bool,
    /// Ctrl or Command.
    pub ctrl: bool,
    pub shift: bool,
    pub alt: bool,
    pub is_mac: bool,
}

impl Press<'_> {
    pub fn events(self) -> Vec<Event> {
        let Self {
            down,
            ctrl,
            shift,
            alt,
            ..
        } = self;
        let switched = self.physical.filter(|_| !self.repeat);
        let mut events = Vec::from_iter(switched.map(|key| Event::Key { key, down }));
        if !down {
            return events;
        }
        let text = || self.text.chars().filter(|typed| !typed.is_control());
        // Windows takes Ctrl and Alt together for AltGr, and a Mac types with Alt alone.
        let is_third_level = alt && (ctrl != self.is_mac) && text().next().is_some();
        if let Some(key) = self.logical.or(self.physical).filter(|_| !is_third_level) {
            events.push(Event::Stroke(Stroke {
                key,
                ctrl,
                shift,
                alt,
            }));
        }
        if is_third_level || !(ctrl || alt) {
            events.extend(text().map(Event::Text));
        }
        events
    }
}
