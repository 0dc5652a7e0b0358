//! New files in the user's folder, made on other threads so that the game never waits.

use std::fs;
use std::io::ErrorKind;
use std::path::{self, PathBuf};
use std::thread::{self, JoinHandle};

use anyhow::{Context, anyhow};

use crate::{files, home, report};

/// As much as the main thread has, since an errand may compile or run a cart.
const STACK_BYTES: usize = 8 << 20;

/// The file that an errand wrote.
type Outcome = anyhow::Result<PathBuf>;

#[derive(Default)]
pub struct Errands(Vec<std::io::Result<JoinHandle<Outcome>>>);

impl Errands {
    pub fn send(&mut self, errand: impl FnOnce() -> Outcome + Send + 'static) {
        self.0
            .push(thread::Builder::new().stack_size(STACK_BYTES).spawn(errand));
    }

    /// What to tell the player about an errand that is over.
    pub fn news(&mut self) -> Option<String> {
        let place = (self.0.iter())
            .position(|errand| errand.as_ref().map_or(true, JoinHandle::is_finished))?;
        Some(ending(self.0.remove(place)))
    }
}

/// A GIF that was asked for just before quitting is still written.
impl Drop for Errands {
    fn drop(&mut self) {
        self.0
            .drain(..)
            .for_each(|errand| report::notice(&ending(errand)));
    }
}

fn ending(errand: std::io::Result<JoinHandle<Outcome>>) -> String {
    let wait = || errand?.join().map_err(|_| anyhow!("it was cut short"))?;
    match wait() {
        Ok(path) => format!("Saved {}", path::absolute(&path).unwrap_or(path).display()),
        Err(error) => format!("Not saved: {error:#}"),
    }
}

/// Where a new file goes: `name.ending`, or else `name-2.ending` and so on.
pub struct Destination {
    folder: PathBuf,
    name: String,
    ending: &'static str,
}

impl Destination {
    /// `title` may be any text.
    pub fn new(folder: PathBuf, title: &str, ending: &'static str) -> Self {
        Self {
            folder,
            name: home::slug(title),
            ending,
        }
    }

    /// Replaces nothing. A file that already has these very bytes will do.
    pub fn write(&self, bytes: &[u8]) -> Outcome {
        let failure = || format!("cannot write in {}", self.folder.display());
        fs::create_dir_all(&self.folder).with_context(failure)?;
        let mut number = 0;
        loop {
            number += 1;
            let suffix = if number == 1 {
                String::new()
            } else {
                format!("-{number}")
            };
            let path = self
                .folder
                .join([&self.name, &suffix, self.ending].concat());
            match fs::symlink_metadata(&path) {
                Ok(old)
                    if old.len() == bytes.len() as u64
                        && fs::read(&path).is_ok_and(|old| old == bytes) =>
                {
                    return Ok(path);
                }
                Ok(_) => {}
                Err(_) => match files::write(&path, bytes, false) {
                    // Another errand was quicker.
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                    written => return written.map(|()| path).with_context(failure),
                },
            }
        }
    }
}
