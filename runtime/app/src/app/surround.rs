//! What a host may show around the picture, and which keys it should keep from its own system.

use serde::Serialize;
use typein_machine::{Button, Event};
use typein_shell::Bindings;

use super::App;
use crate::hotkeys;
use crate::mode::Mode;
use crate::platform::Platform;

#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Surround {
    /// The game's own words.
    pub title: String,
    pub author: String,
    pub about: String,
    /// Keys, and what they do.
    pub hints: Vec<(Vec<String>, &'static str)>,
    pub has_game: bool,
    /// The game's text could not be read, so there is nothing to edit or to share.
    pub is_unread: bool,
    pub has_editors: bool,
    /// The cart at hand is not among the user's, and could be kept.
    pub is_stray: bool,
    /// It is the one that [`App::feature`] was given.
    pub is_featured: bool,
    /// Buttons would do nothing.
    pub is_all_typing: bool,
    /// An input method should be on.
    pub takes_text: bool,
    /// Nothing will happen until something is typed.
    pub awaits_text: bool,
}

impl<P: Platform> App<P> {
    pub fn surround(&self) -> Surround {
        let game = self.game.as_ref();
        let console = self.run().map(|run| run.console());
        let header = console.map(|it| it.header().clone()).unwrap_or_default();
        let reads = game.map(|game| game.reads()).unwrap_or_default();
        let keys = |buttons: &[Button]| {
            let label = |&button| self.devices.label(&self.settings.keys, 0, button);
            buttons.iter().map(label).collect()
        };
        let steering = [Button::Left, Button::Up, Button::Down, Button::Right];
        let leaving = if self.workbench.is_some() {
            "editors"
        } else {
            "pause"
        };
        let hints = [
            (reads.buttons, keys(&steering), "move"),
            (reads.buttons, keys(&[Button::A]), "button A"),
            (reads.buttons, keys(&[Button::B]), "button B"),
            (
                reads.answers,
                vec!["Enter".into()],
                "after you type an answer",
            ),
            (reads.text && !reads.answers, Vec::new(), "Type to play"),
            (reads.mouse, Vec::new(), "Uses the mouse"),
            (console.is_some(), vec!["Esc".into()], leaving),
        ];
        let hints = hints.into_iter();
        Surround {
            title: (header.title.or(game.map(|game| game.origin.stem()))).unwrap_or_default(),
            author: header.author.unwrap_or_default(),
            about: header.about.unwrap_or_default(),
            hints: (hints.filter_map(|(holds, keys, words)| holds.then_some((keys, words))))
                .collect(),
            has_game: game.is_some(),
            is_unread: game.is_some_and(|game| game.is_unread),
            has_editors: self.workbench.is_some(),
            is_stray: self.is_stray(),
            is_featured: game.is_some_and(|game| game.plan.is_last),
            is_all_typing: self.is_all_typing(),
            takes_text: self.takes_text(),
            awaits_text: self.awaits_text(),
        }
    }

    /// Whether an input method should be on.
    pub fn takes_text(&self) -> bool {
        self.mode() == Mode::Menu || self.awaits_text() || self.is_all_typing()
    }

    fn awaits_text(&self) -> bool {
        match self.mode() {
            Mode::Playing => self.run().is_some_and(|run| run.console().is_asking()),
            Mode::Editing => {
                (self.workbench.as_ref()).is_some_and(|bench| bench.editor.takes_text())
            }
            _ => false,
        }
    }

    fn is_all_typing(&self) -> bool {
        let reads = self.game.as_ref().map(|game| game.reads());
        self.mode() == Mode::Playing && reads.is_some_and(|reads| reads.text && !reads.buttons)
    }

    /// Whether an event would do something here. A browser keeps the shortcuts that would not.
    pub fn takes(&self, event: Event) -> bool {
        let in_editors = |stroke| {
            let bench = self
                .workbench
                .as_ref()
                .filter(|_| self.mode() == Mode::Editing);
            bench.is_some_and(|bench| bench.editor.takes(stroke))
        };
        hotkeys::command_for(event, self.situation()).is_some()
            || match event {
                Event::Stroke(stroke) => {
                    let is_plain = !stroke.ctrl && !stroke.alt;
                    let is_function =
                        Bindings::is_reserved(stroke.key) && stroke.key.name() != "escape";
                    (is_plain && !is_function) || in_editors(stroke)
                }
                Event::Text(_) => true,
                _ => false,
            }
    }

    /// For a host that knows what is printed on the keys, or that there are none.
    pub fn devices(&mut self) -> &mut typein_shell::Devices {
        &mut self.devices
    }
}
