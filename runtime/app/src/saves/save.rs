//! One cart's saved data in this window, kept in step with a file that other windows write too.

use std::collections::BTreeSet;
use std::sync::Arc;

use typein_console::{Changes, Datum, SavedData};

use super::exchange::{self, Address, Exchange};
use super::identity::Identity;
use super::owners::{Claim, Owners};
use crate::home::Home;
use crate::watch::Watch;

/// For a player who has put it off, and for a cart that has lost and writes the key again at once.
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
    /// How many more keys there are.
    pub others: usize,
}

impl Save {
    /// With it comes the error of a file that cannot be read. Such a file is never written over, so
    /// what the cart saves waits until it has been mended or moved away.
    pub fn open(cart: Identity, home: &Home) -> (Self, Option<anyhow::Error>) {
        let claim = match cart.is_bundled {
            true => Claim::Own(Owners::bundled_file(&cart, home)),
            false => Owners::read(home).claim(&cart),
        };
        let is_stale = !matches!(claim, Claim::Nothing) && !cart.is_bundled;
        let (read, file) = match claim {
            Claim::Own(file) => (exchange::read(&file, home), Some(file)),
            Claim::Heir(file) => (exchange::read(&file, home), None),
            Claim::Nothing => (Ok(SavedData::default()), None),
        };
        let mine = read.as_ref().cloned().unwrap_or_default();
        let save = Self {
            stored: mine.clone(),
            mine,
            incoming: Changes::new(),
            disputed: BTreeSet::new(),
            ticks_until_asking: 0,
            watch: Watch::due(file.clone().unwrap_or_else(|| Owners::folder(home))),
            is_stale,
            is_exchanging: false,
            address: Address {
                is_registered: cart.is_bundled,
                cart: Arc::new(cart),
                file,
            },
        };
        (save, read.err())
    }

    /// Whether both are of one cart, which may not have a file yet.
    pub fn is_same(&self, other: &Self) -> bool {
        let (one, other) = (&self.address, &other.address);
        match (&one.file, &other.file) {
            (Some(one), Some(other)) if one == other => true,
            _ => {
                let (one, other) = (&one.cart, &other.cart);
                let is_edit = one.site.has_path_of(&other.site)
                    && one.name == other.name
                    && (one.site == other.site || one.resembles(&other.sample()));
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

    /// For a copy that goes elsewhere. Put among the saves, it is offered to this cart, and
    /// replaces nothing.
    pub fn rescue_name(&self) -> String {
        format!("{}-rescued.json", self.address.cart.name)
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

    /// Whether the player may be asked about a dispute now.
    pub fn may_interrupt(&self) -> bool {
        self.ticks_until_asking == 0
    }

    pub fn put_off(&mut self) {
        self.ticks_until_asking = TICKS_BEFORE_ASKING_AGAIN;
    }

    /// Ends the dispute that [`Self::dispute`] gives, or with `for_all` every one.
    pub fn settle(&mut self, keeps_mine: bool, for_all: bool) {
        while let Some(key) = self.disputed.pop_first() {
            if !keeps_mine {
                let value = self.stored.get(&key).cloned();
                self.adopt(key, value);
            }
            if !for_all {
                break;
            }
        }
        if !keeps_mine && self.disputed.is_empty() {
            self.put_off();
        }
    }

    fn adopt(&mut self, key: Datum, value: Option<Datum>) {
        self.mine.put(&key, value.as_ref());
        self.incoming.insert(key, value);
    }

    fn drop_ended_disputes(&mut self) {
        (self.disputed).retain(|key| self.mine.get(key) != self.stored.get(key));
    }
}
