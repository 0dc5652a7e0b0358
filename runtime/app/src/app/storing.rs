//! Sends what is waiting to be stored, and hears how it went.

use std::path::Path;

use super::{App, messages};
use crate::new_file::{NewFile, Place};
use crate::platform::{Answer, Platform};
use crate::writes::{Ending, Subject, Write, Written};

impl<P: Platform> App<P> {
    /// Whether it is waiting for the platform, or has yet to try a write that it was told to.
    pub fn is_busy(&self) -> bool {
        self.writes.is_busy()
    }

    /// Whether storage has all that this window has saved, set or typed.
    pub fn is_settled(&self) -> bool {
        !self.is_busy() && !self.settings_file.is_pending() && self.unsaved().is_empty()
    }

    /// Ticks are about to stop, perhaps for good, so nothing is to wait for one.
    pub(super) fn flush(&mut self) {
        if let Some(bench) = self.workbench.as_mut() {
            // A stroke of paint is not in the text until it ends.
            bench.editor.handle(typein_machine::Event::FocusLost);
            bench.check_copy();
        }
        self.writes.flush();
    }

    pub(super) fn tick_storing(&mut self) {
        let troubles = self.settings_file.follow(&mut self.settings, &self.home);
        self.warn(troubles);
        self.saves.tick(&self.home);
        self.writes.tick();
    }

    pub(super) fn send_writes(&mut self) {
        self.settings_file.note(&self.settings);
        let due = self.writes.begin(|| {
            let bench = self.workbench.as_mut();
            let edits = bench.and_then(|bench| bench.begin_copy()).map(Write::Edits);
            let saves = (self.saves.all.iter_mut())
                .filter_map(|(&id, save)| Some(Write::Save(id, save.begin_exchange()?)));
            let settings = self.settings_file.begin_write().map(Write::Settings);
            edits.into_iter().chain(saves).chain(settings).collect()
        });
        if let Some(writes) = due {
            let home = self.home.clone();
            self.platform.write(Box::new(move || {
                let written = writes.into_iter().filter_map(|write| write.run(&home));
                Answer::Written(written.collect())
            }));
        }
    }

    pub(super) fn hear_written(&mut self, written: Vec<Written>) {
        self.writes.conclude();
        for Written(ending) in written {
            let (subject, error) = self.conclude(ending);
            match error {
                // A disk that stays full is reported once.
                Some(error) => {
                    let cause = messages::cause(&error);
                    let brief = format!(
                        "{} could not be written yet: {cause}.",
                        self.describe(subject)
                    );
                    if self.writes.failures.insert(subject, cause).is_none() {
                        self.report(&format!("{error:#}"), &brief, error.downcast_ref());
                    }
                }
                None => {
                    let had_failed = self.writes.failures.remove(&subject).is_some();
                    if had_failed && matches!(subject, Subject::Save(_)) {
                        self.announce("Saved data is being kept again.");
                    }
                }
            }
        }
    }

    pub(super) fn hear_made(&mut self, file: anyhow::Result<NewFile>) {
        self.writes.exports_out -= 1;
        match file {
            Ok(file) => self.writes.add_file(file),
            Err(error) => self.warn([error.context("Not saved")]),
        }
    }

    pub(super) fn announce_saved(&mut self, path: &Path) {
        self.announce(&format!("Saved {}", self.home.storage.describe(path)));
    }

    fn conclude(&mut self, ending: Ending) -> (Subject, Option<anyhow::Error>) {
        match ending {
            Ending::Save(id, exchange, stored) => {
                if let Some(save) = self.saves.all.get_mut(&id) {
                    save.conclude(exchange, stored.as_ref().ok().cloned());
                }
                (Subject::Save(id), stored.err())
            }
            Ending::Settings(write, done) => {
                if done.is_ok() {
                    self.settings_file.conclude(&write);
                }
                (Subject::Settings, done.err())
            }
            Ending::Edits(done) => {
                if let Some(bench) = self.workbench.as_mut() {
                    bench.conclude_copy(done.is_ok());
                }
                (Subject::Edits, done.err())
            }
            Ending::File(id, Ok(path)) => {
                // Whoever gave the exact place knows where it is.
                let is_news = |file: &NewFile| matches!(file.place, Place::Numbered { .. });
                if self.writes.take_file(id).is_some_and(|file| is_news(&file)) {
                    self.announce_saved(&path);
                }
                (Subject::File(id), None)
            }
            Ending::File(id, Err(error)) => {
                (Subject::File(id), Some(error.context("Not saved yet")))
            }
        }
    }
}
