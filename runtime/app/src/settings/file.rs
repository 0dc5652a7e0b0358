//! Keeps settings in step with their file, which other windows and the user's editor write too.

use anyhow::Context;
use typein_cart::Problem;

use super::notation::{Entries, Notation, Reading};
use super::values::{Settings, VERSION};
use crate::home::Home;
use crate::mistake::Mistake;
use crate::storage::text_in;
use crate::watch::Watch;

/// Far more than settings can take, however they are spelled.
const LARGEST_FILE: usize = 1024 * 1024;
const MOST_REPORTS: usize = 20;

pub struct SettingsFile {
    notation: &'static Notation,
    /// As they were when changes were last looked for.
    known: Settings,
    /// Changed in this window, and not stored yet.
    pending: Entries,
    watch: Watch,
    /// What was wrong at the last reading, so that it is said once.
    reported: Vec<String>,
}

/// Changes on their way to the file.
pub struct SettingsWrite {
    notation: &'static Notation,
    entries: Entries,
}

impl SettingsFile {
    pub fn open(notation: &'static Notation, home: &Home) -> (Self, Settings, Vec<anyhow::Error>) {
        let mut file = Self {
            notation,
            known: Settings::default(),
            pending: Entries::new(),
            watch: Watch::new(home.path(notation.file), home),
            reported: Vec::new(),
        };
        let (settings, troubles) = file.read(home);
        file.known = settings.unwrap_or_default();
        let settings = file.known.clone();
        (file, settings, troubles)
    }

    /// Notes which of `settings` the player has changed.
    pub fn note(&mut self, settings: &Settings) {
        if *settings != self.known {
            let before = std::mem::replace(&mut self.known, settings.clone()).entries();
            let entries = settings.entries().into_iter();
            (self.pending).extend(entries.filter(|entry| !before.contains(entry)));
        }
    }

    /// Changes `settings` for this window alone.
    pub fn overlook(&mut self, settings: &mut Settings, change: impl FnOnce(&mut Settings)) {
        self.note(settings);
        change(settings);
        self.known.clone_from(settings);
    }

    /// Call it at each tick. The volume, the keys and the address follow the file. The rest describe
    /// one window, which another should not resize or move.
    pub fn follow(&mut self, settings: &mut Settings, home: &Home) -> Vec<anyhow::Error> {
        self.note(settings);
        if !self.watch.has_changed(home) {
            return Vec::new();
        }
        let (stored, troubles) = self.read(home);
        if let Some(stored) = stored {
            self.overlook(settings, |own| {
                (own.volume, own.keys, own.address) = (stored.volume, stored.keys, stored.address)
            });
        }
        troubles
    }

    pub fn begin_write(&self) -> Option<SettingsWrite> {
        (!self.pending.is_empty()).then(|| SettingsWrite {
            notation: self.notation,
            entries: self.pending.clone(),
        })
    }

    /// A write has gone well.
    pub fn conclude(&mut self, write: &SettingsWrite) {
        (self.pending).retain(|path, value| write.entries.get(path) != Some(value));
    }

    pub fn is_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// The stored settings with this window's changes, and whatever is newly wrong with them.
    fn read(&mut self, home: &Home) -> (Option<Settings>, Vec<anyhow::Error>) {
        let (settings, mut troubles) = match load(self.notation, home) {
            Ok((_, text, reading)) => {
                let (settings, problems) = self.settings_in(reading);
                let path = home.path(self.notation.file);
                let report = |problem| {
                    anyhow::Error::new(Mistake::new(path.display(), &text, problem))
                        .context("A setting is ignored")
                };
                let problems = problems.into_iter().take(MOST_REPORTS);
                (Some(settings), problems.map(report).collect())
            }
            Err(error) => (None, vec![error.context("Settings are ignored")]),
        };
        let words = |error: &anyhow::Error| format!("{error:#}");
        let before = std::mem::replace(&mut self.reported, troubles.iter().map(words).collect());
        troubles.retain(|error| !before.contains(&words(error)));
        (settings, troubles)
    }

    fn settings_in(&self, mut reading: Reading) -> (Settings, Vec<Problem>) {
        let mut settings = Settings::default();
        for (path, value) in reading.entries.iter().chain(&self.pending) {
            if let Err(message) = settings.set(path, value) {
                let line = reading.lines.get(path).copied().unwrap_or(0);
                reading.problems.push(Problem::new(line, message));
            }
        }
        (settings, reading.problems)
    }
}

impl SettingsWrite {
    pub fn run(&self, home: &Home) -> anyhow::Result<()> {
        let path = home.path(self.notation.file);
        let _lock = home.lock()?;
        let (bytes, text, _) = load(self.notation, home).context("Settings are not kept")?;
        // A new file shows all that can be set.
        let mut entries = match text.is_empty() {
            true => Settings::default().entries(),
            false => Vec::new(),
        };
        entries.extend(self.entries.clone());
        let written = (self.notation.write)(&text, &entries)
            .map_err(|problem| Mistake::new(path.display(), &text, problem))?;
        home.write(&path, &typein_cart::encode(&written, &bytes))
    }
}

fn load(notation: &Notation, home: &Home) -> anyhow::Result<(Vec<u8>, String, Reading)> {
    let path = home.path(notation.file);
    let bytes = home.read(&path, LARGEST_FILE)?.unwrap_or_default();
    let text = text_in(&path, &bytes, LARGEST_FILE)?;
    let known = |reading: Reading| {
        let version = ["version".to_owned()];
        match reading.entries.get(&version[..]) {
            Some(found) if found.as_u64().is_some_and(|found| found > VERSION.into()) => {
                let line = reading.lines.get(&version[..]).copied().unwrap_or(0);
                let message = format!("these are version {found}, from a newer Typein");
                Err(Problem::new(line, message))
            }
            _ => Ok(reading),
        }
    };
    let reading = (notation.read)(&text).and_then(known);
    let reading = reading.map_err(|problem| Mistake::new(path.display(), &text, problem))?;
    Ok((bytes, text, reading))
}
