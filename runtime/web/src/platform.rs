//! A page as the application's platform. It gathers what the page is to do, for the next reply.

use std::collections::VecDeque;

use typein_app::{Answer, ExportJob, Features, Mistake, Platform, WriteJob};
use typein_machine::sound::SoundCommand;

use crate::message::Ask;

#[derive(Default)]
pub struct Page {
    /// Browsers allow no sound before the first key or tap.
    pub is_audible: bool,
    /// Packed for the speaker.
    pub sounds: Vec<u8>,
    pub log: String,
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
    /// It waits for the page to take the lock.
    pub write: Option<WriteJob>,
    pub exports: Vec<ExportJob>,
    /// A frame has gone out since they were asked for.
    pub has_shown_exports: bool,
    pub asks: Vec<Ask>,
    pub answers: VecDeque<Answer>,
}

impl Platform for Page {
    fn features(&self) -> Features {
        Features {
            menu: true,
            window: false,
        }
    }

    fn write(&mut self, job: WriteJob) {
        self.write = Some(job);
    }

    fn export(&mut self, job: ExportJob) {
        self.exports.push(job);
    }

    fn copy(&mut self, text: &str) -> anyhow::Result<()> {
        self.asks.push(Ask::Copy(text.into()));
        Ok(())
    }

    fn paste(&mut self) {
        self.asks.push(Ask::Paste);
    }

    fn pick_files(&mut self) {
        self.asks.push(Ask::Pick);
    }

    fn choose_file(&mut self, _: &str) {
        self.answers.push_back(Answer::Chosen(None));
    }

    fn answer(&mut self) -> Option<Answer> {
        self.answers.pop_front()
    }

    fn sound(&mut self, command: SoundCommand) {
        // It would be out of date by the time that it could be heard.
        if self.is_audible || !matches!(command, SoundCommand::Effect { looping: false, .. }) {
            (self.sounds).extend(postcard::to_allocvec(&command).unwrap_or_default());
        }
    }

    fn log(&mut self, lines: &str) {
        self.log += lines;
    }

    fn report(&mut self, message: &str, mistake: Option<&Mistake>) {
        match mistake {
            Some(_) => self.errors.push(message.into()),
            None => self.warnings.push(message.into()),
        }
    }
}
