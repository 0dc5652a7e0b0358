//! A host that keeps all that it is given.

use std::collections::VecDeque;
use std::path::MAIN_SEPARATOR;
use std::time::Duration;

use typein_console::Alarm;
use typein_convert::Materials;
use typein_machine::sound::SoundCommand;

use super::storage::MemoryStorage;
use crate::mistake::Mistake;
use crate::platform::{Answer, ExportJob, Features, Platform, Setup, SpareFolder, WriteJob};

pub struct MemoryPlatform {
    pub features: Features,
    pub clipboard: String,
    /// The name that the file dialog was opened with. It is for the test to answer.
    pub dialog: Option<String>,
    pub answers: VecDeque<Answer>,
    pub sounds: Vec<SoundCommand>,
    pub log: String,
    /// What a terminal would show, a line for each report. Paths have `/` on every system.
    pub reports: String,
    write: Option<WriteJob>,
    exports: Vec<ExportJob>,
}

impl Default for MemoryPlatform {
    fn default() -> Self {
        Self {
            features: Features {
                menu: true,
                window: true,
            },
            clipboard: String::new(),
            dialog: None,
            answers: VecDeque::new(),
            sounds: Vec::new(),
            log: String::new(),
            reports: String::new(),
            write: None,
            exports: Vec::new(),
        }
    }
}

impl MemoryPlatform {
    /// With no bundled carts, a clock that stands still, and `/spare` for a spare folder.
    pub fn setup(storage: &MemoryStorage) -> Setup {
        Setup {
            home: storage.home(),
            notation: &crate::settings::TOML,
            bundled: &[],
            spare_folders: vec![SpareFolder {
                label: "your documents",
                path: "/spare".into(),
            }],
            address: None,
            alarm: Alarm::default(),
            clock: Duration::default,
            seed: 0,
        }
    }

    /// Runs the jobs that are waiting. Returns whether there were any.
    pub fn work(&mut self) -> bool {
        let materials = Materials {
            alarm: &Alarm::default(),
            page: &|| "<!--contents--><!--/contents-->".into(),
            program: &|| Ok(b"program".into()),
            is_bundled: &|_| false,
        };
        let before = self.answers.len();
        self.answers.extend(self.write.take().map(|job| job()));
        (self.answers).extend(self.exports.drain(..).map(|job| job(&materials)));
        self.answers.len() > before
    }
}

impl Platform for MemoryPlatform {
    fn features(&self) -> Features {
        self.features
    }

    fn write(&mut self, job: WriteJob) {
        assert!(self.write.replace(job).is_none(), "two writes at once");
    }

    fn export(&mut self, job: ExportJob) {
        self.exports.push(job);
    }

    fn copy(&mut self, text: &str) -> anyhow::Result<()> {
        self.clipboard = text.into();
        Ok(())
    }

    fn paste(&mut self) {
        (self.answers).push_back(Answer::Pasted(Ok(self.clipboard.clone())));
    }

    fn choose_file(&mut self, name: &str) {
        self.dialog = Some(name.into());
    }

    fn pick_files(&mut self) {
        self.dialog = Some(String::new());
    }

    fn answer(&mut self) -> Option<Answer> {
        self.answers.pop_front()
    }

    fn sound(&mut self, command: SoundCommand) {
        self.sounds.push(command);
    }

    fn log(&mut self, lines: &str) {
        self.log += lines;
    }

    fn report(&mut self, message: &str, _: Option<&Mistake>) {
        self.reports
            .extend([&message.replace(MAIN_SEPARATOR, "/"), "\n"]);
    }
}
