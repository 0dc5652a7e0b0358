//! What moving about the menu, the panels and the error screen does.

use std::sync::Arc;

use typein_machine::Event;
use typein_machine::sound::SoundCommand;
use typein_shell::{Bindings, Hint, MenuChoice, Nav, footer};

use super::App;
use super::playing::Journey;
use super::questions::STARTLED_TICKS;
use crate::command::Command;
use crate::game::Game;
use crate::mode::Mode;
use crate::platform::Platform;

const MOVE_SOUND: &str = "t255 v6 o5 l64 g";
const ACCEPT_SOUND: &str = "t255 v8 o5 l32 c>c";

pub const MENU_HINTS: &[Hint<Command>] = &[
    Hint::new("Enter", "play", Command::Navigate(Nav::Accept)).on_pad("A"),
    Hint::new("F2", "edit", Command::Edit),
    Hint::new("F4", "share", Command::Share),
    Hint::new("Esc", "more", Command::Navigate(Nav::Back)).on_pad("B"),
];
const STOPPED_HINTS: &[Hint<Command>] = &[
    Hint::new("Enter", "restart", Command::Navigate(Nav::Accept)).on_pad("A"),
    Hint::new("F2", "edit", Command::Edit),
    Hint::new("Esc", "menu", Command::Navigate(Nav::Back)).on_pad("B"),
];

impl<P: Platform> App<P> {
    /// An event that is no hotkey, and is not for the editors.
    pub(super) fn steer(&mut self, event: Event) {
        let mode = self.mode();
        let bindings = (mode != Mode::Menu).then_some(&self.settings.keys);
        let nav = (self.navigator).event(event, self.devices.pointer(), bindings);
        let is_startled = self.startled > 0
            && match event {
                Event::Key { .. } | Event::Pad { .. } => {
                    matches!(mode, Mode::Stopped | Mode::Question)
                }
                Event::Stroke(_) | Event::Mouse { .. } => mode == Mode::Question,
                _ => false,
            };
        match (event, &mut self.controls) {
            (Event::Key { down: true, .. } | Event::Pad { down: true, .. }, _)
                if is_startled && mode == Mode::Question =>
            {
                self.startled = STARTLED_TICKS;
            }
            _ if is_startled => {}
            (Event::Key { key, down }, Some(controls))
                if mode == Mode::Controls
                    && controls.is_listening()
                    && !Bindings::is_reserved(key) =>
            {
                controls.hear(key, down, &mut self.settings.keys);
            }
            _ => nav.into_iter().for_each(|nav| self.navigate(nav)),
        }
    }

    /// A direction that is held on a pad repeats.
    pub(super) fn tick_steering(&mut self) {
        self.startled = self.startled.saturating_sub(1);
        self.deaf = self.deaf.saturating_sub(1);
        if let Some(nav) = self.navigator.tick().filter(|_| self.startled == 0) {
            self.navigate(nav);
        }
    }

    pub(super) fn navigate(&mut self, nav: Nav) {
        let mode = self.mode();
        if matches!(mode, Mode::Playing | Mode::Editing)
            || (self.is_leaving() && mode != Mode::Question)
        {
            return;
        }
        match nav {
            Nav::Rows(_) | Nav::Side(_) if mode != Mode::Stopped => self.blip(MOVE_SOUND),
            Nav::Accept => self.blip(ACCEPT_SOUND),
            _ => {}
        }
        let command = match (mode, nav) {
            (Mode::Question, _) => self.navigate_question(nav),
            (Mode::Controls, _) => {
                (self.controls).take_if(|controls| {
                    !controls.navigate(nav, &mut self.settings.keys, self.devices.in_hand)
                });
                None
            }
            (Mode::Panel, _) => self.navigate_panel(nav),
            (Mode::Stopped, Nav::Accept) => Some(Command::Restart),
            (Mode::Stopped, Nav::Back) => self.platform.features().menu.then_some(Command::Menu),
            (Mode::Stopped, Nav::Click(at)) => {
                footer::command_at(self.stopped_hints(), self.devices.in_hand, at)
            }
            (Mode::Menu, _) => self.navigate_menu(nav),
            _ => None,
        };
        command
            .into_iter()
            .for_each(|command| self.perform(command));
    }

    /// The footer once a cart has failed or quit.
    pub(super) fn stopped_hints(&self) -> &'static [Hint<Command>] {
        // Trying again cannot mend a cut link.
        let is_hopeless = |game: &Game| game.is_unread && game.origin.path().is_none();
        match self.platform.features().menu {
            true if self.game.as_ref().is_some_and(is_hopeless) => &STOPPED_HINTS[2..],
            true => STOPPED_HINTS,
            false => &STOPPED_HINTS[..1],
        }
    }

    fn navigate_menu(&mut self, nav: Nav) -> Option<Command> {
        if !self.shows_menu() {
            return None;
        }
        let choice = self.menu.navigate(nav);
        if let Some(entry) = self.menu.selected() {
            self.settings.place.clone_from(&entry.id);
        }
        match (choice, nav) {
            (Some(MenuChoice::Play), _) => {
                let origin = self.shelf.origin(&self.settings.place)?.clone();
                self.travel(Journey::Cart(origin));
                None
            }
            (Some(MenuChoice::More), _) => Some(Command::Options),
            (None, Nav::Click(at)) => footer::command_at(MENU_HINTS, self.devices.in_hand, at),
            (None, _) => None,
        }
    }

    fn blip(&mut self, mml: &str) {
        if let Ok(track) = typein_cart::mml::parse_effect(mml) {
            self.platform.sound(SoundCommand::Effect {
                track: Arc::new(track),
                channel: None,
                looping: false,
            });
        }
    }
}
