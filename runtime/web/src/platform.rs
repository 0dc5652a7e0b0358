//! A page as the application's platform. It gathers what the page is to do, for the next reply.

use std::collections::VecDeque;

use typein_app::{Answer, ExportJob, Features, Mistake, Platform, WriteJob};
use typein_machine::sound::SoundCommand;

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
    pub answers: VecDeque<Answer>,
}

impl Platform for Page {
    /// With none of these, nothing asks for exports, the clipboard or a file dialog.
    fn features(&self) -> Features {
        Features {
            menu: false,
            sharing: false,
            window: false,
        }
    }

    fn write(&mut self, job: WriteJob) {
        self.write = Some(job);
    }

    fn export(&mut self, _: ExportJob) {
        let refusal = anyhow::anyhow!("a page makes no files");
        self.answers.push_back(Answer::Made(Err(refusal)));
    }

    fn copy(&mut self, _: &str) -> anyhow::Result<()> {
        anyhow::bail!("a page has no clipboard")
    }

    fn paste(&mut self) {
        self.answers.push_back(Answer::Pasted(Ok(String::new())));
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
