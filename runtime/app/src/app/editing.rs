//! Going into the editors, running from them, and coming back.
//!
//! While a cart is on the workbench, the editors show whenever no game is in the console.

use std::path::PathBuf;

use anyhow::Context;
use typein_cart::Problem;
use typein_convert::Format;
use typein_editor::{Editor, Request};
use typein_machine::Event;

use super::App;
use super::panels::Sheet;
use super::questions::Question;
use crate::command::Command;
use crate::editing::{self, Workbench};
use crate::game::Plan;
use crate::mode::Mode;
use crate::new_file::Place;
use crate::origin::Origin;
use crate::platform::Platform;
use crate::shelf::Shelf;
use crate::writes::Subject;

const UNTITLED: &str = "untitled";

impl<P: Platform> App<P> {
    /// Opens on the editors.
    pub fn edit(&mut self, origin: &Origin) -> anyhow::Result<()> {
        self.open_editors(origin)?;
        self.serve();
        Ok(())
    }

    /// The text in the editors, if they are open.
    pub fn edited_text(&self) -> Option<&str> {
        self.workbench.as_ref().map(|bench| bench.editor.text())
    }

    /// The editors, if they are what shows.
    pub(super) fn editor(&mut self) -> Option<&mut Editor> {
        let shows = self.mode() == Mode::Editing;
        Some(&mut self.workbench.as_mut().filter(|_| shows)?.editor)
    }

    /// Opens the editors on work that an earlier start left unsaved, if there is any.
    pub(super) fn offer_recovery(&mut self) {
        let Some((recovery, work)) = editing::abandoned(&self.home) else {
            return;
        };
        let origin = Origin::File(work.cart);
        let opened = if origin.open(&*self.home.storage).is_ok() {
            drop(recovery);
            self.open_editors(&origin)
        } else {
            (self.keep_as_cart(&origin.stem(), &work.text)).and_then(|path| {
                self.writes.tidy(recovery.release());
                self.open_editors(&Origin::File(path))?;
                let name = origin.file_name();
                self.tell(&format!(
                    "{name} is gone. Its unsaved work is now in your carts."
                ));
                Ok(())
            })
        };
        self.warn(opened.err());
    }

    pub(super) fn edit_cart_at_hand(&mut self) -> anyhow::Result<()> {
        if self.workbench.is_some() {
            self.return_to_editors(None);
            return Ok(());
        }
        let origin = self.origin_at_hand()?;
        match self.shelf.changed_copy(&origin) {
            Some(copy) => self.open_panel(Sheet::EarlierCopy(copy)),
            None => self.open_editors(&origin)?,
        }
        Ok(())
    }

    /// Answers whether to go on with the earlier copy of the cart at hand.
    pub(super) fn edit_copy(&mut self, is_earlier: bool) -> anyhow::Result<()> {
        let origin = self.origin_at_hand()?;
        let earlier = self.shelf.changed_copy(&origin).filter(|_| is_earlier);
        self.open_editors(&earlier.unwrap_or(origin))
    }

    pub(super) fn edit_new_cart(&mut self) -> anyhow::Result<()> {
        let is_free = |name: &String| {
            let path = self.home.carts().join(format!("{name}.cart"));
            let is_untouched = |text| text == typein_cart::starter(name);
            !self.home.has(&path)
                || Origin::File(path)
                    .read(&*self.home.storage)
                    .is_ok_and(is_untouched)
        };
        let mut names = (1..).map(|number| format!("{UNTITLED}-{number}"));
        let name = names.find(is_free).unwrap_or_default();
        let path = self.keep_as_cart(&name, &typein_cart::starter(&name))?;
        self.open_editors(&Origin::File(path))
    }

    pub(super) fn take_cover(&mut self) -> anyhow::Result<()> {
        let Some(picture) = self.run().map(|run| run.console().view().canvas.clone()) else {
            return Ok(());
        };
        if self.workbench.is_none() {
            self.edit_copy(false)?;
        }
        if (self.workbench.as_mut()).is_some_and(|bench| bench.editor.set_cover(&picture)) {
            self.tell("Took the cover picture. Save in the editors to keep it.");
        } else {
            // The editors say why not.
            self.return_to_editors(None);
        }
        Ok(())
    }

    pub(super) fn tick_editing(&mut self) {
        self.stray_keys.tick();
        if let Some(editor) = self.editor() {
            editor.tick();
        }
        if self.workbench.as_mut().is_some_and(Workbench::follow_file) {
            self.reload();
        }
    }

    /// The cart has stopped by itself, perhaps in the middle of play.
    pub(super) fn fall_back(&mut self, problem: Option<Problem>) {
        if self.workbench.is_some() {
            self.stray_keys.startle();
            self.return_to_editors(problem);
        }
    }

    /// Writes a new file in the user's carts.
    pub(super) fn keep_as_cart(&self, name: &str, text: &str) -> anyhow::Result<PathBuf> {
        Place::numbered(self.home.carts(), name, ".cart")
            .write(text.as_bytes(), &*self.home.storage)
    }

    /// Saves while closing. If the editors then have a question of their own, they stay open.
    pub(super) fn save_edits(&mut self) {
        let Some(bench) = self.workbench.as_mut() else {
            return;
        };
        bench.save(false);
        if bench.editor.is_modified() {
            self.go_back();
            self.return_to_editors(None);
        }
        self.writes.flush();
    }

    pub(super) fn save_edits_as(&mut self, place: &Place) -> anyhow::Result<PathBuf> {
        let bench = self.workbench.as_mut().context("the editors are closed")?;
        let (path, old_copy) = bench.save_as(place)?;
        self.writes.tidy(old_copy);
        Ok(path)
    }

    /// Does what the editors have asked for, and what that makes them ask.
    pub(super) fn serve_editors(&mut self) {
        while let Some(requests) = self
            .workbench
            .as_mut()
            .map(|bench| bench.editor.take_requests())
            && !requests.is_empty()
        {
            (requests.into_iter()).for_each(|request| self.serve_editor(request));
        }
    }

    fn serve_editor(&mut self, request: Request) {
        let carts = self.home.carts();
        let Some(bench) = self.workbench.as_mut() else {
            return;
        };
        match request {
            Request::Run | Request::Rerun => {
                let play = bench.play.take();
                let (origin, mut plan) = (bench.origin(), Plan::default());
                plan.script.launch.args.clone_from(&bench.args);
                // Sent first, since the run may take the window's thread for seconds.
                self.flush();
                self.send_writes();
                self.insert(origin, plan);
                self.restart();
                // A cart that does not compile is back in the editors already.
                match (&mut self.game, &mut self.workbench) {
                    (Some(game), _) => game.inherit_play(play),
                    (None, Some(bench)) => bench.play = play,
                    (None, None) => {}
                }
                if request == Request::Rerun {
                    self.rerun();
                }
            }
            Request::Leave => {
                self.settings.place = Shelf::id(&bench.origin());
                (self.workbench.take().into_iter())
                    .for_each(|bench| self.writes.tidy(bench.close()));
                self.writes.failures.remove(&Subject::Edits);
                self.restock();
            }
            Request::Save | Request::Overwrite => {
                bench.save(request == Request::Overwrite);
                // The recovery copy is out of date, and must not be offered after a crash.
                self.writes.flush();
            }
            Request::SaveCopy => {
                let place = Place::numbered(carts, &bench.origin().stem(), ".cart");
                if let Some((error, bench)) = self
                    .save_edits_as(&place)
                    .err()
                    .zip(self.workbench.as_mut())
                {
                    bench.editor.save_failed(&format!("{error:#}"));
                }
            }
            Request::SaveElsewhere if !self.platform.features().window => {
                self.perform(Command::Export(Format::Text))
            }
            Request::SaveElsewhere => self.ask(Question::Unsaved(Subject::Edits, None)),
            Request::Reload => bench.reload(),
            Request::Import => self.platform.pick_files(),
            Request::Share => self.open_panel(Sheet::Share),
            Request::Copy(text) => {
                let copied = self.platform.copy(&text);
                self.warn(copied.err());
            }
            Request::Paste => self.platform.paste(),
            Request::Sound(command) => self.platform.sound(command),
        }
    }

    /// Ends the run, if there is one, and shows the editors the mistake that stopped it.
    fn return_to_editors(&mut self, problem: Option<Problem>) {
        if let Some((bench, problem)) = self.workbench.as_mut().zip(problem) {
            bench.editor.show_problem(problem);
        }
        if let Some((bench, game)) = self.workbench.as_mut().zip(self.game.as_mut()) {
            bench.play = game.bequeath_play();
        }
        // The keys that are down now come up in the editors.
        self.devices.event(Event::FocusLost);
        self.transition = None;
        self.eject();
    }

    /// A cart with no text file of its own is copied to the user's folder.
    pub(super) fn open_editors(&mut self, origin: &Origin) -> anyhow::Result<()> {
        let cart = origin.open(&*self.home.storage)?;
        let is_file =
            |path: &&_| (self.home.storage.facts(path)).is_some_and(|facts| facts.is_file);
        let own = origin.path().filter(is_file).filter(|_| !cart.was_wrapped);
        let path = match own {
            Some(path) => path.into(),
            None => self.keep_as_cart(&origin.stem(), &cart.text)?,
        };
        let (mut bench, trouble) = Workbench::open(&path, &self.home)?;
        if !self.platform.features().window {
            bench.editor.use_browser_keys();
            // A tab may be reloaded from here, and the menu should then open on this cart.
            self.settings.place = Shelf::id(&bench.origin());
        }
        if own.is_none() {
            let name = bench.origin().file_name();
            (bench.editor).notify(&format!("This is a copy, {name}, in your carts"));
        }
        if let Some(error) = trouble {
            self.platform.report(&format!("{error:#}"), None);
            (bench.editor).notify("A recovery copy could not be read, and has been set aside");
        }
        if let Some(game) = &self.game {
            bench.args.clone_from(&game.plan.script.launch.args);
        }
        // A line of the file says nothing about recovered work.
        let fault = self.fault().filter(|_| !bench.editor.is_modified());
        let problem = fault.map(|fault| fault.problem.clone());
        self.workbench = Some(bench);
        self.return_to_editors(problem);
        Ok(())
    }
}
