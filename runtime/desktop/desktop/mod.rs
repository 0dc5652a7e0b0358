//! The console on a desktop: joins the shell to files and sound. The window drives it.

mod capture;
mod edit;
mod errands;
mod readout;
mod share;
mod slot;
mod spill;

use typein_cart::Problem;
use typein_machine::{Event, View};
use typein_shell::{Features, Request, Settings, Shell};

use crate::audio::Audio;
use crate::carts::Origin;
use crate::clipboard::Clipboard;
use crate::home::Home;
use crate::scribe::Scribe;
use crate::sharing::program;
use crate::shelf::Shelf;
use crate::{report, watchdog};
pub use slot::Plan;
use slot::Slot;

pub struct Desktop {
    shell: Shell,
    home: Home,
    shelf: Shelf,
    slot: Option<Slot>,
    editing: Option<edit::Editing>,
    spill: spill::Spill,
    audio: Audio,
    scribe: Scribe,
    clipboard: Clipboard,
    errands: errands::Errands,
    recent: capture::Recent,
    readout: readout::Readout,
    /// This is a stand-alone game, with no menu and no editor.
    is_alone: bool,
    /// Not if the file could not be read: it is left for its owner to mend.
    keeps_settings: bool,
    /// The command line asked for full screen, which is not to be remembered.
    fills_once: bool,
    /// So that a disk that stays full is reported once.
    last_complaint: String,
    has_stalled: bool,
    has_quit: bool,
}

impl Desktop {
    /// Opens on a cart, or else on the menu.
    pub fn new(cart: Option<(Origin, Plan)>) -> anyhow::Result<Self> {
        let home = Home::find()?;
        let (settings, trouble) = match home.settings() {
            Ok(settings) => (settings, None),
            Err(error) => (
                Settings::default(),
                Some(error.context("Settings are ignored")),
            ),
        };
        let is_alone = program::alone().is_some();
        let features = Features {
            menu: !is_alone,
            window: true,
            menu_items: vec![edit::NEW, share::SHARE],
            pause_items: [edit::EDIT, share::SHARE][usize::from(is_alone)..].into(),
        };
        let mut desktop = Self {
            shell: Shell::new(settings, features, watchdog::start()),
            shelf: Shelf::new(home.carts()),
            home,
            slot: None,
            editing: None,
            spill: Default::default(),
            audio: Audio::open(),
            scribe: Scribe::start(),
            clipboard: Clipboard::default(),
            errands: Default::default(),
            recent: Default::default(),
            readout: Default::default(),
            is_alone,
            keeps_settings: trouble.is_none(),
            fills_once: false,
            last_complaint: String::new(),
            has_stalled: false,
            has_quit: false,
        };
        desktop.warn(trouble);
        match cart {
            Some((origin, plan)) => desktop.insert(origin, plan),
            None => desktop.restock(),
        }
        Ok(desktop)
    }

    pub fn settings(&self) -> &Settings {
        &self.shell.settings
    }

    /// Full screen until the player says otherwise, but not for the next time.
    pub fn fill_display(&mut self) {
        self.fills_once = !std::mem::replace(&mut self.shell.settings.fullscreen, true);
    }

    pub fn title(&self) -> String {
        let title = self
            .shell
            .run()
            .and_then(|run| run.console().header().title.as_deref());
        let title = title.map(String::from).or_else(|| self.editing_title());
        title.map_or("Typein".into(), |title| {
            format!("{} - Typein", typein_cart::printable(&title))
        })
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// The player has closed the window, or pressed Ctrl+C.
    pub fn close(&mut self) {
        self.has_quit = true;
    }

    /// Whether time has gone on loading or hurrying, which the game is not to catch up on.
    pub fn take_stall(&mut self) -> bool {
        std::mem::take(&mut self.has_stalled)
    }

    pub fn view(&mut self) -> View<'_> {
        match self.editing.as_mut().filter(|_| self.slot.is_none()) {
            Some(editing) => editing.view(),
            None => self.shell.view(),
        }
    }

    pub fn event(&mut self, event: Event) {
        if self.edit_event(event) {
            return;
        }
        self.readout.event(event, &mut self.shell);
        if !self.share_key(event) {
            self.shell.event(event);
        }
        self.serve();
    }

    /// The window can no longer be seen, and ticks stop until it can.
    pub fn hide(&mut self) {
        self.shell.pause();
        self.keep_edits();
        self.serve();
    }

    /// A sixtieth of a second, with `behind` more to follow before anything is shown.
    pub fn tick(&mut self, behind: u32) {
        self.shell.tick(behind);
        self.readout.tick(&mut self.shell);
        self.tick_sharing();
        self.tick_editing();
        self.serve();
        match &mut self.slot {
            _ if self.editing.is_some() => {}
            Some(slot) => {
                if slot.has_changed() {
                    let source = slot.origin.read();
                    self.load(source, Shell::reload);
                }
            }
            None => {
                if self.shelf.has_changed(self.shell.selected()) {
                    self.restock();
                }
                if let Some(listing) = self.shell.unexamined() {
                    self.shelf.examine(listing);
                }
            }
        }
        let complaint = self
            .scribe
            .complaint()
            .filter(|complaint| *complaint != self.last_complaint);
        if let Some(notice) = complaint.or_else(|| self.audio.notice()) {
            self.last_complaint.clone_from(&notice);
            self.announce(&notice);
        }
    }

    /// Does a little of the work that should go as fast as it can. Returns whether there was any.
    pub fn hurry(&mut self) -> bool {
        let is_hurrying = self.shell.is_hurrying();
        if is_hurrying {
            self.has_stalled = true;
            self.shell.hurry();
            self.serve();
        }
        is_hurrying
    }

    /// A cart that is left on its error screen makes the program fail.
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.keep_edits();
        let Some(slot) = self.slot.take() else {
            return Ok(());
        };
        let name = slot.origin.name();
        slot.finish(self.shell.run().map(|run| run.record()))?;
        anyhow::ensure!(
            self.shell.fault().is_none(),
            "{name}: stopped by that error"
        );
        Ok(())
    }

    fn restock(&mut self) {
        self.shell.stock(self.shelf.listings());
    }

    /// Plays a cart at once, in place of any other.
    fn insert(&mut self, origin: Origin, plan: Plan) {
        if let Some(old) = self.slot.replace(Slot::new(origin, plan)) {
            let written = old.finish(self.shell.run().map(|run| run.record()));
            self.warn(written.err());
        }
        self.restart();
    }

    fn restart(&mut self) {
        if let Some(slot) = &self.slot {
            let source = self.edited_text().map_or_else(|| slot.origin.read(), Ok);
            self.load(source, Shell::start);
        }
    }

    fn load(
        &mut self,
        source: Result<String, Problem>,
        begin: fn(&mut Shell, typein_shell::Cartridge),
    ) {
        let Some(slot) = &mut self.slot else { return };
        // The last run's saved data may still be on its way to the disk.
        self.scribe.flush();
        let (cartridge, trouble) = slot.cartridge(source, &self.home);
        begin(&mut self.shell, cartridge);
        self.has_stalled = true;
        self.warn(trouble);
        self.serve();
    }

    /// Does what the shell has asked for.
    fn serve(&mut self) {
        for request in self.shell.take_requests() {
            match request {
                Request::Open(_) if self.editing.is_some() => {
                    self.tell("Leave the editors to open another cart")
                }
                Request::Ended if self.editing.is_some() => self.fall_back(None),
                Request::Open(id) => {
                    if let Some(origin) = self.shelf.origin(&id) {
                        self.insert(origin.clone(), Plan::default());
                    }
                }
                Request::Restart => self.restart(),
                Request::Ended if self.slot.as_ref().is_some_and(|slot| slot.plan.is_last) => {
                    self.has_quit = true
                }
                Request::Ended => self.shell.leave(),
                Request::Left(record) => {
                    let written = self.slot.take().map(|slot| slot.finish(record.as_deref()));
                    self.warn(written.and_then(Result::err));
                    self.restock();
                }
                Request::Failed(fault) => {
                    if let Some(slot) = &self.slot {
                        report::notice(&slot.error(fault.clone()).to_string());
                    }
                    self.fall_back(Some(fault.problem));
                }
                Request::Save(saved) => {
                    if let Some(file) = self.slot.as_ref().and_then(|slot| slot.save_file.clone()) {
                        self.scribe.write(file, saved.to_json().into());
                    }
                }
                // A game goes on even if nobody is reading its log.
                Request::Log(lines) => _ = report::output(&lines),
                Request::Sound(command) => self.audio.send(command),
                Request::Settings => self.keep_settings(),
                Request::Stroke(stroke) => self.event(Event::Stroke(stroke)),
                Request::Chosen(row @ (edit::NEW | edit::EDIT)) => self.edit_row(row),
                Request::Chosen(row) => self.share_row(row),
                Request::Quit => self.has_quit = true,
            }
        }
    }

    fn keep_settings(&mut self) {
        let mut settings = self.settings().clone();
        self.fills_once &= settings.fullscreen;
        settings.fullscreen &= !self.fills_once;
        if self.keeps_settings
            && let Ok(text) = toml::to_string(&settings)
        {
            self.scribe.write(self.home.settings_file(), text.into());
        }
    }

    /// Tells the player in the window, and in full on the terminal.
    fn warn(&mut self, trouble: Option<anyhow::Error>) {
        if let Some(error) = trouble {
            self.announce(&format!("{error:#}"));
        }
    }

    /// Whole on the terminal, and its first line in the window.
    fn announce(&mut self, message: &str) {
        report::notice(message);
        self.tell(message.lines().next().unwrap_or_default());
    }
}
