//! The application's state, and its three ways in: an event, a tick and an answer.

mod closing;
mod commands;
mod editing;
mod messages;
mod opening;
mod panels;
mod picture;
mod playing;
mod questions;
mod sharing;
mod steering;
mod storing;
mod surround;

use std::collections::VecDeque;

use typein_console::{Alarm, Clock, Run};
use typein_machine::sound::SoundCommand;
use typein_machine::{Event, HEIGHT, Screen, Transition, WIDTH};
use typein_shell::{Controls, Devices, Menu, MenuEntry, Navigator, Toast};

use crate::command::Command;
use crate::editing::{StrayKeyFilter, Workbench};
use crate::game::Game;
use crate::home::Home;
use crate::hotkeys::{self, Situation};
use crate::mode::Mode;
use crate::origin::Origin;
use crate::platform::{Answer, Platform, Setup, SpareFolder};
use crate::readout::Readout;
use crate::recent::Recent;
use crate::saves::Saves;
use crate::settings::{Settings, SettingsFile};
use crate::shelf::Shelf;
use crate::writes::Writes;
pub use surround::Surround;

pub struct App<P> {
    pub platform: P,
    home: Home,
    spare_folders: Vec<SpareFolder>,
    address: Option<String>,
    alarm: Alarm,
    clock: Clock,
    seeds: fastrand::Rng,

    // What is on show, from the bottom up. `Self::mode` says which has the input.
    menu: Menu,
    workbench: Option<Workbench>,
    game: Option<Game>,
    panel: Option<panels::Open<panels::Sheet>>,
    controls: Option<Controls>,
    question: Option<panels::Open<questions::Question>>,
    /// The first shows, and the rest wait.
    toasts: VecDeque<Toast>,
    readout: Option<Readout>,
    /// The circle, and what happens once it has closed.
    transition: Option<(Transition, Option<playing::Journey>)>,
    screen: Screen,

    devices: Devices,
    navigator: Navigator,
    stray_keys: StrayKeyFilter,
    /// Ticks for which a player may still be pressing keys for a game that has stopped.
    startled: u32,
    /// Ticks for which presses are dropped, since they were made while a runaway held the window up.
    deaf: u32,

    shelf: Shelf,
    recent: Recent,
    settings: Settings,
    settings_file: SettingsFile,
    saves: Saves,
    writes: Writes,
    closing: Option<closing::Closing>,

    /// The volume and the pause that the synth was last told of.
    sounding: (Option<u32>, bool),
    has_stalled: bool,
}

impl<P: Platform> App<P> {
    /// Go on with [`Self::show_menu`], [`Self::play`] or [`Self::edit`].
    pub fn new(platform: P, setup: Setup) -> Self {
        let (settings_file, settings, troubles) = SettingsFile::open(setup.notation, &setup.home);
        let mut app = Self {
            platform,
            shelf: Shelf::new(setup.home.clone(), setup.bundled),
            home: setup.home,
            spare_folders: setup.spare_folders,
            address: setup.address,
            alarm: setup.alarm,
            clock: setup.clock,
            seeds: fastrand::Rng::with_seed(setup.seed),
            menu: Menu::default(),
            workbench: None,
            game: None,
            panel: None,
            controls: None,
            question: None,
            toasts: VecDeque::new(),
            readout: None,
            transition: None,
            screen: Screen::new(WIDTH, HEIGHT),
            devices: Devices::default(),
            navigator: Navigator::default(),
            stray_keys: StrayKeyFilter::default(),
            startled: 0,
            deaf: 0,
            recent: Recent::default(),
            settings,
            settings_file,
            saves: Saves::default(),
            writes: Writes::default(),
            closing: None,
            sounding: (None, false),
            has_stalled: false,
        };
        app.warn(troubles);
        app.serve();
        app
    }

    pub fn mode(&self) -> Mode {
        match &self.game {
            _ if self.question.is_some() => Mode::Question,
            _ if self.controls.is_some() => Mode::Controls,
            _ if self.panel.is_some() => Mode::Panel,
            Some(game) if game.is_running() => Mode::Playing,
            Some(_) => Mode::Stopped,
            None if self.workbench.is_some() => Mode::Editing,
            None => Mode::Menu,
        }
    }

    pub fn event(&mut self, event: Event) {
        let now = self.situation();
        self.devices.notice(event);
        if self.deaf > 0 && event.is_press() {
            return;
        }
        if self.stray_keys.catches(event, now.mode == Mode::Editing) {
            return;
        }
        // A question that comes up over the editors needs to know where the pointer is.
        if now.mode != Mode::Editing || matches!(event, Event::Pointer(_)) {
            self.devices.event(event);
        }
        let is_closing = self.closing.is_some() && now.mode != Mode::Question;
        match (hotkeys::command_for(event, now), self.editor()) {
            _ if is_closing => {}
            (Some(command), _) => self.perform(command),
            (None, Some(editor)) => editor.handle(event),
            (None, None) => self.steer(event),
        }
        self.serve();
    }

    /// Does what a button of the host's own asks for, unless a question is waiting for its answer.
    pub fn obey(&mut self, command: Command) {
        if self.question.is_none() && self.closing.is_none() && !self.is_leaving() {
            self.toasts.clear();
            self.perform(command);
            self.serve();
        }
    }

    /// A sixtieth of a second, with `behind` more to follow before anything is shown.
    pub fn tick(&mut self, behind: u32) {
        self.tick_steering();
        if self.closing.is_none() {
            self.tick_playing(behind);
            self.tick_editing();
            self.tick_menu();
        }
        if self.toasts.front_mut().is_some_and(Toast::tick) {
            self.toasts.pop_front();
        }
        self.tick_storing();
        self.serve();
    }

    /// Hears the platform's answers, and sends it whatever is due. Events and ticks do this
    /// themselves; while there are none, a host calls it for as long as [`Self::is_busy`].
    pub fn serve(&mut self) {
        loop {
            self.serve_editors();
            self.send_writes();
            match self.platform.answer() {
                Some(Answer::Written(written)) => self.hear_written(written),
                Some(Answer::Made(file)) => self.hear_made(file),
                Some(Answer::Pasted(text)) => self.hear_pasted(text),
                Some(Answer::Chosen(path)) => self.hear_chosen(path),
                Some(Answer::Picked(files)) => self.open(files),
                Some(Answer::Notice(notice)) => self.report(&notice, &notice, None),
                None => {
                    self.update_question();
                    // Closing may have left something more to write.
                    if !self.writes.is_flushing() {
                        break;
                    }
                }
            }
        }
        self.update_sound();
    }

    /// The window can no longer be seen, and ticks stop until it can, which may be never.
    pub fn hide(&mut self) {
        self.pause();
        self.flush();
        self.serve();
    }

    /// Whether time has gone on loading or fast-forwarding, which the game is not to catch up on.
    pub fn take_stall(&mut self) -> bool {
        std::mem::take(&mut self.has_stalled)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Says whether the display is filled, without making that the setting for the next time.
    pub fn assume_fullscreen(&mut self, fills: bool) {
        (self.settings_file).overlook(&mut self.settings, |own| own.fullscreen = fills);
    }

    /// The cart's run, even if it is paused or has failed.
    pub fn run(&self) -> Option<&Run> {
        self.game.as_ref()?.run.as_ref()
    }

    /// The cart that the menu is on, unless a game or the editors cover it.
    pub fn selected(&self) -> Option<&MenuEntry> {
        self.menu.selected().filter(|_| self.shows_menu())
    }

    /// Opens on the menu, or on work that an earlier start left unsaved.
    pub fn show_menu(&mut self) {
        self.restock();
        self.offer_recovery();
        self.serve();
    }

    fn situation(&self) -> Situation {
        Situation {
            mode: self.mode(),
            has_game: self.game.is_some(),
            has_editors: self.workbench.is_some(),
        }
    }

    fn shows_menu(&self) -> bool {
        self.platform.features().menu && self.game.is_none() && self.workbench.is_none()
    }

    /// The cart that the menu is on, if it is one of the user's.
    fn own_selected(&self) -> Option<Origin> {
        let origin = self.shelf.origin(&self.selected()?.id)?;
        origin.path().map(|_| origin.clone())
    }

    fn delete_selected(&mut self) -> anyhow::Result<()> {
        if let Some(Origin::File(path)) = self.own_selected() {
            self.home.storage.remove(&path)?;
            self.restock();
        }
        Ok(())
    }

    fn restock(&mut self) {
        if self.platform.features().menu {
            self.menu.stock(self.shelf.entries(), &self.settings.place);
        }
    }

    fn tick_menu(&mut self) {
        if self.shows_menu() {
            if self.shelf.has_changed(self.menu.selected()) {
                self.restock();
            }
            if let Some(entry) = self.menu.unexamined() {
                self.shelf.examine(entry);
            }
        }
    }

    fn update_sound(&mut self) {
        let is_running = self.game.as_ref().is_some_and(Game::is_running);
        let is_paused = is_running && self.mode() != Mode::Playing;
        let now = (Some(self.settings.volume), is_paused);
        let (volume, was_paused) = std::mem::replace(&mut self.sounding, now);
        if volume != now.0 {
            (self.platform).sound(SoundCommand::Volume(self.settings.gain()));
        }
        if was_paused != is_paused {
            self.platform.sound(SoundCommand::Pause(is_paused));
        }
    }
}
