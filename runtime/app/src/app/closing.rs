//! Ending: one more try at every write, and another place for whatever is still in no file.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::questions::{Question, shortened};
use super::{App, messages};
use crate::new_file::Place;
use crate::platform::Platform;
use crate::saves::Save;
use crate::storage::IfExists;
use crate::writes::Subject;

#[derive(Default)]
pub struct Closing {
    /// Somebody is there to answer a question.
    is_attended: bool,
    /// What has been saved elsewhere, or given up.
    dealt_with: Vec<Subject>,
    /// Something is not where the user meant it to be.
    has_mishap: bool,
    is_over: bool,
}

impl<P: Platform> App<P> {
    /// The player has closed the window. It may ask a question first, so go on until
    /// [`Self::has_quit`].
    pub fn close(&mut self) {
        self.begin_closing(true);
        self.serve();
    }

    /// Like [`Self::close`] for when nobody may be there, as at a logout. Work that cannot be
    /// stored goes to a spare folder unasked, and there is a question only if none takes it.
    pub fn interrupt(&mut self) {
        self.begin_closing(false);
        self.serve();
    }

    pub fn has_quit(&self) -> bool {
        (self.closing.as_ref()).is_some_and(|closing| closing.is_over)
    }

    /// Fails if work was not stored, or a cart was left on its error screen.
    pub fn finish(self) -> anyhow::Result<()> {
        let is_clean = |closing: &Closing| closing.is_over && !closing.has_mishap;
        ensure!(
            self.closing.as_ref().is_some_and(is_clean),
            "Some work could not be saved in its usual place."
        );
        let failed = self.game.filter(|game| game.fault.is_some());
        failed.map_or(Ok(()), |game| {
            anyhow::bail!("{}: stopped by that error", game.origin.name())
        })
    }

    /// Whether something would be lost if the host ended now, and is not just on its way.
    pub fn is_at_risk(&self) -> bool {
        let is_failing = |subject| self.writes.failures.contains_key(subject);
        self.unsaved().iter().any(is_failing)
            || self.saves.all.values().any(|save| save.dispute().is_some())
    }

    pub(super) fn begin_closing(&mut self, is_attended: bool) {
        if self.closing.is_none() {
            self.write_recording();
        }
        self.closing.get_or_insert_default().is_attended = is_attended;
        self.question = None;
        self.flush();
    }

    /// Call it while it is closing and no question is up.
    pub(super) fn go_on_closing(&mut self) {
        let Some(closing) = self.closing.as_ref().filter(|_| !self.writes.is_busy()) else {
            return;
        };
        let is_attended = closing.is_attended;
        let disputed = self
            .saves
            .all
            .iter_mut()
            .filter(|(_, save)| save.dispute().is_some());
        for (&id, save) in disputed {
            if is_attended {
                return self.ask(Question::Dispute(id));
            }
            save.settle(false, true);
            let title = &save.address.cart.title;
            let notice = format!("{title}: where another window saved too, its values are kept");
            self.platform.report(&notice, None);
        }
        for subject in self.unsaved() {
            if is_attended || !self.rescue(subject) {
                let notice = format!(
                    "{} is not saved; the window asks where",
                    self.describe(subject)
                );
                self.platform.report(&notice, None);
                return self.ask(Question::Unsaved(subject, None));
            }
        }
        if let Some(closing) = &mut self.closing {
            closing.is_over = !self.writes.is_busy();
        }
    }

    /// What is in no file, and has not been dealt with.
    pub(super) fn unsaved(&self) -> Vec<Subject> {
        let edits = self.workbench.as_ref().filter(|bench| bench.is_unsaved());
        let saves = self.saves.all.iter().filter(|(_, save)| save.is_unsaved());
        let all = (edits.map(|_| Subject::Edits).into_iter())
            .chain(saves.map(|(&id, _)| Subject::Save(id)))
            .chain(self.writes.file_ids().map(Subject::File));
        let dealt_with = (self.closing.as_ref()).map_or(&[][..], |closing| &closing.dealt_with);
        all.filter(|subject| !dealt_with.contains(subject))
            .collect()
    }

    pub(super) fn describe(&self, subject: Subject) -> String {
        let name = shortened(&self.usual_place(subject).file_name());
        match subject {
            Subject::Edits if self.is_asking_for_editors() => name,
            Subject::Edits => format!("The recovery copy of {name}"),
            Subject::Settings => "The settings".into(),
            Subject::Save(id) => {
                let title = self.saves.all.get(&id).map(|save| &save.address.cart.title);
                format!("The saved data of {}", shortened(title.unwrap_or(&name)))
            }
            _ => name,
        }
    }

    pub(super) fn save_in_spare_folder(&mut self, index: usize) {
        if let Some((subject, folder)) = self.subject().zip(self.spare_folders.get(index)) {
            self.try_place(subject, &self.usual_place(subject).moved_to(&folder.path));
        }
    }

    pub(super) fn choose_place(&mut self) {
        if let Some(subject) = self.subject() {
            (self.platform).choose_file(&self.usual_place(subject).file_name());
        }
    }

    pub(super) fn hear_chosen(&mut self, path: Option<PathBuf>) {
        match (self.subject(), path) {
            // The dialog has asked about replacing.
            (Some(subject), Some(path)) => {
                self.try_place(subject, &Place::Exact(path, IfExists::Replace));
            }
            (Some(_), None) => self.give_cause("No place was chosen".into()),
            (None, _) => {}
        }
    }

    pub(super) fn give_up(&mut self) {
        if let Some((subject, closing)) = self.subject().zip(self.closing.as_mut()) {
            closing.dealt_with.push(subject);
            closing.has_mishap = true;
        }
    }

    pub(super) fn go_back(&mut self) {
        self.saves
            .all
            .values_mut()
            .filter(|save| save.dispute().is_some())
            .for_each(Save::put_off);
        self.closing = None;
        self.drop_question();
    }

    /// Whether the question is for a save that failed in the editors, and not for closing.
    fn is_asking_for_editors(&self) -> bool {
        self.closing.is_none() && self.subject() == Some(Subject::Edits)
    }

    /// What the question that is up is about.
    fn subject(&self) -> Option<Subject> {
        match self.question.as_ref()?.kind {
            Question::Unsaved(subject, _) => Some(subject),
            Question::Dispute(_) => None,
        }
    }

    fn give_cause(&mut self, words: String) {
        if let Some(Question::Unsaved(_, cause)) = self.question.as_mut().map(|open| &mut open.kind)
        {
            *cause = Some(words);
        }
    }

    fn usual_place(&self, subject: Subject) -> Place {
        let path = match subject {
            Subject::Edits => self
                .workbench
                .as_ref()
                .map(|bench| bench.origin().file_name()),
            Subject::Save(id) => self.saves.all.get(&id).map(|save| save.rescue_name()),
            Subject::File(id) => self.writes.file(id).map(|file| file.place.file_name()),
            Subject::Settings => None,
        };
        Place::Exact(path.unwrap_or_default().into(), IfExists::Refuse)
    }

    fn try_place(&mut self, subject: Subject, place: &Place) {
        if let Err(error) = self.save_at(subject, place) {
            self.platform.report(&format!("{error:#}"), None);
            self.give_cause(format!(
                "That place failed too: {}",
                messages::cause(&error)
            ));
        }
    }

    /// Returns whether a spare folder took it.
    fn rescue(&mut self, subject: Subject) -> bool {
        let usual = self.usual_place(subject);
        let places: Vec<_> = self
            .spare_folders
            .iter()
            .map(|folder| usual.moved_to(&folder.path))
            .collect();
        let is_safe = places
            .iter()
            .any(|place| self.save_at(subject, place).is_ok());
        if let Some(closing) = &mut self.closing {
            closing.has_mishap |= is_safe;
        }
        is_safe
    }

    fn save_at(&mut self, subject: Subject, place: &Place) -> anyhow::Result<()> {
        let storage = &*self.home.storage;
        let path = match subject {
            Subject::Edits => self.save_edits_as(place)?,
            Subject::Save(id) => {
                let save = self.saves.all.get(&id).context("it is gone")?;
                place.write(save.data().to_json().as_bytes(), storage)?
            }
            Subject::File(id) => {
                let path =
                    (self.writes.file(id).context("it is gone")?).write_at(place, storage)?;
                self.writes.take_file(id);
                path
            }
            Subject::Settings => return Ok(()),
        };
        (self.closing.iter_mut()).for_each(|closing| closing.dealt_with.push(subject));
        self.drop_question();
        self.announce_saved(&path);
        if let Subject::Save(_) = subject {
            let folder = self.home.path("saves");
            let advice = format!(
                "To use it, move it to {} and choose Copy a save in the Esc panel.",
                folder.display()
            );
            self.platform.report(&advice, None);
        }
        Ok(())
    }
}
