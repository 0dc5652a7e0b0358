//! The carts that the menu lists: the bundled ones, and those in the user's folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use typein_cart::{Cart, Cover, Problem};
use typein_shell::{Health, MenuEntry};

use crate::home::Home;
use crate::origin::{Bundled, Origin};
use crate::watch::Watch;

pub struct Shelf {
    /// A cart that is in no folder, and could not otherwise be found again.
    pub guest: Option<Origin>,
    home: Home,
    bundled: &'static [Bundled],
    watch: Watch,
    origins: HashMap<String, Origin>,
    /// By id. Saving a file in place leaves no mark on its folder.
    files: HashMap<String, Watch>,
}

impl Shelf {
    pub fn new(home: Home, bundled: &'static [Bundled]) -> Self {
        // Made now so that people can find it. If it cannot be, there is just nothing in it.
        let _ = home.storage.make_folder(&home.carts());
        Self {
            guest: None,
            watch: Watch::new(home.carts(), &home),
            home,
            bundled,
            origins: HashMap::new(),
            files: HashMap::new(),
        }
    }

    /// The id by which the menu and the settings know a cart.
    pub fn id(origin: &Origin) -> String {
        match origin {
            // Escaped, so that names which are not Unicode still differ.
            Origin::File(path) => format!("{path:?}"),
            Origin::Bundled(cart) => cart.name.into(),
            Origin::Page(..) | Origin::Given(..) => "#".into(),
        }
    }

    pub fn origin(&self, id: &str) -> Option<&Origin> {
        self.origins.get(id)
    }

    /// Whether carts have come or gone, or the selected one has been saved. It is cheap enough to
    /// ask at every tick.
    pub fn has_changed(&mut self, selected: Option<&MenuEntry>) -> bool {
        let file = selected.and_then(|entry| self.files.get_mut(&entry.id));
        file.is_some_and(|file| file.has_changed(&self.home)) || self.watch.has_changed(&self.home)
    }

    /// The files of the user's carts.
    pub fn own(&self) -> Vec<PathBuf> {
        let mut files = self.home.storage.list(&self.home.carts());
        let is_file = |path: &Path| (self.home.storage.facts(path)).is_some_and(|it| it.is_file);
        files.retain(|path| is_named_as_cart(path) && is_file(path));
        files
    }

    /// For a built-in cart: the user's last copy of it, if that has been changed since.
    pub fn changed_copy(&self, origin: &Origin) -> Option<Origin> {
        let original = matches!(origin, Origin::Bundled(_) | Origin::Page(..)).then_some(origin)?;
        let name = typein_convert::file_stem(&original.stem());
        let number = |copy: &Origin| match copy
            .file_name()
            .strip_prefix(&name)?
            .strip_suffix(".cart")?
        {
            "" => Some(1),
            rest => rest.strip_prefix('-')?.parse::<u32>().ok(),
        };
        let copies = self.own().into_iter().map(Origin::File);
        let last = copies
            .filter(|copy| number(copy).is_some())
            .max_by_key(number)?;
        (last.read(&*self.home.storage) != original.read(&*self.home.storage)).then_some(last)
    }

    /// The guest, the bundled carts, and then the user's by title.
    pub fn entries(&mut self) -> Vec<MenuEntry> {
        let own = self
            .own()
            .into_iter()
            .map(|path| self.entry(Origin::File(path)));
        let mut own: Vec<_> = own.collect();
        own.sort_by_cached_key(|entry| (entry.title().to_lowercase(), entry.file.clone()));
        let bundled = self.bundled.iter().copied().map(Origin::Bundled);
        let others = self.guest.clone().into_iter().chain(bundled);
        others.map(|origin| self.entry(origin)).chain(own).collect()
    }

    /// Reads all of a cart and compiles it, for its picture and its health.
    pub fn examine(&self, entry: &mut MenuEntry) {
        let check = |origin: &Origin| -> Result<(), Problem> {
            let text = origin.read(&*self.home.storage)?;
            let (cart, problems) = Cart::parse_lenient(&text);
            entry.cover = Cover {
                header: cart.header,
                palette: cart.palette,
                label: cart.label,
            };
            problems.into_iter().next().map_or(Ok(()), Err)?;
            typein_advice::check_syntax(&text)
        };
        let problem = self.origin(&entry.id).map(check).and_then(Result::err);
        entry.health = problem.map_or(Health::Fine, Health::Broken);
    }

    fn entry(&mut self, origin: Origin) -> MenuEntry {
        let id = Self::id(&origin);
        if let Some(path) = origin.path() {
            (self.files).insert(id.clone(), Watch::new(path.into(), &self.home));
        }
        let text = origin.read(&*self.home.storage).unwrap_or_default();
        let (file, is_own) = (origin.file_name(), origin.path().is_some());
        self.origins.insert(id.clone(), origin);
        MenuEntry {
            file,
            id,
            is_own,
            cover: Cover::header_only(&text),
            health: Health::Unknown,
        }
    }
}

fn is_named_as_cart(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_lowercase();
    !name.starts_with('.') && (name.ends_with(".cart") || name.ends_with(".cart.png"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::MemoryStorage;

    /// A shelf with one cart on it, and its entry.
    fn shelf_with(text: &str) -> (Shelf, MenuEntry) {
        let storage = MemoryStorage::default();
        storage.put("/home/carts/my.cart", text);
        let mut shelf = Shelf::new(storage.home(), &[]);
        let entry = shelf.entries().pop().unwrap();
        (shelf, entry)
    }

    fn examined(text: &str) -> (Vec<u8>, Option<usize>) {
        let (shelf, mut entry) = shelf_with(text);
        shelf.examine(&mut entry);
        let line = match entry.health {
            Health::Broken(problem) => Some(problem.line),
            _ => None,
        };
        (entry.cover.label.unwrap().pixels().into(), line)
    }

    #[test]
    fn a_cart_is_listed_by_its_header_and_examined_for_the_rest() {
        let text = "x = = 1\n--[[#label\n88\n]]\n--[[#cart 1\ntitle Late\n]]";
        assert_eq!(shelf_with(text).1.title(), "Late");
        assert_eq!(examined(text), (vec![8, 8], Some(1)));
    }

    #[test]
    fn a_cart_with_a_broken_block_keeps_its_cover() {
        let text = "--[[#label\n88\n]]\n--[[#sprite 1\nzz\n]]";
        assert_eq!(examined(text), (vec![8, 8], Some(5)));
    }

    #[test]
    fn the_selected_cart_is_listed_again_when_it_is_saved_in_place() {
        let (mut shelf, entry) = shelf_with("if");
        let home = shelf.home.clone();
        let mut changes = || (0..20).filter(|_| shelf.has_changed(Some(&entry))).count();
        assert_eq!(changes(), 0);
        home.write(&home.path("carts/my.cart"), b"x = 1").unwrap();
        assert_eq!(changes(), 1);
    }
}
