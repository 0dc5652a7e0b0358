//! One meeting with what is stored: this window's changes go in, and the others' come out.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow};
use typein_console::SavedData;

use super::identity::Identity;
use super::owners::{Claim, LARGEST_FILE, Owners};
use crate::home::Home;

/// A cart's file of saved data, as far as it is known.
#[derive(Clone)]
pub struct Address {
    pub cart: Arc<Identity>,
    /// `None` until it has saved something, here or in another window.
    pub file: Option<PathBuf>,
    /// Whether the list of owners has the cart as it is now.
    pub is_registered: bool,
}

pub struct Exchange {
    pub address: Address,
    /// What was stored at the last meeting.
    pub base: SavedData,
    /// That, with this window's changes.
    pub sent: SavedData,
}

impl Exchange {
    /// Returns what is stored afterwards. A key that another window has changed too is left as
    /// that window has it.
    pub fn run(&mut self, home: &Home) -> anyhow::Result<SavedData> {
        let changed = self.base.differences(&self.sent);
        if changed.is_empty() {
            return self.look(home);
        }
        let _lock = home.lock()?;
        let file = self.address.register(home)?;
        let before = read(&file, home)?;
        let mut stored = before.clone();
        for key in &changed {
            if before.get(key) == self.base.get(key) {
                stored.put(key, self.sent.get(key));
            }
        }
        let stored = (stored.within_limit())
            .with_context(|| format!("Cannot add to what is in {}", file.display()))?;
        if stored != before {
            home.write(&file, stored.to_json().as_bytes())?;
        }
        Ok(stored)
    }

    fn look(&mut self, home: &Home) -> anyhow::Result<SavedData> {
        let address = &mut self.address;
        let claim = match &address.file {
            Some(file) => Claim::Own(file.clone()),
            None => Owners::read(home).claim(&address.cart),
        };
        let (Claim::Own(found) | Claim::Heir(found)) = &claim else {
            return Ok(SavedData::default());
        };
        if let Claim::Own(file) = &claim {
            address.file = Some(file.clone());
        }
        if address.cart.uses_saves && !address.is_registered {
            // A folder that cannot be written is no trouble until there is something to save.
            let _ = home.lock().and_then(|_lock| address.register(home));
        }
        read(address.file.as_ref().unwrap_or(found), home)
    }
}

impl Address {
    fn register(&mut self, home: &Home) -> anyhow::Result<PathBuf> {
        let file = match self.file.clone().filter(|_| self.is_registered) {
            Some(file) => file,
            None => Owners::read(home).register(&self.cart)?.0,
        };
        (self.file, self.is_registered) = (Some(file.clone()), true);
        Ok(file)
    }
}

pub fn read(file: &Path, home: &Home) -> anyhow::Result<SavedData> {
    let Some(text) = home.read_text(file, LARGEST_FILE)? else {
        return Ok(SavedData::default());
    };
    SavedData::from_json(&text).map_err(|error| anyhow!("{}: {error}", file.display()))
}
