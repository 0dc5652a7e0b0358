//! What moving about the menu, the panels and the error screen does.

use std::sync::Arc;

use typein_machine::sound::SoundCommand;
use typein_machine::{Key, Stroke};

use super::{Destination, Request, Shell};
use crate::menu::Choice;
use crate::nav::Nav;
use crate::options::Item;
use crate::rebinding::Rebinding;
use crate::{Settings, paint};

const MOVE_SOUND: &str = "t255 v6 o5 l64 g";
const ACCEPT_SOUND: &str = "t255 v8 o5 l32 c>c";

impl Shell {
    pub(super) fn navigate(&mut self, nav: Nav) {
        if self.is_playing() {
            return;
        }
        match nav {
            Nav::Rows(_) | Nav::Side(_) if self.fault().is_none() => self.blip(MOVE_SOUND),
            Nav::Accept => self.blip(ACCEPT_SOUND),
            _ => {}
        }
        if let Some(rebinding) = &mut self.rebinding {
            if !rebinding.navigate(nav, &mut self.settings.keys) {
                self.rebinding = None;
            }
        } else if let Some(options) = &mut self.options {
            if let Some(item) = options.navigate(nav, &mut self.settings) {
                self.choose(item);
            }
        } else if self.game.is_some() {
            match nav {
                Nav::Accept => self.choose(Item::Restart),
                Nav::Back if self.features.menu => self.choose(Item::Menu),
                Nav::Click(at) => paint::hint_at(self.stopped_hints(), at)
                    .into_iter()
                    .for_each(|key| self.press(key)),
                _ => {}
            }
        } else {
            match self.menu.navigate(nav) {
                Some(Choice::Play(id)) => self.open(id),
                Some(Choice::Key(key)) => self.press(key),
                Some(Choice::Options) => {
                    let items = self.items(
                        &[],
                        &self.features.menu_items,
                        self.features.window.then_some(Item::Quit),
                    );
                    self.open_panel("Typein", items);
                }
                None => {}
            }
            if let Some(listing) = self.menu.selected() {
                self.settings.place.clone_from(&listing.id);
            }
        }
    }

    /// The footer once a cart has failed or quit.
    pub(super) fn stopped_hints(&self) -> &'static [(&'static str, &'static str)] {
        &[("Enter", "restart"), ("F2", "edit"), ("Esc", "menu")]
            [..if self.features.menu { 3 } else { 1 }]
    }

    /// Acts as the key that a footer names.
    fn press(&mut self, name: &str) {
        match (name, Key::from_name(name)) {
            ("Enter", _) => self.navigate(Nav::Accept),
            ("Esc", _) => self.navigate(Nav::Back),
            (_, key) => self.requests.extend(key.map(|key| {
                Request::Stroke(Stroke {
                    key,
                    ctrl: false,
                    shift: false,
                    alt: false,
                })
            })),
        }
    }

    pub(super) fn items(
        &self,
        first: &[Item],
        hosts: &[&'static str],
        last: Option<Item>,
    ) -> Vec<Item> {
        let scale = self.features.window.then_some(Item::Scale);
        let settings = [
            Some(Item::Controls),
            Some(Item::Volume),
            scale,
            Some(Item::Fullscreen),
        ];
        let items = first.iter().copied().chain(settings.into_iter().flatten());
        items
            .chain(hosts.iter().copied().map(Item::Host))
            .chain(last)
            .collect()
    }

    fn choose(&mut self, item: Item) {
        match item {
            Item::Resume => {
                self.options = None;
                self.devices.settle(&self.settings.keys);
                self.requests
                    .push(Request::Sound(SoundCommand::Pause(false)));
            }
            Item::Host(label) => {
                self.choose(Item::Resume);
                self.requests.push(Request::Chosen(label));
            }
            Item::Restart => self.travel(Destination::Restart),
            Item::Menu => self.leave(),
            Item::Controls => self.rebinding = Some(Rebinding::default()),
            Item::Quit => self.requests.push(Request::Quit),
            Item::Volume | Item::Scale | Item::Fullscreen => {}
        }
    }

    pub(super) fn note_settings(&mut self, before: &Settings) {
        if self.settings.volume != before.volume {
            self.requests
                .push(Request::Sound(SoundCommand::Volume(self.settings.gain())));
        }
        if self.settings != *before {
            self.requests.push(Request::Settings);
        }
    }

    fn blip(&mut self, mml: &str) {
        if let Ok(track) = typein_cart::mml::parse_effect(mml) {
            let effect = SoundCommand::Effect {
                track: Arc::new(track),
                channel: None,
                looping: false,
            };
            self.requests.push(Request::Sound(effect));
        }
    }
}
