//! The cart that is open in the editors, and its file: saving it, noticing that something else has
//! written it, and keeping unsaved work safe.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use typein_console::Replay;
use typein_editor::Editor;

use super::recovery::{Base, Recovery, RecoveryWrite};
use crate::home::Home;
use crate::new_file::Place;
use crate::origin::Origin;
use crate::saves::{self, Identity};
use crate::storage::IfExists;
use crate::watch::Watch;

pub struct Workbench {
    pub editor: Editor,
    /// What the command line gave the cart, for each run.
    pub args: BTreeMap<String, String>,
    /// The last run's play, for F7.
    pub play: Option<Replay>,
    home: Home,
    path: PathBuf,
    /// What the file held when it was last read or written.
    bytes: Vec<u8>,
    /// Set while the text is recovered work that began with something other than `bytes`.
    older_base: Option<Base>,
    /// The last try at saving in that file failed.
    pub has_failed: bool,
    watch: Watch,
    recovery: Recovery,
    /// The revision that the recovery copy holds, if there is a copy.
    copied: Option<u64>,
    /// What `copied` will be if the write that is on its way goes well.
    copying: Option<Option<u64>>,
}

impl Workbench {
    /// Opens a text file, and offers any work on it that was never saved. With it comes the error
    /// of a recovery copy that could not be read.
    pub fn open(path: &Path, home: &Home) -> anyhow::Result<(Self, Option<anyhow::Error>)> {
        let watch = Watch::new(path.into(), home);
        let cart = Origin::File(path.into()).open(&*home.storage)?;
        let mut bench = Self {
            editor: Editor::new(&cart.origin.file_name(), cart.text),
            args: BTreeMap::new(),
            play: None,
            home: home.clone(),
            path: path.into(),
            bytes: cart.bytes,
            older_base: None,
            has_failed: false,
            watch,
            recovery: Recovery::claim(path, home),
            copied: None,
            copying: None,
        };
        bench.keep_track();
        let trouble = bench.offer_recovery().err();
        Ok((bench, trouble))
    }

    fn offer_recovery(&mut self) -> anyhow::Result<()> {
        if let Some(work) = self.recovery.read(&self.home)? {
            if work.text != self.editor.text() {
                self.older_base = Some(work.base).filter(|&base| base != Base::of(&self.bytes));
                (self.editor).offer_recovery(work.text, self.older_base.is_some());
            }
            self.copied = Some(self.editor.revision());
        }
        Ok(())
    }

    pub fn origin(&self) -> Origin {
        Origin::File(self.path.clone())
    }

    /// Call it at each tick, whether the editors are showing or not. Returns whether the text is
    /// now another program's.
    pub fn follow_file(&mut self) -> bool {
        let revision = self.editor.revision();
        let is_other = |found: Option<Vec<u8>>| found.is_some_and(|found| found != self.bytes);
        if self.watch.has_changed(&self.home) && self.on_disk().is_ok_and(is_other) {
            if self.editor.is_modified() {
                (self.editor)
                    .notify("Another program or tab has changed the file. Saving will ask first.");
            } else {
                self.reload();
            }
        }
        self.editor.revision() != revision
    }

    /// Whether it has work that is neither in the cart's file nor in the recovery copy.
    pub fn is_unsaved(&self) -> bool {
        self.editor.is_modified() && self.copied != Some(self.editor.revision())
    }

    /// Makes sure that the recovery copy has not been deleted, before it is relied on.
    pub fn check_copy(&mut self) {
        (self.copied).take_if(|_| !self.home.has(&self.recovery.file));
    }

    /// What the recovery copy needs, if anything. Its end must be told to [`Self::conclude_copy`].
    pub fn begin_copy(&mut self) -> Option<RecoveryWrite> {
        let wanted = self.editor.is_modified().then(|| self.editor.revision());
        if wanted == self.copied {
            return None;
        }
        self.copying = Some(wanted);
        if wanted.is_none() {
            self.older_base = None;
            return Some(self.recovery.removal());
        }
        let base = self.older_base.unwrap_or_else(|| Base::of(&self.bytes));
        Some(self.recovery.copy(self.editor.text(), base))
    }

    pub fn conclude_copy(&mut self, went_well: bool) {
        if let Some(copied) = self.copying.take().filter(|_| went_well) {
            self.copied = copied;
        }
    }

    /// Whatever is unsaved has been given up.
    pub fn close(self) -> RecoveryWrite {
        self.recovery.release()
    }

    /// Takes what the file holds now.
    pub fn reload(&mut self) {
        match self.origin().open(&*self.home.storage) {
            Ok(cart) => {
                self.editor.reload(cart.text);
                (self.bytes, self.older_base) = (cart.bytes, None);
            }
            Err(error) => self.editor.notify(&format!("Not loaded: {error}")),
        }
    }

    /// Saves where the cart was opened. Unless told to `overwrite`, it asks before it replaces what
    /// another program wrote.
    pub fn save(&mut self, overwrite: bool) {
        let bytes = typein_cart::encode(self.editor.text(), &self.bytes);
        let is_theirs = |found: &[u8]| found != self.bytes || self.older_base.is_some();
        let write = |bytes: Vec<u8>, if_exists| {
            // While it is still the same file, and so surely the same cart.
            self.keep_track();
            let place = Place::Exact(self.path.clone(), if_exists);
            place.write(&bytes, &*self.home.storage).map(|_| bytes)
        };
        let written = match self.on_disk() {
            // Not even its encoding changes.
            Ok(Some(found)) if found == self.bytes && !self.editor.is_modified() => Ok(found),
            Ok(Some(found)) if is_theirs(&found) && found != bytes && !overwrite => {
                return self.editor.save_conflicts();
            }
            Ok(Some(_)) => write(bytes, IfExists::Replace),
            Ok(None) => write(bytes, IfExists::Refuse),
            Err(error) => Err(error),
        };
        self.has_failed = written.is_err();
        match written {
            Ok(bytes) => self.saved(bytes),
            Err(error) => self.editor.save_failed(&format!("{error:#}")),
        }
    }

    /// Saves in another file and goes on with that. Gives its path, and the removal of the old
    /// recovery copy.
    pub fn save_as(&mut self, place: &Place) -> anyhow::Result<(PathBuf, RecoveryWrite)> {
        let bytes = self.editor.text().as_bytes().to_vec();
        let path = place.write(&bytes, &*self.home.storage)?;
        self.keep_track();
        let old = std::mem::replace(&mut self.recovery, Recovery::claim(&path, &self.home));
        (self.copied, self.copying, self.has_failed) = (None, None, false);
        (self.watch, self.path) = (Watch::new(path.clone(), &self.home), path.clone());
        self.saved(bytes);
        Ok((path, old.release()))
    }

    fn saved(&mut self, bytes: Vec<u8>) {
        (self.bytes, self.older_base) = (bytes, None);
        self.keep_track();
        self.editor.saved(&self.origin().file_name());
    }

    fn keep_track(&self) {
        let cart = Identity::of(
            &self.origin(),
            self.editor.text(),
            None,
            &*self.home.storage,
        );
        saves::keep_track(&cart, &self.home);
    }

    fn on_disk(&self) -> anyhow::Result<Option<Vec<u8>>> {
        self.home.read(&self.path, typein_cart::MAX_BYTES)
    }
}
