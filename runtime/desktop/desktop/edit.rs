//! F2: going into the editors, running from them, and coming back.
//!
//! While a cart is on the workbench, the editors show whenever no game is in the slot.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Context;
use typein_cart::Problem;
use typein_editor::{Editor, Request};
use typein_machine::{Event, Stroke, View};
use typein_shell::Shell;

use super::errands::Destination;
use super::{Desktop, Plan};
use crate::carts::Origin;
use crate::editing::{self, Workbench};

/// Rows in the Esc panels.
pub const NEW: &str = "New cart";
pub const EDIT: &str = "Edit";
const UNTITLED: &str = "untitled";

pub struct Editing {
    bench: Workbench,
    /// What the command line gave the cart, for each run.
    args: BTreeMap<String, String>,
    /// The program ends when the editors are left.
    is_last: bool,
}

impl Editing {
    pub fn view(&mut self) -> View<'_> {
        self.bench.editor.redraw();
        self.bench.editor.view()
    }
}

impl Desktop {
    /// Opens on the editors.
    pub fn editing(origin: &Origin) -> anyhow::Result<Self> {
        let mut desktop = Self::new(None)?;
        desktop.open_editors(origin, true)?;
        Ok(desktop)
    }

    /// Opens the editors on work that an earlier start left unsaved, if there is any.
    pub fn offer_recovery(mut self) -> Self {
        if let Some(work) = editing::abandoned(&self.home).filter(|_| !self.is_alone) {
            let origin = Origin::File(work.cart.clone());
            let opened = if origin.open().is_ok() {
                drop(work);
                self.open_editors(&origin, false)
            } else {
                self.in_carts(&origin.stem())
                    .write(work.text.as_bytes())
                    .and_then(|path| {
                        work.discard();
                        let note = format!(
                            "{} is gone. Its unsaved work is now in your carts.",
                            origin.file_name()
                        );
                        self.open_editors(&Origin::File(path), false)
                            .map(|()| self.tell(&note))
                    })
            };
            self.warn(opened.err());
        }
        self
    }

    /// The editors, if they are what shows.
    pub(super) fn editor(&mut self) -> Option<&mut Editor> {
        self.editing
            .as_mut()
            .filter(|_| self.slot.is_none())
            .map(|editing| &mut editing.bench.editor)
    }

    /// The text that a run is to start from, if it is not the file's.
    pub(super) fn edited_text(&self) -> Option<String> {
        Some(self.editing.as_ref()?.bench.editor.text().into())
    }

    pub(super) fn editing_title(&self) -> Option<String> {
        let bench = &self.editing.as_ref().filter(|_| self.slot.is_none())?.bench;
        Some(format!(
            "{}{}",
            bench.origin().file_name(),
            if bench.editor.is_modified() { " *" } else { "" }
        ))
    }

    /// Shows a message on whichever screen is up.
    pub(super) fn tell(&mut self, message: &str) {
        match self.editor() {
            Some(editor) => editor.notify(message),
            None => self.shell.notify(message),
        }
    }

    /// Whether the event was for the editors, or a key that leads to them.
    pub(super) fn edit_event(&mut self, event: Event) -> bool {
        let editors_show = self.editor().is_some();
        if self.spill.catches(event, editors_show) {
            return true;
        }
        let key = match event {
            Event::Stroke(Stroke { key, ctrl, alt, .. }) => (key.name(), ctrl, alt),
            Event::Start => ("escape", false, false),
            _ => ("", false, false),
        };
        let is_editing = self.editing.is_some();
        let (is_playing, has_editors) = (self.shell.is_playing(), !self.is_alone);
        match (self.editor(), key) {
            (_, ("f11", ..) | ("enter", _, true)) => return false,
            (Some(editor), _) => editor.handle(event),
            // Esc closes a panel first.
            (None, ("escape", ..)) if is_editing && is_playing => self.return_to_editors(None),
            (None, ("f5", ..) | ("r", true, _)) if is_editing => self.restart(),
            (None, ("f2", false, false)) if has_editors => self.edit_row(EDIT),
            (None, ("f6", false, false)) if has_editors => self.take_cover(),
            _ => return false,
        }
        self.serve_editors();
        true
    }

    /// Acts on [`NEW`] or [`EDIT`].
    pub(super) fn edit_row(&mut self, row: &str) {
        let origin = match row {
            _ if self.editing.is_some() => return self.return_to_editors(None),
            NEW => self.new_cart().map(Origin::File),
            _ => self.origin_at_hand().cloned(),
        };
        let opened = origin.and_then(|origin| self.open_editors(&origin, false));
        self.warn(opened.err());
    }

    pub(super) fn tick_editing(&mut self) {
        self.spill.tick();
        if let Some(editor) = self.editor() {
            editor.tick();
        }
        if let Some(editing) = &mut self.editing
            && editing.bench.tick(&self.scribe)
        {
            let text = editing.bench.editor.text().into();
            self.load(Ok(text), Shell::reload);
        }
        self.serve_editors();
    }

    /// The cart has stopped by itself, perhaps in the middle of play.
    pub(super) fn fall_back(&mut self, problem: Option<Problem>) {
        if self.editing.is_some() {
            self.spill.startle();
            self.return_to_editors(problem);
        }
    }

    /// Ends the run, if the editors started it, and shows them the mistake that stopped it.
    fn return_to_editors(&mut self, problem: Option<Problem>) {
        let Some(editing) = &mut self.editing else {
            return;
        };
        if let Some(problem) = problem {
            editing.bench.editor.show_problem(problem);
        }
        // The keys that are down now come up in the editors.
        self.shell.event(Event::FocusLost);
        self.shell.eject();
        self.serve();
    }

    /// Ticks are about to stop, perhaps for good: what is unsaved goes to the recovery copy now.
    pub(super) fn keep_edits(&mut self) {
        if let Some(editing) = &mut self.editing {
            editing.bench.editor.handle(Event::FocusLost);
            editing.bench.keep_safe(&self.scribe);
            self.scribe.flush();
        }
    }

    /// A cart with no text file of its own is copied to the user's folder.
    fn open_editors(&mut self, origin: &Origin, is_last: bool) -> anyhow::Result<()> {
        let own = origin.text_file().filter(|path| path.is_file());
        let path = match own {
            Some(path) => path.into(),
            None => self
                .in_carts(&origin.stem())
                .write(origin.open()?.text.as_bytes())?,
        };
        let mut bench = Workbench::open(&path, &self.home)?;
        if own.is_none() {
            bench.editor.notify(&format!(
                "This is a copy, {}, in your carts folder",
                bench.origin().file_name()
            ));
        }
        // A line of the file says nothing about recovered work.
        let fault = self.shell.fault().filter(|_| !bench.editor.is_modified());
        let problem = fault.map(|fault| fault.problem.clone());
        let args = self
            .slot
            .as_ref()
            .map(|slot| slot.plan.script.launch.args.clone());
        self.editing = Some(Editing {
            bench,
            args: args.unwrap_or_default(),
            is_last,
        });
        self.return_to_editors(problem);
        Ok(())
    }

    /// Each has a title of its own, since saved data belongs to the title.
    fn new_cart(&self) -> anyhow::Result<PathBuf> {
        let is_free = |name: &String| {
            let old = Origin::File(self.home.carts().join(format!("{name}.cart")));
            old.path().is_some_and(|path| !path.exists())
                || old
                    .read()
                    .is_ok_and(|text| text == typein_cart::starter(name))
        };
        let name = (1..)
            .map(|number| format!("{UNTITLED}-{number}"))
            .find(is_free)
            .unwrap_or_default();
        self.in_carts(&name)
            .write(typein_cart::starter(&name).as_bytes())
    }

    fn in_carts(&self, name: &str) -> Destination {
        Destination::new(self.home.carts(), name, ".cart")
    }

    fn take_cover(&mut self) {
        let Some(picture) = self
            .shell
            .run()
            .map(|run| run.console().view().canvas.clone())
        else {
            return;
        };
        if self.editing.is_none() {
            self.edit_row(EDIT);
        }
        match self
            .editing
            .as_mut()
            .map(|editing| editing.bench.editor.set_cover(&picture))
        {
            Some(true) => self.tell("Took the cover picture. Save in the editors to keep it."),
            // The editors say why not.
            Some(false) => self.return_to_editors(None),
            None => {}
        }
    }

    /// Does what the editors have asked for, and what that makes them ask.
    fn serve_editors(&mut self) {
        while let Some(requests) = self
            .editing
            .as_mut()
            .map(|editing| editing.bench.editor.take_requests())
            && !requests.is_empty()
        {
            for request in requests {
                let done = self.serve_editor(request);
                self.warn(done.err());
            }
        }
    }

    fn serve_editor(&mut self, request: Request) -> anyhow::Result<()> {
        let mut editing = self.editing.take().context("The editors are closed")?;
        let bench = &mut editing.bench;
        let mut done = Ok(());
        match request {
            Request::Run => {
                bench.keep_safe(&self.scribe);
                let (origin, mut plan) = (bench.origin(), Plan::default());
                plan.script.launch.args.clone_from(&editing.args);
                self.editing = Some(editing);
                self.insert(origin, plan);
                return Ok(());
            }
            Request::Leave => {
                bench.forget(&self.scribe);
                self.has_quit = editing.is_last;
                self.shell.settings.place = self.shelf.id(bench.origin());
                self.restock();
                return Ok(());
            }
            Request::Save => bench.save(false, &self.scribe),
            Request::Overwrite => bench.save(true, &self.scribe),
            Request::SaveCopy | Request::SaveElsewhere => {
                let destination = self.in_carts(&bench.origin().stem());
                bench.save_copy(|bytes| destination.write(bytes), &self.home, &self.scribe);
            }
            Request::Reload => bench.reload(&self.scribe),
            Request::Copy(text) => done = self.clipboard.copy(&text),
            Request::Paste => done = self.clipboard.paste().map(|text| bench.editor.paste(&text)),
            Request::Sound(command) => self.audio.send(command),
        }
        self.editing = Some(editing);
        done
    }
}
