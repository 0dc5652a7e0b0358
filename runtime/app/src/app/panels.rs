//! The panels that the player opens, and the command on each of their rows.

use typein_convert::{Format, System};
use typein_machine::Event;
use typein_shell::{Device, Nav, Panel, Row};

use super::App;
use super::playing::Journey;
use super::questions::shortened;
use crate::command::Command;
use crate::game::Saving;
use crate::mode::Mode;
use crate::origin::Origin;
use crate::platform::Platform;
use crate::programs;
use crate::saves::Namesake;

const MOST_NAMESAKES: usize = 6;

/// A panel that shows. Its rows are worked out each time, so they are never out of date.
pub struct Open<Kind> {
    pub kind: Kind,
    pub selected: usize,
}

pub enum Sheet {
    /// The Esc panel.
    Options,
    Share,
    ShareMore,
    EarlierCopy(Origin),
    Delete(Origin),
    Programs(Vec<System>),
    Saves(Vec<Namesake>),
}

impl<P: Platform> App<P> {
    pub(super) fn open_panel(&mut self, kind: Sheet) {
        if let Sheet::Options = kind {
            self.saves.look_for_namesakes(&self.home);
        }
        if let Some(editor) = self.editor() {
            // The keys that are down now come up elsewhere.
            editor.handle(Event::FocusLost);
        }
        self.panel = Some(Open { kind, selected: 0 });
        // An old message would hide its last rows.
        self.controls = None;
        self.toasts.clear();
    }

    /// Opens the Esc panel, if a game is running.
    pub fn pause(&mut self) {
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
        let command = panel.navigate(
            nav,
            &mut self.panel.as_mut()?.selected,
            self.devices.in_hand,
        )?;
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

    pub(super) fn offer_programs(&mut self) {
        match programs::systems(&self.home) {
            systems if systems.len() > 1 => self.open_panel(Sheet::Programs(systems)),
            _ => self.perform(Command::Export(Format::Program(System::OWN))),
        }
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
            Sheet::Share => self.share_panel(),
            Sheet::ShareMore => more_panel(),
            Sheet::Programs(systems) => {
                let row = |&system: &System| {
                    export_row(&format!("For {}", system.name()), Format::Program(system))
                };
                Panel::new(
                    "As a program",
                    systems.iter().map(row).collect(),
                    Command::Share,
                )
            }
            Sheet::EarlierCopy(copy) => copy_panel(&shortened(&copy.file_name())),
            Sheet::Delete(cart) => delete_panel(&shortened(&cart.file_name())),
            Sheet::Saves(namesakes) => saves_panel(namesakes),
        }
    }

    fn options_panel(&self) -> Panel<Command> {
        let (has, settings) = (self.platform.features(), &self.settings);
        let in_game = self.game.is_some();
        let volume = Row::setting("Volume", settings.volume.to_string(), Command::Volume);
        let scale = Row::setting("Scale", format!("{}x", settings.scale), Command::Scale);
        let fullscreen = Row::switch("Full screen", settings.fullscreen, Command::Fullscreen);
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
            (
                has.menu && !in_game,
                Row::new("Open a file…", Command::Open),
            ),
            (has.menu && !in_game, Row::new("New cart", Command::NewCart)),
            (
                self.is_stray() && !has.window,
                Row::new("Keep in my carts", Command::KeepInCarts),
            ),
            (
                has.menu && in_game,
                Row::new("Edit this game", Command::Edit),
            ),
            // A desktop has its own ways with files.
            (
                !has.window && self.own_selected().is_some(),
                Row::new("Delete this cart…", Command::OfferDelete),
            ),
            (true, Row::new("Share", Command::Share)),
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

    fn share_panel(&self) -> Panel<Command> {
        let in_game = self.game.is_some();
        let with_key = |label: &str, key: &str, command| match self.devices.in_hand {
            Device::Keyboard => Row::new(format!("{label:20}{key}"), command),
            Device::Pad => Row::new(label, command),
        };
        let rows = [
            (
                self.is_stray(),
                Row::new("Keep in my carts", Command::KeepInCarts),
            ),
            (true, export_row("As a cart", Format::Text)),
            (true, export_row("As a picture", Format::Picture)),
            (
                self.platform.features().window,
                Row::new("As a program", Command::OfferPrograms),
            ),
            (true, export_row("As a web page", Format::Page)),
            (true, Row::new("Copy a link", Command::CopyLink)),
            (true, Row::new("Copy as text", Command::CopyCart)),
            (
                self.shows_menu(),
                Row::new("Paste a cart", Command::PasteCart),
            ),
            (in_game, with_key("Screenshot", "F8", Command::Screenshot)),
            (in_game, with_key("GIF of last 10 s", "F9", Command::Gif)),
            (true, Row::new("More…", Command::ShareMore)),
        ];
        Panel::new("Share", offered(rows), Command::Resume)
    }
}

fn export_row(label: &str, format: Format) -> Row<Command> {
    Row::new(label, Command::Export(format))
}

fn copy_panel(name: &str) -> Panel<Command> {
    let rows = vec![
        Row::new(
            format!("Go on with {name}"),
            Command::EditCopy { is_earlier: true },
        ),
        Row::new("Start a new copy", Command::EditCopy { is_earlier: false }),
    ];
    Panel::new("Edit", rows, Command::Resume).with_text("You have a copy of this game already.")
}

fn delete_panel(name: &str) -> Panel<Command> {
    let rows = vec![
        Row::new("Keep it", Command::Resume),
        export_row("Download it first", Format::Text),
        Row::new("Delete it for good", Command::Delete),
    ];
    Panel::new("Delete it?", rows, Command::Resume)
        .with_text(format!("{name} cannot be brought back."))
}

fn more_panel() -> Panel<Command> {
    let rows = vec![
        export_row("A listing to print", Format::Spread),
        export_row("A listing as text", Format::Listing),
        export_row("The sprite sheet", Format::Sheet),
        Row::new("All my carts, as a ZIP", Command::ExportAll),
    ];
    Panel::new("Share", rows, Command::Share)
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
