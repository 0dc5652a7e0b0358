//! Exports and captures, and carts that come and go by the clipboard or a drop.

use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use typein_cart::listing::Pasted;
use typein_cart::{BlockKind, Cover};
use typein_convert::{Format, Materials, screenshot};
use typein_machine::{View, WIDTH};

use super::App;
use super::panels::Sheet;
use super::playing::Journey;
use crate::mode::Mode;
use crate::new_file::{NewFile, Place};
use crate::origin::{CartFile, Origin};
use crate::platform::{Answer, Platform};
use crate::saves::export_mark;
use crate::shelf::Shelf;

const SCREENSHOT_WIDTH: usize = 4 * WIDTH;

impl<P: Platform> App<P> {
    /// Plays a cart or a replay that has been dropped on the window.
    pub fn drop_file(&mut self, path: PathBuf) {
        if self.mode() == Mode::Question || self.closing.is_some() {
        } else if path.extension().is_some_and(|ending| ending == "replay") {
            match self.home.read_text(&path, typein_console::MAX_REPLAY_BYTES) {
                Ok(text) => self.play_replay(&text.unwrap_or_default()),
                Err(error) => self.warn([error]),
            }
        } else if self.workbench.is_some() {
            self.tell("Leave the editors to open another cart");
        } else if self.platform.features().menu {
            self.travel(Journey::Cart(Origin::File(path)));
            self.tell("F4 can keep it in your carts.");
        }
    }

    pub(super) fn open_share_panel(&mut self) {
        let real = |path| self.home.storage.real_path(path);
        let path = self.game.as_ref().and_then(|game| game.origin.path());
        let folder = path.and_then(|path| path.parent()).map(real);
        let is_stray = self.platform.features().menu
            && folder
                .is_some_and(|folder| folder != self.home.storage.real_path(&self.home.carts()));
        self.open_panel(Sheet::Share { is_stray });
    }

    /// The cart that is playing, or that the menu is on.
    pub(super) fn origin_at_hand(&self) -> anyhow::Result<&Origin> {
        let playing = self.game.as_ref().map(|game| &game.origin);
        let origin = playing.or_else(|| self.shelf.origin(&self.selected()?.id));
        origin.context("Choose a cart first.")
    }

    pub(super) fn keep_in_carts(&mut self) -> anyhow::Result<()> {
        self.export(Format::Text, self.home.carts())
    }

    pub(super) fn export(&mut self, format: Format, folder: PathBuf) -> anyhow::Result<()> {
        let (cart, home) = (self.cart_at_hand()?, self.home.clone());
        let place = Place::numbered(
            folder,
            &title(&cart.text, &cart.origin.stem()),
            format.ending(),
        );
        let mark = self.game.as_ref().and_then(|game| game.plan.mark.clone());
        self.tell("Saving…");
        self.make_file(move |materials| {
            let mark = mark.or_else(|| export_mark(&cart, &home));
            Ok(NewFile {
                place,
                bytes: cart.export(format, mark.as_deref(), materials)?,
                is_program: format == Format::Program,
            })
        });
        Ok(())
    }

    pub(super) fn copy_cart(&mut self) -> anyhow::Result<()> {
        let cart = self.cart_at_hand()?;
        self.platform.copy(&cart.text)?;
        self.tell(&format!(
            "Copied {} as text.",
            title(&cart.text, &cart.origin.stem())
        ));
        Ok(())
    }

    pub(super) fn hear_pasted(&mut self, text: anyhow::Result<String>) {
        let done = text.and_then(|text| match self.editor() {
            Some(editor) => {
                editor.paste(&text);
                Ok(())
            }
            None => self.paste_cart(&text),
        });
        self.warn(done.err());
    }

    /// A game is shown without the console's panels and messages over it.
    pub(super) fn save_screenshot(&mut self) -> anyhow::Result<()> {
        let shoot =
            |view: View| screenshot::png(&view, SCREENSHOT_WIDTH.div_ceil(view.canvas.width()));
        let bytes = match self.run().filter(|_| self.fault().is_none()) {
            Some(run) => shoot(run.console().view()),
            None => shoot(self.view()),
        };
        (self.writes).add_file(NewFile::new(self.capture(".png"), bytes?));
        Ok(())
    }

    pub(super) fn save_gif(&mut self) {
        if self.recent.is_empty() {
            return self.tell("In a game, F9 saves the last 10 seconds as a GIF.");
        }
        let (recent, place) = (self.recent.clone(), self.capture(".gif"));
        self.tell("Saving a GIF…");
        self.make_file(move |_| Ok(NewFile::new(place, recent.gif()?)));
    }

    fn make_file(
        &mut self,
        make: impl FnOnce(&Materials<'_>) -> anyhow::Result<NewFile> + Send + 'static,
    ) {
        self.writes.exports_out += 1;
        (self.platform).export(Box::new(|materials| Answer::Made(make(materials))));
    }

    fn capture(&self, ending: &str) -> Place {
        let title = (self.run()).and_then(|run| run.console().header().title.clone());
        let name = title.or_else(|| Some(self.game.as_ref()?.origin.stem()));
        let name = name.as_deref().unwrap_or("typein");
        Place::numbered(self.home.path("captures"), name, ending)
    }

    /// The cart at hand, with the changes that the editors have not saved.
    fn cart_at_hand(&self) -> anyhow::Result<CartFile> {
        let origin = self.origin_at_hand()?;
        match self.edited_text() {
            Some(text) => Ok(CartFile::unsaved(origin.clone(), text.into())),
            None => origin.open(&*self.home.storage),
        }
    }

    fn paste_cart(&mut self, pasted: &str) -> anyhow::Result<()> {
        // The answer may come after the player has gone elsewhere.
        if !self.shows_menu() {
            return Ok(());
        }
        let text = cart_in(pasted).context("There is no cart on the clipboard")?;
        let path = self.keep_as_cart(&title(&text, "pasted"), &text)?;
        self.tell(&format!("Kept as {}", path.display()));
        let origin = Origin::File(path);
        self.settings.place = Shelf::id(&origin);
        self.travel(Journey::Cart(origin));
        Ok(())
    }
}

fn title(text: &str, otherwise: &str) -> String {
    let title = Cover::header_only(text).header.title;
    title.unwrap_or_else(|| otherwise.into())
}

/// The cart in pasted text, which may be a listing. Whatever else was on the clipboard, such as a
/// password, is neither kept nor shown.
fn cart_in(pasted: &str) -> anyhow::Result<String> {
    let text = typein_cart::decode(pasted.as_bytes()).map_err(|problem| anyhow!("{problem}"))?;
    ensure!(!text.trim().is_empty(), "it holds no text");
    if typein_advice::check_syntax(&text).is_ok() {
        return Ok(text);
    }
    match Pasted::read(text.as_bytes()) {
        Ok(listing) if listing.is_sound() => Ok(listing.text),
        // A cart with a mistake in it is kept, to be put right.
        _ if typein_cart::blocks(&text).any(|block| block.kind() == Some(BlockKind::Cart)) => {
            Ok(text)
        }
        _ => Err(anyhow!("its text is not Lua")),
    }
}
