//! What is known of the cart that a save belongs to. It is kept in a file beside the save.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::identity::{Identity, Site};
use crate::home::Home;

pub const VERSION: u32 = 1;
const MOST_TEXTS: usize = 32;
const MOST_COPIES: usize = 8;

/// One cart, through its edits, moves and exports. The fields are those of its [`Identity`].
#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
pub struct Owner {
    pub version: u32,
    /// What its exports carry.
    pub mark: String,
    /// Those of its exports from other computers.
    marks: Vec<String>,
    pub name: String,
    pub label: String,
    /// Where the cart lives.
    site: Site,
    sample: Vec<u32>,
    /// The latest first. A cart with one of them is this cart, wherever it is.
    texts: Vec<String>,
    /// Where else one of those has been seen. Once such a copy is edited it is another cart.
    copies: Vec<Site>,
}

/// What says that a cart is an owner. The later, the surer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// It is an edit of a copy, and so may start from the owner's save.
    EditedCopy,
    /// It is an edit of a copy, and the original is gone.
    Successor,
    MovedAndEdited,
    Edited,
    Marked,
    SameText,
    SameTextAndPlace,
}

impl Owner {
    pub fn new(mark: String) -> Self {
        Self {
            version: VERSION,
            mark,
            ..Self::default()
        }
    }

    pub fn sign_in(&self, cart: &Identity, home: &Home) -> Option<Sign> {
        let has_text = self.texts.contains(&cart.text);
        let is_marked = |mark: &String| self.mark == *mark || self.marks.contains(mark);
        let resembles = || cart.resembles(&self.sample);
        // Many editors save a new file in place of the old one, but so does a download.
        let is_edit_of = |site: &Site| {
            let is_same_file = site.alias == cart.site.alias && self.name == cart.name;
            site.has_path_of(&cart.site) && (is_same_file || resembles())
        };
        Some(match () {
            () if has_text && self.site.has_path_of(&cart.site) => Sign::SameTextAndPlace,
            () if has_text => Sign::SameText,
            () if cart.mark.iter().any(is_marked) => Sign::Marked,
            () if is_edit_of(&self.site) => Sign::Edited,
            () if self.site.has_alias_of(&cart.site) && resembles() => Sign::MovedAndEdited,
            () if !self.copies.iter().any(is_edit_of) => return None,
            () if self.is_gone(home) => Sign::Successor,
            () => Sign::EditedCopy,
        })
    }

    /// Notes what the cart is like now.
    pub fn follow(&mut self, cart: &Identity, home: &Home) {
        if let Some(mark) = cart.mark.as_ref().filter(|mark| **mark != self.mark) {
            put_first(&mut self.marks, mark, MOST_COPIES);
        }
        // An old backup does not take the place of a cart that may only have moved.
        let is_old = self.texts.iter().skip(1).any(|text| *text == cart.text);
        let lives_here = self.site.has_path_of(&cart.site)
            || self.site.has_alias_of(&cart.site)
            || (self.is_gone(home) && !is_old);
        self.forget_copy_at(&cart.site);
        if lives_here {
            put_first(&mut self.texts, &cart.text, MOST_TEXTS);
            (self.name, self.label) = (cart.name.clone(), cart.label.clone());
            (self.site, self.sample) = (cart.site.clone(), cart.sample());
        } else if cart.site.path.is_some() {
            put_first(&mut self.copies, &cart.site, MOST_COPIES);
        }
    }

    /// Another cart lives there now.
    pub fn vacate(&mut self, site: &Site) {
        self.forget_copy_at(site);
        if self.site.has_path_of(site) {
            self.site.path = None;
        }
    }

    fn forget_copy_at(&mut self, site: &Site) {
        self.copies.retain(|copy| !copy.has_path_of(site));
    }

    fn is_gone(&self, home: &Home) -> bool {
        (self.site.path.as_ref()).is_none_or(|path| !home.has(Path::new(path)))
    }
}

fn put_first<T: Clone + PartialEq>(list: &mut Vec<T>, item: &T, most: usize) {
    list.retain(|other| other != item);
    list.insert(0, item.clone());
    list.truncate(most);
}
