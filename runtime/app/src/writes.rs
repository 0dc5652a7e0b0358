//! What is waiting to be stored, and when it goes. All that is due goes in one job, and the next is
//! not sent until that is answered, so older contents never land on newer ones.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use typein_console::SavedData;

use crate::editing::RecoveryWrite;
use crate::home::Home;
use crate::new_file::{NewFile, Place};
use crate::saves::{Exchange, SaveId};
use crate::settings::SettingsWrite;

/// Between jobs, for carts that save at every step. A write that failed goes again with the next.
const REST_TICKS: u32 = 12;
/// A new file may be large, so it is tried again less often.
const FILE_REST_TICKS: u32 = 300;

/// Something that may be waiting to be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Edits,
    Save(SaveId),
    File(u64),
    Settings,
}

pub enum Write {
    Save(SaveId, Exchange),
    Settings(SettingsWrite),
    Edits(RecoveryWrite),
    /// The recovery copy of editors that have closed.
    Tidy(RecoveryWrite),
    File(u64, Arc<NewFile>),
}

/// How one write ended.
pub struct Written(pub(crate) Ending);

pub enum Ending {
    Save(SaveId, Exchange, anyhow::Result<SavedData>),
    Settings(SettingsWrite, anyhow::Result<()>),
    Edits(anyhow::Result<()>),
    File(u64, anyhow::Result<PathBuf>),
}

impl Write {
    pub fn run(self, home: &Home) -> Option<Written> {
        Some(Written(match self {
            Self::Save(id, mut exchange) => {
                let stored = exchange.run(home);
                Ending::Save(id, exchange, stored)
            }
            Self::Settings(write) => {
                let done = write.run(home);
                Ending::Settings(write, done)
            }
            Self::Edits(write) => Ending::Edits(write.run(home)),
            Self::Tidy(write) => return write.run(home).ok().and(None),
            Self::File(id, file) => Ending::File(id, file.write_at(&file.place, &*home.storage)),
        }))
    }
}

#[derive(Default)]
pub struct Writes {
    /// Each new file, and the ticks until it is tried again.
    files: BTreeMap<u64, (Arc<NewFile>, u32)>,
    next_file: u64,
    tidying: Vec<RecoveryWrite>,
    /// Why the last try failed.
    pub failures: BTreeMap<Subject, String>,
    pub exports_out: usize,
    is_out: bool,
    is_urgent: bool,
    rest: u32,
}

impl Writes {
    pub fn add_file(&mut self, file: NewFile) {
        if let Place::Exact(path, _) = &file.place {
            let is_replaced =
                |old: &NewFile| matches!(&old.place, Place::Exact(old, _) if old == path);
            self.files.retain(|_, (old, _)| !is_replaced(old));
        }
        self.next_file += 1;
        self.files.insert(self.next_file, (Arc::new(file), 0));
        self.flush();
    }

    pub fn file(&self, id: u64) -> Option<&NewFile> {
        self.files.get(&id).map(|(file, _)| &**file)
    }

    pub fn file_ids(&self) -> impl Iterator<Item = u64> {
        self.files.keys().copied()
    }

    pub fn take_file(&mut self, id: u64) -> Option<Arc<NewFile>> {
        self.files.remove(&id).map(|(file, _)| file)
    }

    pub fn tidy(&mut self, copy: RecoveryWrite) {
        self.tidying.push(copy);
        self.flush();
    }

    /// Sends everything as soon as can be, without waiting for a tick.
    pub fn flush(&mut self) {
        self.is_urgent = true;
    }

    /// Whether a flush can go now.
    pub fn is_flushing(&self) -> bool {
        self.is_urgent && !self.is_out
    }

    /// Whether a job is unanswered, or a flush is still to go.
    pub fn is_busy(&self) -> bool {
        self.is_out || self.is_urgent || self.exports_out > 0
    }

    pub fn tick(&mut self) {
        self.rest = self.rest.saturating_sub(1);
        (self.files.values_mut()).for_each(|(_, rest)| *rest = rest.saturating_sub(1));
    }

    /// If a job may go now, gives its writes: its own, and those that `others` has.
    pub fn begin(&mut self, others: impl FnOnce() -> Vec<Write>) -> Option<Vec<Write>> {
        if self.is_out || (self.rest > 0 && !self.is_urgent) {
            return None;
        }
        let is_urgent = std::mem::take(&mut self.is_urgent);
        let mut writes: Vec<_> = self.tidying.drain(..).map(Write::Tidy).collect();
        writes.extend(others());
        for (&id, (file, rest)) in &mut self.files {
            if *rest == 0 || is_urgent {
                *rest = FILE_REST_TICKS;
                writes.push(Write::File(id, Arc::clone(file)));
            }
        }
        self.is_out = !writes.is_empty();
        self.is_out.then_some(writes)
    }

    /// The job has been answered.
    pub fn conclude(&mut self) {
        (self.is_out, self.rest) = (false, REST_TICKS);
    }
}
