//! The panels that the player opens, and the command on each of their rows.

use typein_convert::Format;
use typein_shell::{Nav, Panel, Row};

use super::App;
use super::playing::Journey;
use super::questions::shortened;
use crate::command::Command;
use crate::game::Saving;
use crate::mode::Mode;
use crate::platform::Platform;
use crate::saves::Namesake;

const EXPORTS: [(&str, Format); 4] = [
    ("As a cart", Format::Text),
    ("As a picture", Format::Picture),
    ("As a program", Format::Program),
    ("As a web page", Format::Page),
];
const MOST_NAMESAKES: usize = 6;

/// A panel that shows. Its rows are worked out each time, so they are never out of date.
pub struct Open<Kind> {
    pub kind: Kind,
    pub selected: usize,
}

pub enum Sheet {
    /// The Esc panel.
    Options,
    Share {
        /// The cart is a file that the menu does not list.
        is_stray: bool,
    },
    Saves(Vec<Namesake>),
}

impl<P: Platform> App<P> {
    pub(super) fn open_panel(&mut self, kind: Sheet) {
        if let Sheet::Options = kind {
            self.saves.look_for_namesakes(&self.home);
        }
        self.panel = Some(Open { kind, selected: 0 });
        // An old message would hide its last rows.
        self.controls = None;
        self.toasts.clear();
    }

    /// Opens the Esc panel, if a game is running.
    pub(super) fn pause(&mut self) {
        if self.mode() == Mode::Playing {
            self.open_panel(Sheet::Options);
        }
    }

    pub(super) fn resume(&mut self) {
        (self.panel, self.controls) = (None, None);
        self.devices.settle(&self.settings.keys);
    }

    pub(super) fn navigate_panel(&mut self, nav: Nav) -> Option<Command> {
        let panel = self.sheet(&self.panel.as_ref()?.kind);
        let command = panel.navigate(nav, &mut self.panel.as_mut()?.selected)?;
        let stays = matches!(
            command,
            Command::Controls | Command::Volume(_) | Command::Scale(_) | Command::Fullscreen
        );
        // These close it with the circle, or not at all if the player goes back.
        let leaves = matches!(
            command,
            Command::Restart | Command::Menu | Command::CopySave(_) | Command::Quit
        );
        if !stays && !leaves {
            self.resume();
        }
        Some(command)
    }

    pub(super) fn copy_save(&mut self, index: usize) {
        if let Some(Sheet::Saves(namesakes)) = self.panel.as_ref().map(|open| &open.kind)
            && let Some((other, save)) = namesakes.get(index).zip(self.saves.current())
        {
            save.replace(other.data.clone());
            self.travel(Journey::Restart);
        }
    }

    pub(super) fn sheet(&self, sheet: &Sheet) -> Panel<Command> {
        match sheet {
            Sheet::Options => self.options_panel(),
            Sheet::Share { is_stray } => self.share_panel(*is_stray),
            Sheet::Saves(namesakes) => saves_panel(namesakes),
        }
    }

    fn options_panel(&self) -> Panel<Command> {
        let (has, settings) = (self.platform.features(), &self.settings);
        let in_game = self.game.is_some();
        let volume = Row::setting("Volume", settings.volume.to_string(), Command::Volume);
        let scale = Row::setting("Scale", format!("{}x", settings.scale), Command::Scale);
        let fills = if settings.fullscreen { "on" } else { "off" };
        let fullscreen = Row::setting("Full screen", fills.into(), |_| Command::Fullscreen);
        let rows = [
            (in_game, Row::new("Resume", Command::Resume)),
            (in_game, Row::new("Restart", Command::Restart)),
            (true, Row::new("Controls", Command::Controls)),
            (true, volume),
            (has.window, scale),
            (true, fullscreen),
            (
                self.saves.has_namesakes,
                Row::new("Copy a save", Command::OfferSaves),
            ),
            (has.menu && !in_game, Row::new("New cart", Command::NewCart)),
            (has.menu && in_game, Row::new("Edit", Command::Edit)),
            (has.sharing, Row::new("Share", Command::Share)),
            (has.menu && in_game, Row::new("Menu", Command::Menu)),
            (
                has.window && !(has.menu && in_game),
                Row::new("Quit", Command::Quit),
            ),
        ];
        let title = match self.game.as_ref().map(|game| game.saving) {
            None => "Typein",
            Some(Saving::On) => "Paused",
            Some(_) => "Paused (saving off)",
        };
        Panel::new(title, offered(rows), Command::Resume)
    }

    fn share_panel(&self, is_stray: bool) -> Panel<Command> {
        let in_game = self.game.is_some();
        let keep = (is_stray, Row::new("Keep in my carts", Command::KeepInCarts));
        let exports =
            EXPORTS.map(|(label, format)| (true, Row::new(label, Command::Export(format))));
        let rest = [
            (true, Row::new("Copy as text", Command::CopyCart)),
            (!in_game, Row::new("Paste a cart", Command::PasteCart)),
            (
                in_game,
                Row::new("Screenshot       F8", Command::Screenshot),
            ),
            (in_game, Row::new("GIF of last 10 s F9", Command::Gif)),
        ];
        let rows = [keep].into_iter().chain(exports).chain(rest);
        Panel::new("Share", offered(rows), Command::Resume)
    }
}

fn saves_panel(namesakes: &[Namesake]) -> Panel<Command> {
    let copies = namesakes.iter().take(MOST_NAMESAKES).enumerate();
    let copies = copies.map(|(index, other)| {
        Row::new(
            format!("{}: {}", shortened(&other.label), other.data),
            Command::CopySave(index),
        )
    });
    let rows = [Row::new("Leave it as it is", Command::Resume)]
        .into_iter()
        .chain(copies);
    Panel::new("Copy a save?", rows.collect(), Command::Resume).with_text(
        "Another cart with this title has saved data. A copy replaces this cart's own, and it starts again.",
    )
}

/// The rows whose conditions hold.
pub fn offered(rows: impl IntoIterator<Item = (bool, Row<Command>)>) -> Vec<Row<Command>> {
    let rows = rows.into_iter();
    rows.filter_map(|(holds, row)| holds.then_some(row))
        .collect()
}
