//! What comes in by a drop, a dialog or the clipboard: carts, links, listings, replays and art.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, bail};
use typein_cart::Problem;
use typein_cart::listing::Pasted;
use typein_console::MAX_REPLAY_BYTES;
use typein_convert::art::{self, ArtError, Imported, MAX_PALETTE_BYTES};
use typein_convert::png;
use typein_editor::Editor;

use super::App;
use super::playing::Journey;
use super::sharing::title;
use crate::found::Found;
use crate::mistake::Mistake;
use crate::mode::Mode;
use crate::origin::Origin;
use crate::platform::Platform;
use crate::shelf::Shelf;
use crate::storage::text_in;

const DIFFERENCES: &str = "Where this differs from the listing";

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
                paste_into(editor, &text);
                Ok(())
            }
            None if shows_menu => {
                let found = Found::in_text(&text).context("There is no cart on the clipboard")?;
                self.open_found(found, "pasted")
            }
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
                let found =
                    Found::in_text(&text).with_context(|| format!("There is no cart in {name}"))?;
                self.open_found(found, &file.stem())?;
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
        if origin.path().is_none() {
            self.shelf.guest = Some(origin.clone());
        }
        self.travel(Journey::Visit(origin));
    }

    fn keep_all(&mut self, files: &[Origin]) {
        let mut kept = 0;
        for file in files {
            let path = file.open(&*self.home.storage).and_then(|cart| {
                let name = file.file_name();
                let text = match Found::in_text(&cart.text) {
                    _ if cart.was_wrapped || name.ends_with(".cart") => cart.text,
                    Ok(Found::Cart(text) | Found::Listing(text, None)) => text,
                    Ok(Found::Listing(..)) => {
                        bail!("{name} is a listing with mistakes; open it on its own")
                    }
                    _ => bail!("{name} is not a cart; open it on its own"),
                };
                self.keep_as_cart(&file.stem(), &text)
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

    fn open_found(&mut self, found: Found, name: &str) -> anyhow::Result<()> {
        match found {
            Found::Link(link) => self.visit(Origin::link(&link)),
            Found::Cart(text) => self.keep_new(&text, name, None)?,
            Found::Listing(text, problems) => self.keep_new(&text, name, problems)?,
        }
        Ok(())
    }

    /// Plays it too, unless it has `problems` to put right.
    fn keep_new(
        &mut self,
        text: &str,
        name: &str,
        problems: Option<Vec<Problem>>,
    ) -> anyhow::Result<()> {
        let path = self.keep_as_cart(&title(text, name), text)?;
        let (kept, origin) = (self.home.storage.describe(&path), Origin::File(path));
        self.settings.place = Shelf::id(&origin);
        let Some(problems) = problems else {
            self.tell(&format!("Kept as {kept}"));
            self.travel(Journey::Cart(origin));
            return Ok(());
        };
        self.open_editors(&origin)?;
        if let Some(editor) = self.editor() {
            editor.show_problems(DIFFERENCES, &problems);
        }
        Ok(())
    }
}

/// A listing goes in as the lines that it stands for.
fn paste_into(editor: &mut Editor, text: &str) {
    let Some(Found::Listing(lines, problems)) = Found::listing_in(text) else {
        return editor.paste(text);
    };
    editor.paste(lines.trim_start_matches('\n'));
    match problems.filter(|_| editor.text() == lines) {
        Some(problems) => editor.show_problems(DIFFERENCES, &problems),
        None => editor.notify("Pasted the listing, without its numbers and codes"),
    }
}
