//! What goes out: exports, captures, and carts and links for the clipboard.

use anyhow::{Context, ensure};
use typein_cart::Cover;
use typein_convert::{Format, Materials, System, archive, link, png, screenshot};
use typein_machine::{View, WIDTH};

use super::App;
use crate::editing;
use crate::new_file::{NewFile, Place};
use crate::origin::{CartFile, Origin};
use crate::platform::{Answer, Platform};
use crate::programs;
use crate::saves::export_mark;

/// Where a link leads if nobody has said: nowhere, but Typein can still be given it.
const NO_ADDRESS: &str = "typein.html";
const SCREENSHOT_WIDTH: usize = 4 * WIDTH;

impl<P: Platform> App<P> {
    /// Whether the cart that is playing is one that the menu will not list next time.
    pub(super) fn is_stray(&self) -> bool {
        let real = |path: &_| self.home.storage.real_path(path);
        self.platform.features().menu
            && self.game.as_ref().is_some_and(|game| !game.is_kept)
            && match self.game.as_ref().map(|game| &game.origin) {
                Some(Origin::File(path)) => {
                    path.parent().map(real) != Some(real(&self.home.carts()))
                }
                Some(Origin::Given(..)) => self.game.as_ref().is_some_and(|game| !game.is_unread),
                _ => false,
            }
    }

    /// The cart that is playing, or in the editors, or that the menu is on.
    pub(super) fn origin_at_hand(&self) -> anyhow::Result<Origin> {
        let playing = self.game.as_ref().map(|game| game.origin.clone());
        let origin = playing
            .or_else(|| Some(self.workbench.as_ref()?.origin()))
            .or_else(|| self.shelf.origin(&self.selected()?.id).cloned());
        origin.context("Choose a cart first.")
    }

    pub(super) fn keep_in_carts(&mut self) -> anyhow::Result<()> {
        let cart = self.cart_at_hand()?;
        let name = title(&cart.text, &cart.origin.stem());
        let place = Place::numbered(self.home.carts(), &name, Format::Text.ending());
        self.writes.add_file(NewFile::new(place, cart.text.into()));
        self.game.iter_mut().for_each(|game| game.is_kept = true);
        Ok(())
    }

    pub(super) fn export(&mut self, format: Format) -> anyhow::Result<()> {
        let (cart, home) = (self.cart_at_hand()?, self.home.clone());
        let place = Place::numbered(
            self.home.path("shared"),
            &title(&cart.text, &cart.origin.stem()),
            format.ending(),
        );
        let mark = self.game.as_ref().and_then(|game| game.plan.mark.clone());
        self.tell("Saving…");
        self.make_file(move |materials| {
            let mark = mark
                .or(cart.origin.mark())
                .or_else(|| export_mark(&cart, &home));
            let other = match format {
                Format::Program(system) if system != System::OWN => {
                    Some(programs::read(system, &home)?)
                }
                _ => None,
            };
            let program = &|| other.clone().map_or_else(materials.program, Ok);
            Ok(NewFile {
                place,
                bytes: cart.export(
                    format,
                    mark.as_deref(),
                    &Materials {
                        program,
                        ..*materials
                    },
                )?,
                is_program: format == Format::Program(System::Linux),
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

    pub(super) fn copy_link(&mut self) -> anyhow::Result<()> {
        let cart = self.cart_at_hand()?;
        let set = Some(&self.settings.address).filter(|address| !address.is_empty());
        let address = set.or(self.address.as_ref()).map_or(NO_ADDRESS, |it| it);
        let link = link::make(address, &cart.bytes).context("No link was made")?;
        self.platform.copy(&link)?;
        let advice = match address.starts_with("http") {
            true => "The whole game is in it.",
            false => "A friend pastes it into Typein's menu.",
        };
        self.tell(&format!(
            "Copied a link of {} characters. {advice}",
            link.len()
        ));
        Ok(())
    }

    /// Each cart goes in as its file is, and all unsaved work beside it.
    pub(super) fn export_all(&mut self) -> anyhow::Result<()> {
        let (paths, home) = (self.shelf.own(), self.home.clone());
        ensure!(!paths.is_empty(), "You have no carts of your own yet.");
        let bench = self
            .workbench
            .as_ref()
            .filter(|bench| bench.editor.is_modified());
        let edited = bench.map(|bench| (bench.origin(), bench.editor.text().to_owned()));
        self.make_file(move |_| {
            let mut files = Vec::new();
            for file in paths.into_iter().map(Origin::File) {
                files.push((
                    file.file_name(),
                    file.bytes(png::MAX_FILE_BYTES, &*home.storage)?,
                ));
            }
            let left = editing::unsaved(&home).map(|work| (Origin::File(work.cart), work.text));
            for (number, (cart, text)) in (1..).zip(edited.into_iter().chain(left)) {
                if !files.iter().any(|(_, bytes)| bytes == text.as_bytes()) {
                    files.push((
                        format!("{} (unsaved {number}).cart", cart.stem()),
                        text.into(),
                    ));
                }
            }
            let place = Place::numbered(home.path("shared"), "my carts", ".zip");
            Ok(NewFile::new(place, archive::zip(&files)?))
        });
        Ok(())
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
            Some(text) => Ok(CartFile::unsaved(origin, text.into())),
            None => origin.open(&*self.home.storage),
        }
    }
}

pub fn title(text: &str, otherwise: &str) -> String {
    let title = Cover::header_only(text).header.title;
    title.unwrap_or_else(|| otherwise.into())
}
