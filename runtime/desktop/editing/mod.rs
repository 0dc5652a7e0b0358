//! The cart that is open in the editors, and its file: saving it, noticing that something else has
//! written it, and keeping unsaved work safe.

mod recovery;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;
use typein_editor::Editor;

use crate::carts::Origin;
use crate::files;
use crate::home::Home;
use crate::scribe::Scribe;
use crate::watch::Watch;
pub use recovery::abandoned;
use recovery::{Base, Recovery};

/// So that a run of keys does not copy a long cart for each one.
const TICKS_BETWEEN_COPIES: u32 = 6;

pub struct Workbench {
    pub editor: Editor,
    path: PathBuf,
    /// What the file held when it was last read or written.
    bytes: Vec<u8>,
    /// Set while the text is recovered work that began with something other than `bytes`.
    older_base: Option<Base>,
    watch: Watch,
    recovery: Recovery,
    /// The revision that was last sent to the recovery copy.
    kept: u64,
    ticks: u32,
}

impl Workbench {
    /// Opens a text file, and offers any work on it that was never saved.
    pub fn open(path: &Path, home: &Home) -> anyhow::Result<Self> {
        let watch = Watch::new(path.into());
        let origin = Origin::File(path.into());
        let cart = origin.open()?;
        let mut editor = Editor::new(&origin.file_name(), cart.text);
        let recovery = Recovery::claim(home, path);
        let mut older_base = None;
        match recovery.read() {
            Ok(Some(work)) if work.text != editor.text() => {
                older_base = Some(work.base()).filter(|&base| base != Base::of(&cart.bytes));
                editor.offer_recovery(work.text, older_base.is_some());
            }
            Ok(Some(_)) => recovery.discard(),
            Ok(None) => {}
            Err(error) => {
                crate::report::notice(&format!("{error:#}"));
                editor.notify("A recovery copy could not be read; the terminal says where it is");
            }
        }
        Ok(Self {
            kept: editor.revision(),
            editor,
            path: path.into(),
            bytes: cart.bytes,
            older_base,
            watch,
            recovery,
            ticks: 0,
        })
    }

    pub fn origin(&self) -> Origin {
        Origin::File(self.path.clone())
    }

    /// Call it at each tick, whether the editors are showing or not. Returns whether the text is
    /// now another program's.
    pub fn tick(&mut self, scribe: &Scribe) -> bool {
        self.ticks = (self.ticks + 1) % TICKS_BETWEEN_COPIES;
        if self.ticks == 0 && self.kept != self.editor.revision() {
            self.keep_safe(scribe);
        }
        let revision = self.editor.revision();
        if self.watch.has_changed() && self.on_disk().is_ok_and(|bytes| bytes != self.bytes) {
            if self.editor.is_modified() {
                self.editor
                    .notify("Another program has changed the file. Saving will ask first.");
            } else {
                self.reload(scribe);
            }
        }
        self.editor.revision() != revision
    }

    /// Sends unsaved work to the recovery copy, even if it was sent before: that may have failed.
    pub fn keep_safe(&mut self, scribe: &Scribe) {
        self.kept = self.editor.revision();
        if self.editor.is_modified() {
            let base = self.older_base.unwrap_or_else(|| Base::of(&self.bytes));
            self.recovery.write(self.editor.text(), base, scribe);
        } else {
            self.forget(scribe);
        }
    }

    /// Drops the recovery copy.
    pub fn forget(&mut self, scribe: &Scribe) {
        // Or a copy that is on its way would land afterwards.
        scribe.flush();
        self.recovery.discard();
        self.older_base = None;
    }

    /// Takes what the file holds now.
    pub fn reload(&mut self, scribe: &Scribe) {
        match self.origin().open() {
            Ok(cart) => {
                self.editor.reload(cart.text);
                self.bytes = cart.bytes;
                self.forget(scribe);
            }
            Err(error) => self.editor.notify(&format!("Not loaded: {error}")),
        }
    }

    /// Saves where the cart was opened. Unless told to `overwrite`, it asks before it replaces what
    /// another program wrote.
    pub fn save(&mut self, overwrite: bool, scribe: &Scribe) {
        let bytes = typein_cart::encode(self.editor.text(), &self.bytes);
        let is_theirs = |found: &[u8]| found != self.bytes || self.older_base.is_some();
        let written = match self.on_disk() {
            // Not even its encoding changes.
            Ok(found) if found == self.bytes && !self.editor.is_modified() => Ok(found),
            Ok(found) if is_theirs(&found) && found != bytes && !overwrite => {
                return self.editor.save_conflicts();
            }
            Ok(_) => self.write(bytes, true),
            Err(error)
                if error
                    .downcast_ref::<std::io::Error>()
                    .is_some_and(|error| error.kind() == ErrorKind::NotFound) =>
            {
                self.write(bytes, false)
            }
            Err(error) => Err(error),
        };
        self.conclude(written, scribe);
    }

    /// Goes on with another file, to which `write` has written the text.
    pub fn save_copy(
        &mut self,
        write: impl FnOnce(&[u8]) -> anyhow::Result<PathBuf>,
        home: &Home,
        scribe: &Scribe,
    ) {
        let bytes = self.editor.text().as_bytes().to_vec();
        let written = write(&bytes).map(|path| {
            self.forget(scribe);
            self.recovery = Recovery::claim(home, &path);
            (self.watch, self.path) = (Watch::new(path.clone()), path);
            bytes
        });
        self.conclude(written, scribe);
    }

    fn conclude(&mut self, written: anyhow::Result<Vec<u8>>, scribe: &Scribe) {
        match written {
            Ok(bytes) => {
                self.bytes = bytes;
                self.editor.saved(&self.origin().file_name());
                self.forget(scribe);
            }
            Err(error) => self.editor.save_failed(&format!("{error:#}")),
        }
    }

    fn on_disk(&self) -> anyhow::Result<Vec<u8>> {
        files::read(&self.path, typein_cart::MAX_BYTES)
    }

    fn write(&self, bytes: Vec<u8>, replace: bool) -> anyhow::Result<Vec<u8>> {
        files::write(&self.path, &bytes, replace)
            .with_context(|| format!("{}: cannot write it", self.path.display()))?;
        Ok(bytes)
    }
}
