//! The carts that the menu lists: the bundled ones, and those in the user's folder.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use typein_cart::{Cart, Cover, Problem};
use typein_shell::{Health, Listing};

use crate::carts::{BUNDLED, Origin};
use crate::watch::Watch;

pub struct Shelf {
    folder: PathBuf,
    watch: Watch,
    origins: HashMap<String, Origin>,
    /// By id. Saving a file in place leaves no mark on its folder.
    files: HashMap<String, Watch>,
}

impl Shelf {
    pub fn new(folder: PathBuf) -> Self {
        // Made now so that people can find it. If it cannot be, there is just nothing in it.
        let _ = fs::create_dir_all(&folder);
        Self {
            watch: Watch::new(folder.clone()),
            folder,
            origins: HashMap::new(),
            files: HashMap::new(),
        }
    }

    /// Whether carts have come or gone, or the selected one has been saved. It is cheap enough to
    /// ask at every tick.
    pub fn has_changed(&mut self, selected: Option<&Listing>) -> bool {
        let file = selected.and_then(|listing| self.files.get_mut(&listing.id));
        file.is_some_and(Watch::has_changed) || self.watch.has_changed()
    }

    /// The bundled carts, then the user's by title.
    pub fn listings(&mut self) -> Vec<Listing> {
        let files = fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut own: Vec<_> = files
            .filter(|path| is_cart(path))
            .map(|path| self.listing(Origin::File(path)))
            .collect();
        own.sort_by_cached_key(|listing| (listing.title().to_lowercase(), listing.file.clone()));
        BUNDLED
            .iter()
            .map(|&(name, text)| self.listing(Origin::Bundled { name, text }))
            .chain(own)
            .collect()
    }

    /// The id by which the shell can ask for a cart.
    pub fn id(&mut self, origin: Origin) -> String {
        let id = match &origin {
            Origin::Bundled { name, .. } => (*name).into(),
            // Escaped, so that names which are not Unicode still differ.
            Origin::File(path) => format!("{path:?}"),
        };
        self.origins.insert(id.clone(), origin);
        id
    }

    pub fn origin(&self, id: &str) -> Option<&Origin> {
        self.origins.get(id)
    }

    /// Reads all of a cart and compiles it, for its picture and its health.
    pub fn examine(&self, listing: &mut Listing) {
        let check = |origin: &Origin| -> Result<(), Problem> {
            let text = origin.read()?;
            let (cart, problems) = Cart::parse_lenient(&text);
            listing.cover = Cover {
                header: cart.header,
                palette: cart.palette,
                label: cart.label,
            };
            problems.into_iter().next().map_or(Ok(()), Err)?;
            typein_advice::check_syntax(&text)
        };
        let problem = self.origin(&listing.id).map(check).and_then(Result::err);
        listing.health = problem.map_or(Health::Fine, Health::Broken);
    }

    fn listing(&mut self, origin: Origin) -> Listing {
        let id = self.id(origin.clone());
        if let Some(path) = origin.path() {
            self.files.insert(id.clone(), Watch::new(path.into()));
        }
        let cover = Cover::header_only(&origin.read().unwrap_or_default());
        Listing {
            file: origin.file_name(),
            id,
            cover,
            health: Health::Unknown,
        }
    }
}

fn is_cart(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let is_named_so = name.ends_with(".cart") || name.ends_with(".cart.png");
    !name.starts_with('.') && is_named_so && path.is_file()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cart_is_listed_by_its_header_and_examined_for_the_rest() {
        let folder = tempfile::tempdir().unwrap();
        let text = "x = = 1\n--[[#label\n88\n]]\n--[[#cart 1\ntitle Late\n]]";
        fs::write(folder.path().join("my.cart"), text).unwrap();
        let mut shelf = Shelf::new(folder.path().into());
        let mut listing = shelf.listings().pop().unwrap();
        assert_eq!(listing.title(), "Late");
        shelf.examine(&mut listing);
        assert_eq!(listing.cover.label.unwrap().pixels(), [8, 8]);
        assert!(matches!(
            listing.health,
            Health::Broken(Problem { line: 1, .. })
        ));
    }

    #[test]
    fn a_cart_with_a_broken_block_keeps_its_cover() {
        let folder = tempfile::tempdir().unwrap();
        let text = "--[[#label\n88\n]]\n--[[#sprite 1\nzz\n]]";
        fs::write(folder.path().join("my.cart"), text).unwrap();
        let mut shelf = Shelf::new(folder.path().into());
        let mut listing = shelf.listings().pop().unwrap();
        shelf.examine(&mut listing);
        assert_eq!(listing.cover.label.unwrap().pixels(), [8, 8]);
        assert!(matches!(
            listing.health,
            Health::Broken(Problem { line: 5, .. })
        ));
    }

    #[test]
    fn the_selected_cart_is_listed_again_when_it_is_saved_in_place() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("my.cart");
        fs::write(&file, "if").unwrap();
        let mut shelf = Shelf::new(folder.path().into());
        let listing = shelf.listings().pop().unwrap();
        let mut changes = || {
            (0..20)
                .filter(|_| shelf.has_changed(Some(&listing)))
                .count()
        };
        assert_eq!(changes(), 0);
        fs::write(&file, "x = 1").unwrap();
        assert_eq!(changes(), 1);
    }
}
