//! What comes in by a drop, a dialog or the clipboard: carts, links, listings, replays and art.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use typein_cart::listing::Pasted;
use typein_cart::{BlockKind, Problem};
use typein_console::MAX_REPLAY_BYTES;
use typein_convert::art::{self, ArtError, Imported, MAX_PALETTE_BYTES};
use typein_convert::{link, png};

use super::App;
use super::playing::Journey;
use super::sharing::title;
use crate::mistake::Mistake;
use crate::mode::Mode;
use crate::origin::Origin;
use crate::platform::Platform;
use crate::shelf::Shelf;
use crate::storage::text_in;

impl<P: Platform> App<P> {
    /// Takes files that the player has dropped or chosen. One cart is played, and several are kept.
    pub fn open(&mut self, files: Vec<Origin>) {
        if self.mode() == Mode::Question || self.closing.is_some() {
            return;
        }
        match &files[..] {
            [] => {}
            [file] => {
                let opened = self.open_file(file);
                self.warn(opened.err());
            }
            _ => self.keep_all(&files),
        }
        self.serve();
    }

    pub(super) fn hear_pasted(&mut self, text: anyhow::Result<String>) {
        let shows_menu = self.shows_menu();
        let done = text.and_then(|text| match self.editor() {
            Some(editor) => {
                editor.paste(&text);
                Ok(())
            }
            None if shows_menu => self
                .open_text(&text, "pasted")
                .context("There is no cart on the clipboard")?,
            // The answer may come after the player has gone elsewhere.
            None => Ok(()),
        });
        self.warn(done.err());
    }

    fn open_file(&mut self, file: &Origin) -> anyhow::Result<()> {
        let name = file.file_name();
        let lower = name.to_lowercase();
        let is_editing = self.workbench.is_some();
        match Path::new(&lower)
            .extension()
            .and_then(|ending| ending.to_str())
        {
            Some("replay") => {
                let replay = self.text_of(file, MAX_REPLAY_BYTES)?;
                self.play_replay(&replay);
            }
            _ if !self.platform.features().menu => {}
            Some("hex" | "gpl") => {
                let colors = self.text_of(file, MAX_PALETTE_BYTES)?;
                self.import_art(&name, |cart, _| art::palette(&colors, cart))?;
            }
            Some("png")
                if !lower.ends_with(".cart.png") && file.read(&*self.home.storage).is_err() =>
            {
                let bytes = file.bytes(png::MAX_FILE_BYTES, &*self.home.storage)?;
                let sheet = |cart: &str, sprite| art::sheet(Cursor::new(&bytes), cart, sprite);
                // A whole sheet fits only from its corner.
                self.import_art(&name, |cart, chosen| {
                    sheet(cart, chosen).or_else(|_| sheet(cart, 0))
                })?;
            }
            _ if is_editing => self.tell("Leave the editors to open another cart"),
            Some("txt" | "listing") => {
                let text = self.text_of(file, Pasted::MAX_BYTES)?;
                (self.open_text(&text, &file.stem()))
                    .with_context(|| format!("There is no cart in {name}"))??;
            }
            _ => self.visit(file.clone()),
        }
        Ok(())
    }

    fn text_of(&self, file: &Origin, limit: usize) -> anyhow::Result<String> {
        let storage = &*self.home.storage;
        text_in(Path::new(&file.name()), &file.bytes(limit, storage)?, limit)
    }

    /// Plays a cart without keeping it.
    fn visit(&mut self, origin: Origin) {
        self.offer_to_keep(&origin);
        if origin.path().is_none() {
            self.shelf.guest = Some(origin.clone());
        }
        self.travel(Journey::Cart(origin));
    }

    pub(super) fn offer_to_keep(&mut self, origin: &Origin) {
        if origin.read(&*self.home.storage).is_ok() {
            self.tell("Like it? Pause to keep it or edit it.");
        }
    }

    fn keep_all(&mut self, files: &[Origin]) {
        let mut kept = 0;
        for file in files {
            let cart = file.open(&*self.home.storage);
            let path = cart.and_then(|cart| {
                let is_cart =
                    cart.was_wrapped || is_cart(&cart.text) || file.name().ends_with(".cart");
                ensure!(
                    is_cart,
                    "{} is not a cart; open it on its own",
                    file.file_name()
                );
                self.keep_as_cart(&file.stem(), &cart.text)
            });
            kept += usize::from(path.is_ok());
            self.warn(path.err());
        }
        let notice = format!("{kept} of those {} are now in your carts.", files.len());
        self.report(&notice, &notice, None);
    }

    /// `import` is given the cart in the editors, and the sprite that is chosen there.
    fn import_art(
        &mut self,
        name: &str,
        import: impl FnOnce(&str, u8) -> Result<Imported, ArtError>,
    ) -> anyhow::Result<()> {
        let editor = self.editor().with_context(|| {
            format!("{name} holds no cart. To use it as art, open it in a cart's editors.")
        })?;
        let Imported { text, summary } = match import(editor.text(), editor.chosen_sprite()) {
            Ok(imported) => imported,
            Err(ArtError::Art(problem)) => bail!(Mistake::new(name, "", problem)),
            Err(ArtError::Cart(problem)) => {
                editor.show_problem(problem);
                return Ok(());
            }
        };
        editor.take_art(text, &summary);
        Ok(())
    }

    /// The outer error is for text that is no cart, link or listing. That is neither kept nor shown,
    /// since it may be a password from the clipboard.
    fn open_text(&mut self, text: &str, name: &str) -> anyhow::Result<anyhow::Result<()>> {
        ensure!(!text.trim().is_empty(), "it holds no text");
        let cart = typein_cart::decode(text.as_bytes());
        let is_lua = (cart.as_ref()).is_ok_and(|cart| typein_advice::check_syntax(cart).is_ok());
        if let Some(link) = link::find(text).filter(|_| !is_lua && !has_header(text)) {
            self.visit(Origin::link(link));
            return Ok(Ok(()));
        }
        let listing = (!is_lua)
            .then(|| Pasted::read(text.as_bytes()).ok())
            .flatten();
        Ok(match (listing.filter(is_mostly_right), cart) {
            (Some(listing), _) if listing.is_sound() => self.keep_new(&listing.text, name, &[]),
            (Some(listing), _) => self.keep_new(
                &listing.text,
                name,
                &typein_advice::listing_problems(&listing),
            ),
            // A cart with a mistake in it is kept, to be put right.
            (None, Ok(cart)) if is_lua || has_header(&cart) => self.keep_new(&cart, name, &[]),
            (None, Ok(_)) => bail!("its text is not Lua"),
            (None, Err(problem)) => return Err(anyhow!("{problem}")),
        })
    }

    /// Plays it too, unless it has `problems` to put right.
    fn keep_new(&mut self, text: &str, name: &str, problems: &[Problem]) -> anyhow::Result<()> {
        let path = self.keep_as_cart(&title(text, name), text)?;
        let (kept, origin) = (self.home.storage.describe(&path), Origin::File(path));
        self.settings.place = Shelf::id(&origin);
        if problems.is_empty() {
            self.tell(&format!("Kept as {kept}"));
            self.travel(Journey::Cart(origin));
            return Ok(());
        }
        self.open_editors(&origin)?;
        if let Some(editor) = self.editor() {
            editor.show_problems("Where this differs from the listing", problems);
        }
        Ok(())
    }
}

fn is_cart(text: &str) -> bool {
    has_header(text) || typein_advice::check_syntax(text).is_ok()
}

fn has_header(text: &str) -> bool {
    typein_cart::blocks(text).any(|block| block.kind() == Some(BlockKind::Cart))
}

/// Other text may have a few lines that start as a listing's do, but they do not fit their codes.
fn is_mostly_right(listing: &Pasted) -> bool {
    let lines = listing.text.lines().filter(|line| !line.trim().is_empty());
    listing.is_sound() || 2 * (listing.mismatches.len() + listing.unchecked.len()) < lines.count()
}
