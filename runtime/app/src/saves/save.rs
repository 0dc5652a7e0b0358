//! One cart's saved data in this window, kept in step with a file that other windows write too.

use std::collections::BTreeSet;
use std::sync::Arc;

use typein_console::{Changes, Datum, SavedData};

use super::exchange::{self, Address, Exchange};
use super::identity::Identity;
use super::owners::{self, Claim, Owners};
use crate::home::Home;
use crate::watch::Watch;

/// A cart that has lost a dispute may well write the key again in its next step.
const TICKS_BEFORE_ASKING_AGAIN: u32 = 600;

pub struct Save {
    pub address: Address,
    /// What was stored when this window last looked.
    stored: SavedData,
    /// What the cart has, or will have once it is given `incoming`.
    mine: SavedData,
    incoming: Changes,
    /// Keys that two windows have given different values. Neither is dropped without asking.
    disputed: BTreeSet<Datum>,
    ticks_until_asking: u32,
    watch: Watch,
    /// The file may have changed.
    is_stale: bool,
    is_exchanging: bool,
}

/// A key that the player must choose a value for.
pub struct Dispute<'a> {
    pub key: &'a Datum,
    pub mine: Option<&'a Datum>,
    pub theirs: Option<&'a Datum>,
    /// How many more keys the answer goes for.
    pub others: usize,
}

impl Save {
    pub fn open(cart: Identity, home: &Home) -> anyhow::Result<Self> {
        let claim = match cart.is_bundled {
            true => Claim::Own(owners::bundled_file(&cart, home)),
            false => Owners::read(home)?.claim(&cart, home),
        };
        let (mine, file) = match claim {
            Claim::Own(file) => (exchange::read(&file, home)?, Some(file)),
            Claim::Heir(file) => (exchange::read(&file, home)?, None),
            Claim::Nothing => (SavedData::default(), None),
        };
        Ok(Self {
            stored: file.as_ref().map(|_| mine.clone()).unwrap_or_default(),
            mine,
            incoming: Changes::new(),
            disputed: BTreeSet::new(),
            ticks_until_asking: 0,
            watch: Watch::due(file.clone().unwrap_or_else(|| Owners::path(home))),
            is_stale: file.is_some() && !cart.is_bundled,
            is_exchanging: false,
            address: Address {
                is_registered: cart.is_bundled,
                cart: Arc::new(cart),
                file,
            },
        })
    }

    /// Whether both are of one cart, which may not have a file yet.
    pub fn is_same(&self, other: &Self) -> bool {
        let (one, other) = (&self.address, &other.address);
        match (&one.file, &other.file) {
            (Some(one), Some(other)) if one == other => true,
            _ => {
                let (one, other) = (&one.cart, &other.cart);
                let is_edit =
                    one.path.is_some() && one.path == other.path && one.name == other.name;
                is_edit || (one.text == other.text && one.is_bundled == other.is_bundled)
            }
        }
    }

    /// Goes on, with all that has not been stored yet, for a new run of the cart.
    pub fn carry_on(&mut self, fresh: Self) {
        self.address.is_registered = fresh.address.is_registered;
        self.address.cart = fresh.address.cart;
        self.is_stale = true;
        self.incoming.clear();
    }

    /// What its file is called, or would be.
    pub fn file_name(&self) -> String {
        let own = self.address.file.as_ref().and_then(|file| file.file_name());
        own.map_or(format!("{}.json", self.address.cart.name), |name| {
            name.display().to_string()
        })
    }

    pub fn data(&self) -> &SavedData {
        &self.mine
    }

    /// Whether it holds something that is in no file.
    pub fn is_unsaved(&self) -> bool {
        self.mine != self.stored
    }

    pub fn is_settled(&self) -> bool {
        !self.is_unsaved() && !self.is_exchanging
    }

    /// What other windows have saved, for the cart's next step.
    pub fn take_incoming(&mut self) -> Changes {
        std::mem::take(&mut self.incoming)
    }

    /// The cart now has `data`, and wrote the keys in `overwritten` without having read them.
    pub fn change(&mut self, data: SavedData, overwritten: Vec<Datum>) {
        self.mine = data;
        self.disputed.extend(overwritten);
        self.drop_ended_disputes();
    }

    /// Takes `data` in place of all that it has. The cart must start again.
    pub fn replace(&mut self, data: SavedData) {
        self.mine = data;
        self.disputed.clear();
    }

    pub fn tick(&mut self, home: &Home) {
        self.is_stale |= self.watch.has_changed(home);
        self.ticks_until_asking = self.ticks_until_asking.saturating_sub(1);
    }

    /// The exchange that is due, if one is. Its end must be told to [`Self::conclude`].
    pub fn begin_exchange(&mut self) -> Option<Exchange> {
        if !self.is_stale && !self.is_unsaved() {
            return None;
        }
        let mut sent = self.mine.clone();
        (self.disputed.iter()).for_each(|key| sent.put(key, self.stored.get(key)));
        self.is_exchanging = std::mem::take(&mut self.is_stale) || sent != self.stored;
        self.is_exchanging.then(|| Exchange {
            address: self.address.clone(),
            base: self.stored.clone(),
            sent,
        })
    }

    /// `stored` is `None` if the exchange failed, which changes nothing.
    pub fn conclude(&mut self, exchange: Exchange, stored: Option<SavedData>) {
        self.is_exchanging = false;
        let Some(stored) = stored else { return };
        let Exchange {
            address,
            base,
            sent,
        } = exchange;
        if let Some(file) = address
            .file
            .as_ref()
            .filter(|_| address.file != self.address.file)
        {
            self.watch = Watch::due(file.clone());
        }
        self.address.file = address.file;
        self.address.is_registered |=
            address.is_registered && Arc::ptr_eq(&address.cart, &self.address.cart);
        // These are the keys that another window has changed.
        for key in stored.differences(&sent) {
            let old = base.get(&key);
            if sent.get(&key) == old && self.mine.get(&key) == old {
                self.adopt(key.clone(), stored.get(&key).cloned());
            } else {
                self.disputed.insert(key);
            }
        }
        self.stored = stored;
        self.drop_ended_disputes();
    }

    pub fn dispute(&self) -> Option<Dispute<'_>> {
        self.disputed.first().map(|key| Dispute {
            key,
            mine: self.mine.get(key),
            theirs: self.stored.get(key),
            others: self.disputed.len() - 1,
        })
    }

    /// Whether play may be stopped for a dispute.
    pub fn may_interrupt(&self) -> bool {
        self.ticks_until_asking == 0
    }

    pub fn keep_mine(&mut self) {
        self.disputed.clear();
    }

    pub fn keep_theirs(&mut self) {
        for key in std::mem::take(&mut self.disputed) {
            let value = self.stored.get(&key).cloned();
            self.adopt(key, value);
        }
        self.ticks_until_asking = TICKS_BEFORE_ASKING_AGAIN;
    }

    fn adopt(&mut self, key: Datum, value: Option<Datum>) {
        self.mine.put(&key, value.as_ref());
        self.incoming.insert(key, value);
    }

    fn drop_ended_disputes(&mut self) {
        (self.disputed).retain(|key| self.mine.get(key) != self.stored.get(key));
    }
}
