//! The cart in the console, as the desktop sees it: its file, its saved data and its replays.

use std::path::PathBuf;

use typein_cart::{Cover, Problem};
use typein_console::{Fault, Replay};
use typein_shell::Cartridge;

use crate::carts::Origin;
use crate::files::Target;
use crate::home::{self, Home};
use crate::report;
use crate::watch::Watch;

/// How a cart is to be played; the command line can say.
#[derive(Default)]
pub struct Plan {
    /// A replay to follow, or just the arguments.
    pub script: Replay,
    /// Whether the script's seed counts. If not, each start has a new one.
    pub is_seeded: bool,
    pub record: Option<Target>,
    /// The program ends when the cart does.
    pub is_last: bool,
}

pub struct Slot {
    pub origin: Origin,
    pub plan: Plan,
    /// The text that is running.
    pub text: String,
    watch: Option<Watch>,
    /// `None` if saved data is not to be kept.
    pub save_file: Option<PathBuf>,
}

impl Slot {
    pub fn new(origin: Origin, plan: Plan) -> Self {
        let watch = origin.path().map(|path| Watch::new(path.into()));
        Self {
            origin,
            plan,
            text: String::new(),
            watch,
            save_file: None,
        }
    }

    /// Whether the cart's file has been saved. Ask at each tick.
    pub fn has_changed(&mut self) -> bool {
        self.watch.as_mut().is_some_and(Watch::has_changed)
    }

    /// Makes `source` ready to play, with its saved data. If that cannot be read, the cart plays
    /// without it, the file is left as it is, and the error says why.
    pub fn cartridge(
        &mut self,
        source: Result<String, Problem>,
        home: &Home,
    ) -> (Cartridge, Option<anyhow::Error>) {
        self.text = source.clone().unwrap_or_default();
        let mut script = self.plan.script.clone();
        if !self.plan.is_seeded {
            script.launch.seed = fastrand::u32(..).into();
        }
        let mut trouble = None;
        self.save_file = None;
        // A replay brings its own saved data, and must not replace the player's.
        if script.frames() == 0 {
            let header = Cover::header_only(&self.text).header;
            let file = home.save_file(
                &header,
                &self.origin.file_name(),
                self.origin.path().is_none(),
            );
            match home::read_saved(&file) {
                Ok(saved) => (script.launch.saved, self.save_file) = (saved, Some(file)),
                Err(error) => trouble = Some(error.context("Progress will not be saved")),
            }
        }
        (
            Cartridge {
                name: self.origin.name(),
                source,
                script,
            },
            trouble,
        )
    }

    pub fn error(&self, fault: Fault) -> anyhow::Error {
        report::in_file(&self.origin.name(), &self.text, fault)
    }

    /// Writes the replay, if one was asked for.
    pub fn finish(self, record: Option<&Replay>) -> anyhow::Result<()> {
        match (self.plan.record, record) {
            (Some(target), Some(record)) => target.write(record.to_string().as_bytes()),
            _ => Ok(()),
        }
    }
}
