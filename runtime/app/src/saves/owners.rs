//! Which cart each file of saved data belongs to.

use std::path::{Path, PathBuf};

use super::identity::{Identity, Site};
use super::owner::{Owner, Sign, VERSION};
use crate::home::Home;
use crate::origin::Origin;

const OWNER: &str = "owner";
const SAVE: &str = "json";
/// Far more than an owner or a save can take, however it is spelled.
pub const LARGEST_FILE: usize = 1024 * 1024;

pub struct Owners<'a> {
    home: &'a Home,
    /// All that is in the folder.
    files: Vec<PathBuf>,
    /// Each with its save. One that cannot be read owns its save all the same, for no cart.
    known: Vec<(PathBuf, Owner)>,
}

pub enum Claim {
    /// The cart has this file.
    Own(PathBuf),
    /// It is an edited copy, and starts from what this file holds.
    Heir(PathBuf),
    Nothing,
}

impl<'a> Owners<'a> {
    pub fn folder(home: &Home) -> PathBuf {
        home.path("saves")
    }

    /// Bundled carts have a folder of their own, which no other cart can name.
    pub fn bundled_file(cart: &Identity, home: &Home) -> PathBuf {
        home.path(&format!("saves/bundled/{}.{SAVE}", cart.name))
    }

    pub fn read(home: &'a Home) -> Self {
        let mut files = home.storage.list(&Self::folder(home));
        files.sort();
        let known = files
            .iter()
            .filter(|file| has_ending(file, OWNER))
            .filter_map(|file| {
                let text = home.read_text(file, LARGEST_FILE).ok()??;
                let owner: Owner = serde_json::from_str(&text).ok()?;
                (owner.version <= VERSION).then(|| (file.with_extension(SAVE), owner))
            });
        let known = known.collect();
        Self { home, files, known }
    }

    pub fn claim(&self, cart: &Identity) -> Claim {
        match self.find(cart) {
            Some((Sign::EditedCopy, (file, _))) => Claim::Heir(file.clone()),
            Some((_, (file, _))) => Claim::Own(file.clone()),
            None if self.may_adopt(cart) => Claim::Own(self.file(cart, 1)),
            None => Claim::Nothing,
        }
    }

    /// Notes what a cart is like now, and gives it a save if it has none. Returns the save and the
    /// mark of its exports. Hold the home's lock from before reading the owners.
    pub fn register(&self, cart: &Identity) -> anyhow::Result<(PathBuf, String)> {
        let new = || Owner::new(cart.mark.clone().unwrap_or_else(|| cart.new_mark()));
        let (file, mut owner) = match self.find(cart) {
            Some((Sign::EditedCopy, (theirs, original))) => {
                let file = self.free_file(cart);
                if let Some(data) = self.home.read(theirs, LARGEST_FILE)? {
                    self.home.write(&file, &data)?;
                }
                // Under the same title it is the next version, for those who play its exports.
                let is_next = original.name == cart.name;
                (
                    file,
                    if is_next {
                        Owner::new(original.mark.clone())
                    } else {
                        new()
                    },
                )
            }
            Some((_, found)) => found.clone(),
            None if self.may_adopt(cart) => (self.file(cart, 1), new()),
            None => (self.free_file(cart), new()),
        };
        owner.follow(cart, self.home);
        self.write(&file, &owner)?;
        for (theirs, before) in self.known.iter().filter(|(theirs, _)| *theirs != file) {
            let mut other = before.clone();
            other.vacate(&cart.site);
            if other != *before {
                self.write(theirs, &other)?;
            }
        }
        Ok((file, owner.mark))
    }

    /// The saves of carts with this one's title and author, and what to call each.
    pub fn namesakes(&self, cart: &Identity) -> Vec<(String, PathBuf)> {
        let owned = self
            .known
            .iter()
            .filter(|(_, owner)| owner.name == cart.name);
        let owned = owned.map(|(file, owner)| (owner.label.clone(), file.clone()));
        let is_known = |file: &PathBuf| self.known.iter().any(|(own, _)| own == file);
        let strays = self.named_for(cart).filter(|file| !is_known(file));
        let strays = strays.map(|file| ("an earlier save".into(), file.clone()));
        let bundled = (
            "the bundled cart".into(),
            Self::bundled_file(cart, self.home),
        );
        owned.chain(strays).chain([bundled]).collect()
    }

    /// The surest sign decides.
    fn find(&self, cart: &Identity) -> Option<(Sign, &(PathBuf, Owner))> {
        let signs = self.known.iter();
        let signs = signs.filter_map(|known| Some((known.1.sign_in(cart, self.home)?, known)));
        signs.max_by_key(|&(sign, _)| sign)
    }

    /// A save that nobody owns goes to a cart of its title and author, and to one in the user's
    /// carts before any other. Where there are several such saves, the player must choose. So too
    /// for a link, which anyone can get them to open.
    fn may_adopt(&self, cart: &Identity) -> bool {
        let is_unowned = |file: &&PathBuf| !self.files.contains(&file.with_extension(OWNER));
        if cart.site == Site::default()
            || !self
                .named_for(cart)
                .filter(is_unowned)
                .eq([&self.file(cart, 1)])
        {
            return false;
        }
        let storage = &*self.home.storage;
        let kept = storage
            .list(&self.home.carts())
            .into_iter()
            .filter_map(|path| {
                storage.facts(&path).filter(|facts| facts.is_file)?;
                let origin = Origin::File(path);
                let other = Identity::of(&origin, &origin.read(storage).ok()?, None, storage);
                (other.name == cart.name).then_some(other)
            });
        let kept: Vec<_> = kept.collect();
        let is_it =
            |other: &Identity| other.text == cart.text || other.site.has_path_of(&cart.site);
        kept.is_empty() || kept.iter().any(is_it)
    }

    fn named_for(&self, cart: &Identity) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(|file| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            has_ending(file, SAVE) && name.starts_with(&cart.name)
        })
    }

    fn free_file(&self, cart: &Identity) -> PathBuf {
        let is_free = |file: &PathBuf| {
            !self.files.contains(file) && !self.files.contains(&file.with_extension(OWNER))
        };
        (1..)
            .map(|number| self.file(cart, number))
            .find(is_free)
            .unwrap_or_default()
    }

    fn file(&self, cart: &Identity, number: u32) -> PathBuf {
        Self::folder(self.home).join(match number {
            1 => format!("{}.{SAVE}", cart.name),
            _ => format!("{}-{number}.{SAVE}", cart.name),
        })
    }

    /// Only if it has changed.
    fn write(&self, save: &Path, owner: &Owner) -> anyhow::Result<()> {
        if self
            .known
            .iter()
            .any(|(file, known)| file == save && known == owner)
        {
            return Ok(());
        }
        (self.home).write(&save.with_extension(OWNER), &serde_json::to_vec(owner)?)
    }
}

fn has_ending(file: &Path, ending: &str) -> bool {
    file.extension().is_some_and(|own| own == ending)
}
