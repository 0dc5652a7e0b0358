//! All that the application asks of its host.

use std::path::PathBuf;

use typein_console::{Alarm, Clock};
use typein_convert::Materials;
use typein_machine::sound::SoundCommand;

use crate::home::Home;
use crate::mistake::Mistake;
use crate::new_file::NewFile;
use crate::origin::{Bundled, Origin};
use crate::settings::Notation;
use crate::writes::Written;

/// Nothing here waits. What takes time is answered later, through [`Self::answer`].
pub trait Platform {
    fn features(&self) -> Features;

    /// Runs a job that writes to storage. The next is not sent until this one is answered.
    fn write(&mut self, job: WriteJob);

    /// Runs a job that may compute for seconds, while the game goes on.
    fn export(&mut self, job: ExportJob);

    fn copy(&mut self, text: &str) -> anyhow::Result<()>;

    /// Asks for [`Answer::Pasted`].
    fn paste(&mut self);

    /// Shows the system's dialog for saving a file, and asks for [`Answer::Chosen`].
    fn choose_file(&mut self, name: &str);

    /// Shows the system's dialog for opening files, and asks for [`Answer::Picked`].
    fn pick_files(&mut self);

    fn answer(&mut self) -> Option<Answer>;

    fn sound(&mut self, command: SoundCommand);

    /// Whole lines from a cart's `log`.
    fn log(&mut self, lines: &str);

    /// Words for the terminal or the browser's console, and the mistake that they are about.
    fn report(&mut self, message: &str, mistake: Option<&Mistake>);
}

pub type WriteJob = Box<dyn FnOnce() -> Answer + Send>;
pub type ExportJob = Box<dyn FnOnce(&Materials<'_>) -> Answer + Send>;

pub enum Answer {
    /// From a [`WriteJob`].
    Written(Vec<Written>),
    /// From an [`ExportJob`].
    Made(anyhow::Result<NewFile>),
    /// Empty if the clipboard holds no text.
    Pasted(anyhow::Result<String>),
    /// `None` if the dialog was cancelled, or there is none.
    Chosen(Option<PathBuf>),
    /// None if the dialog was cancelled.
    Picked(Vec<Origin>),
    /// Something for the player to know, such as that there is no sound.
    Notice(String),
}

/// What a host offers.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// The menu and the editors. Without them it plays one cart.
    pub menu: bool,
    /// A window of its own, which can be scaled and closed. Without one it is in a browser.
    pub window: bool,
}

/// What a host tells the application once, at its start.
pub struct Setup {
    pub home: Home,
    pub notation: &'static Notation,
    pub bundled: &'static [Bundled],
    /// Where work can go when its own place cannot be written, the best first.
    pub spare_folders: Vec<SpareFolder>,
    /// The page that it is running in, which its links then lead to.
    pub address: Option<String>,
    pub alarm: Alarm,
    pub clock: Clock,
    /// The seeds of all its runs follow from this one.
    pub seed: u64,
}

pub struct SpareFolder {
    /// What follows "Save in", such as "your documents".
    pub label: &'static str,
    pub path: PathBuf,
}
