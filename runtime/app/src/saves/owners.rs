//! Which cart each file of saved data belongs to.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::identity::Identity;
use crate::home::Home;
use crate::origin::Origin;

const VERSION: u32 = 1;
const LARGEST: usize = 64 * 1024 * 1024;
const MOST_TEXTS: usize = 32;
const MOST_COPIES: usize = 8;

#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub struct Owners {
    version: u32,
    owners: Vec<Owner>,
}

/// One cart, through its edits, moves and exports. The fields are those of its [`Identity`].
#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
pub struct Owner {
    /// Its file in `saves/`, without the ending.
    save: String,
    /// What its exports carry.
    pub mark: String,
    /// Those of its exports from other computers.
    marks: Vec<String>,
    name: String,
    file_name: String,
    /// Where the cart lives. Whatever is edited there is still this cart.
    path: Option<String>,
    alias: Option<String>,
    sample: Vec<u32>,
    /// Its latest texts. A cart with one of them is this cart, wherever it is.
    texts: Vec<String>,
    /// Where else one of those has been seen. Once such a copy is edited it is another cart.
    copies: Vec<String>,
}

pub enum Claim {
    /// The cart has this file.
    Own(PathBuf),
    /// It is an edited copy, and starts from what this file holds.
    Heir(PathBuf),
    Nothing,
}

impl Owners {
    pub fn path(home: &Home) -> PathBuf {
        home.path("saves/owners.index")
    }

    pub fn read(home: &Home) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let path = Self::path(home);
        let Some(text) = home.read_text(&path, LARGEST)? else {
            return Ok(Self {
                version: VERSION,
                owners: Vec::new(),
            });
        };
        let parse = || {
            let Versioned { version } = serde_json::from_str(&text)?;
            ensure!(version <= VERSION, "it is from a newer Typein");
            Ok(serde_json::from_str(&text)?)
        };
        parse().with_context(|| format!("{}: cannot read it", path.display()))
    }

    pub fn claim(&self, cart: &Identity, home: &Home) -> Claim {
        if let Some(index) = self.find(cart) {
            Claim::Own(self.owners[index].file(home))
        } else if let Some(original) = self.owners.iter().find(|owner| owner.had_copy_at(cart)) {
            Claim::Heir(original.file(home))
        } else if self.may_adopt(cart, home) {
            Claim::Own(save_file(&cart.name, home))
        } else {
            Claim::Nothing
        }
    }

    /// Notes what a cart is like now, and gives it a file if it has none. Hold the home's lock.
    pub fn register(cart: &Identity, home: &Home) -> anyhow::Result<Owner> {
        let before = Self::read(home)?;
        let mut all = before.clone();
        let mut owner = match all.find(cart) {
            Some(index) => all.owners.remove(index),
            None => Owner {
                save: all.free_name(cart, home),
                mark: cart.mark.clone().unwrap_or_else(|| cart.new_mark()),
                ..Owner::default()
            },
        };
        owner.follow(cart, home);
        // One cart lives at a path.
        for other in all.owners.iter_mut().filter(|_| owner.path == cart.path) {
            other.path.take_if(|path| cart.path.as_ref() == Some(path));
            other.copies.retain(|path| cart.path.as_ref() != Some(path));
        }
        let place = all.owners.partition_point(|other| other.save < owner.save);
        all.owners.insert(place, owner.clone());
        if all != before {
            home.write(&Self::path(home), &serde_json::to_vec(&all)?)?;
        }
        Ok(owner)
    }

    /// The files of other carts with this one's title and author, and what to call each.
    pub fn namesakes(&self, cart: &Identity, home: &Home) -> Vec<(String, PathBuf)> {
        let owned = self.owners.iter().filter(|owner| owner.name == cart.name);
        let owned = owned.map(|owner| (owner.file_name.clone(), owner.file(home)));
        let files = home.storage.list(&home.path("saves")).into_iter();
        let unowned = files.filter(|file| {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            stem.starts_with(&cart.name) && self.is_unowned(&stem)
        });
        let bundled = ("the bundled cart".into(), bundled_file(cart, home));
        let unowned = unowned.map(|file| ("an earlier cart".into(), file));
        owned.chain(unowned).chain([bundled]).collect()
    }

    /// The surest sign decides.
    fn find(&self, cart: &Identity) -> Option<usize> {
        let is_here = |owner: &Owner| cart.path.is_some() && owner.path == cart.path;
        let has_text = |owner: &Owner| owner.texts.contains(&cart.text);
        let signs: [&dyn Fn(&Owner) -> bool; 5] = [
            &|owner| {
                (cart.mark.iter()).any(|mark| owner.mark == *mark || owner.marks.contains(mark))
            },
            &|owner| is_here(owner) && has_text(owner),
            &has_text,
            &|owner| is_here(owner) && owner.could_become(cart),
            &|owner| {
                cart.alias.is_some() && owner.alias == cart.alias && cart.resembles(&owner.sample)
            },
        ];
        (signs.iter()).find_map(|sign| self.owners.iter().position(sign))
    }

    /// A save that nobody owns goes to a cart of its title and author, and to one in the user's
    /// carts before any other.
    fn may_adopt(&self, cart: &Identity, home: &Home) -> bool {
        if !self.is_unowned(&cart.name) || !home.has(&save_file(&cart.name, home)) {
            return false;
        }
        let storage = &*home.storage;
        let kept = storage.list(&home.carts()).into_iter().filter_map(|path| {
            storage.facts(&path).filter(|facts| facts.is_file)?;
            let origin = Origin::File(path);
            let other = Identity::of(&origin, &origin.read(storage).ok()?, None, storage);
            (other.name == cart.name).then_some(other)
        });
        let kept: Vec<_> = kept.collect();
        let is_it = |other: &Identity| other.text == cart.text || other.path == cart.path;
        kept.is_empty() || kept.iter().any(is_it)
    }

    fn free_name(&self, cart: &Identity, home: &Home) -> String {
        if self.may_adopt(cart, home) {
            return cart.name.clone();
        }
        let names = (1..).map(|number| match number {
            1 => cart.name.clone(),
            _ => format!("{}-{number}", cart.name),
        });
        { names }
            .find(|name| self.is_unowned(name) && !home.has(&save_file(name, home)))
            .unwrap_or_default()
    }

    fn is_unowned(&self, save: &str) -> bool {
        self.owners.iter().all(|owner| owner.save != save)
    }
}

impl Owner {
    pub fn file(&self, home: &Home) -> PathBuf {
        save_file(&self.save, home)
    }

    /// Whether an edit could have made `cart`: it keeps the title and the author, or much code.
    fn could_become(&self, cart: &Identity) -> bool {
        self.name == cart.name || cart.resembles(&self.sample)
    }

    fn had_copy_at(&self, cart: &Identity) -> bool {
        (cart.path.as_ref()).is_some_and(|path| self.copies.contains(path))
            && self.could_become(cart)
    }

    fn follow(&mut self, cart: &Identity, home: &Home) {
        keep_latest(&mut self.texts, &cart.text, MOST_TEXTS);
        if let Some(mark) = cart.mark.as_ref().filter(|mark| **mark != self.mark) {
            keep_latest(&mut self.marks, mark, MOST_COPIES);
        }
        let is_elsewhere = |path: &String| cart.path.as_ref() != Some(path);
        if (self.path.as_ref()).is_some_and(|path| is_elsewhere(path) && home.has(Path::new(path)))
        {
            (cart.path.iter()).for_each(|path| keep_latest(&mut self.copies, path, MOST_COPIES));
        } else {
            self.copies.retain(is_elsewhere);
            (self.name, self.file_name) = (cart.name.clone(), cart.file_name.clone());
            (self.path, self.alias) = (cart.path.clone(), cart.alias.clone());
            self.sample = cart.sample();
        }
    }
}

fn keep_latest(list: &mut Vec<String>, item: &String, most: usize) {
    if !list.contains(item) {
        list.insert(0, item.clone());
        list.truncate(most);
    }
}

fn save_file(name: &str, home: &Home) -> PathBuf {
    home.path(&format!("saves/{name}.json"))
}

/// Bundled carts have a folder of their own, which no other cart can name.
pub fn bundled_file(cart: &Identity, home: &Home) -> PathBuf {
    save_file(&format!("bundled/{}", cart.name), home)
}
