//! Writes files on a thread of its own, so that a slow disk never holds up a frame.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::files;

/// Between rounds of writing, for carts that save at every step.
const REST: Duration = Duration::from_millis(250);

pub struct Scribe {
    desk: Arc<Desk>,
    bell: mpsc::SyncSender<()>,
    complaints: Receiver<String>,
}

struct Desk {
    /// Only the latest contents of each file wait.
    waiting: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
    /// Held while writing, so that older contents never land on newer ones.
    pen: Mutex<Sender<String>>,
}

impl Scribe {
    pub fn start() -> Self {
        let (bell, rung) = mpsc::sync_channel(1);
        let (complain, complaints) = mpsc::channel();
        let desk = Arc::new(Desk {
            waiting: Mutex::default(),
            pen: Mutex::new(complain),
        });
        let shared = Arc::clone(&desk);
        thread::spawn(move || {
            for () in rung {
                shared.clear();
                thread::sleep(REST);
            }
        });
        Self {
            desk,
            bell,
            complaints,
        }
    }

    /// Replaces a file soon, by rename, making its folder if need be.
    pub fn write(&self, path: PathBuf, bytes: Vec<u8>) {
        self.desk
            .waiting
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(path, bytes);
        // A bell that is still ringing will do.
        let _ = self.bell.try_send(());
    }

    /// Returns once everything has been written.
    pub fn flush(&self) {
        self.desk.clear();
    }

    /// A write that failed, worded for the player.
    pub fn complaint(&self) -> Option<String> {
        self.complaints.try_recv().ok()
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        self.flush();
        self.complaints
            .try_iter()
            .for_each(|complaint| crate::report::notice(&complaint));
    }
}

impl Desk {
    fn clear(&self) {
        let complain = self.pen.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting =
            std::mem::take(&mut *self.waiting.lock().unwrap_or_else(PoisonError::into_inner));
        for (path, bytes) in waiting {
            let written = fs::create_dir_all(files::folder_of(&path))
                .and_then(|()| files::write(&path, &bytes, true));
            if let Err(error) = written {
                let _ = complain.send(format!("Cannot write {}: {error}", path.display()));
            }
        }
    }
}
