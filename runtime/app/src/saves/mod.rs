//! Saved data: whose it is, and keeping it while other windows write it too.

mod exchange;
mod identity;
mod owner;
mod owners;
mod save;

use std::collections::BTreeMap;

use typein_console::SavedData;

use crate::home::Home;
use crate::origin::CartFile;
pub use exchange::Exchange;
pub use identity::Identity;
use owners::{Claim, Owners};
pub use save::{Dispute, Save};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SaveId(u64);

/// The save of the cart that is playing, and those of earlier ones that are not stored yet.
#[derive(Default)]
pub struct Saves {
    pub all: BTreeMap<SaveId, Save>,
    current: Option<SaveId>,
    next: u64,
    /// As of the last [`Self::look_for_namesakes`].
    pub has_namesakes: bool,
}

/// What another cart with the same title and author has saved.
pub struct Namesake {
    pub label: String,
    pub data: SavedData,
}

impl Saves {
    /// Makes a cart's save the current one, and gives the data that the cart starts with, and the
    /// error if its file cannot be read.
    pub fn open(&mut self, cart: Identity, home: &Home) -> (SavedData, Option<anyhow::Error>) {
        self.close();
        let (fresh, trouble) = Save::open(cart, home);
        let earlier = self.all.iter_mut().find(|(_, save)| save.is_same(&fresh));
        let (id, save) = match earlier {
            Some((&id, save)) => {
                save.carry_on(fresh);
                (id, save)
            }
            None => {
                self.next += 1;
                let id = SaveId(self.next);
                (id, self.all.entry(id).or_insert(fresh))
            }
        };
        self.current = Some(id);
        (save.data().clone(), trouble)
    }

    pub fn close(&mut self) {
        (self.current, self.has_namesakes) = (None, false);
        self.drop_settled();
    }

    pub fn current(&mut self) -> Option<&mut Save> {
        self.all.get_mut(&self.current?)
    }

    pub fn tick(&mut self, home: &Home) {
        self.all.values_mut().for_each(|save| save.tick(home));
        self.drop_settled();
    }

    pub fn look_for_namesakes(&mut self, home: &Home) {
        self.has_namesakes = !self.namesakes(home).is_empty();
    }

    /// Whether the current cart has never saved, and may be another version of one that has.
    pub fn may_want_a_copy(&mut self, home: &Home) -> bool {
        let is_new = |save: &mut Save| {
            save.address.cart.uses_saves && save.address.file.is_none() && save.data().is_empty()
        };
        self.current().is_some_and(is_new) && !self.namesakes(home).is_empty()
    }

    /// What the current cart may be given a copy of.
    pub fn namesakes(&self, home: &Home) -> Vec<Namesake> {
        let Some(own) = self
            .current
            .and_then(|id| Some(&self.all.get(&id)?.address))
        else {
            return Vec::new();
        };
        let files = Owners::read(home).namesakes(&own.cart).into_iter();
        let others = files.filter(|(_, file)| own.file.as_ref() != Some(file));
        let read = others.filter_map(|(label, file)| {
            let data = exchange::read(&file, home).ok()?;
            (!data.is_empty()).then_some(Namesake { label, data })
        });
        read.collect()
    }

    fn drop_settled(&mut self) {
        (self.all).retain(|id, save| self.current == Some(*id) || !save.is_settled());
    }
}

/// What a cart's pages and programs carry, so that each finds what the earlier ones saved. It also
/// notes this text as the cart's own. Without it an export is still known by its text and place.
pub fn export_mark(cart: &CartFile, home: &Home) -> Option<String> {
    let cart = Identity::of(&cart.origin, &cart.text, None, &*home.storage);
    let _lock = (cart.uses_saves && !cart.is_bundled).then(|| home.lock().ok())??;
    Some(Owners::read(home).register(&cart).ok()?.1)
}

/// Notes what a cart that has a save is like now, so that the save follows it if it is next seen
/// somewhere else. If that fails, the player can still copy the save over.
pub fn keep_track(cart: &Identity, home: &Home) {
    let has_save = || !matches!(Owners::read(home).claim(cart), Claim::Nothing);
    if cart.uses_saves && !cart.is_bundled && has_save() {
        let _ = home
            .lock()
            .and_then(|_lock| Owners::read(home).register(cart));
    }
}
