//! The desktop as the application's platform.

use anyhow::anyhow;
use typein_app::{
    Answer, App, ExportJob, Features, Mistake, Origin, Platform, Setup, WriteJob, settings,
};
use typein_machine::sound::SoundCommand;

use crate::audio::Audio;
use crate::clipboard::Clipboard;
use crate::jobs::Jobs;
use crate::{carts, folders, materials, report, stand_alone, watchdog};

pub struct Desktop {
    /// This is a stand-alone game, with no menu and no editors.
    is_alone: bool,
    audio: Audio,
    clipboard: Clipboard,
    jobs: Jobs,
}

pub fn app() -> anyhow::Result<App<Desktop>> {
    #[cfg(windows)]
    crate::windows::leave_own_terminal();
    let setup = Setup {
        home: folders::home()?,
        notation: &settings::TOML,
        bundled: carts::BUNDLED,
        spare_folders: folders::spare(),
        address: None,
        alarm: watchdog::start(),
        clock: watchdog::clock,
        seed: fastrand::u64(..),
    };
    let desktop = Desktop {
        is_alone: stand_alone::game().is_some(),
        audio: Audio::open(),
        clipboard: Clipboard::default(),
        jobs: Jobs::default(),
    };
    Ok(App::new(desktop, setup))
}

impl Platform for Desktop {
    fn features(&self) -> Features {
        Features {
            menu: !self.is_alone,
            window: true,
        }
    }

    fn write(&mut self, job: WriteJob) {
        self.jobs.start(job, || Answer::Written(Vec::new()));
    }

    fn export(&mut self, job: ExportJob) {
        let if_cut_short = || Answer::Made(Err(anyhow!("it was cut short")));
        self.jobs.start(|| materials::lend(job), if_cut_short);
    }

    fn copy(&mut self, text: &str) -> anyhow::Result<()> {
        self.clipboard.copy(text)
    }

    fn paste(&mut self) {
        self.jobs.answer_now(Answer::Pasted(self.clipboard.paste()));
    }

    fn choose_file(&mut self, name: &str) {
        let name = name.to_owned();
        let ask = || Answer::Chosen(rfd::FileDialog::new().set_file_name(name).save_file());
        self.jobs.start(ask, || Answer::Chosen(None));
    }

    fn pick_files(&mut self) {
        let ask = || {
            let paths = rfd::FileDialog::new().pick_files().unwrap_or_default();
            Answer::Picked(paths.into_iter().map(Origin::File).collect())
        };
        self.jobs.start(ask, || Answer::Picked(Vec::new()));
    }

    fn answer(&mut self) -> Option<Answer> {
        (self.jobs.next_answer()).or_else(|| self.audio.notice().map(Answer::Notice))
    }

    fn sound(&mut self, command: SoundCommand) {
        self.audio.send(command);
    }

    /// A game goes on even if nobody is reading its log.
    fn log(&mut self, lines: &str) {
        let _ = report::output(lines);
    }

    fn report(&mut self, message: &str, mistake: Option<&Mistake>) {
        report::notice(&report::with_details(message, mistake));
    }
}
