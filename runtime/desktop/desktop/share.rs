//! F4: the share panel. Also carts that come and go by the clipboard, and keeping a dropped one.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use typein_cart::listing::Pasted;
use typein_cart::{BlockKind, Cover};
use typein_machine::{Event, Stroke};

use super::Desktop;
use super::errands::Destination;
use crate::carts::{CartFile, Origin};
use crate::sharing::Format;
use crate::{files, report};

/// The row in the Esc panels that opens the share panel.
pub const SHARE: &str = "Share";
const EXPORTS: [(&str, Format); 4] = [
    ("As a cart", Format::Text),
    ("As a picture", Format::Picture),
    ("As a program", Format::Program),
    ("As a web page", Format::Page),
];
const KEEP: &str = "Keep in my carts";
const COPY: &str = "Copy as text";
const PASTE: &str = "Paste a cart";
const SCREENSHOT: &str = "Screenshot       F8";
const GIF: &str = "GIF of last 10 s F9";

impl Desktop {
    /// Whether the event was a key that shares or captures.
    pub(super) fn share_key(&mut self, event: Event) -> bool {
        let row = match event {
            // Not strokes, which repeat while a key is held.
            Event::Key { key, down: true } if key.name() == "f8" => SCREENSHOT,
            Event::Key { key, down: true } if key.name() == "f9" => GIF,
            Event::Stroke(Stroke {
                key,
                ctrl,
                alt: false,
                ..
            }) => match (key.name(), ctrl) {
                ("f4", false) => SHARE,
                // In a game these keys are the cart's.
                ("c", true) if self.slot.is_none() => COPY,
                ("v", true) if self.slot.is_none() => PASTE,
                _ => return false,
            },
            _ => return false,
        };
        self.share_row(row);
        true
    }

    /// Acts on a row of a panel, if it is one of these.
    pub(super) fn share_row(&mut self, row: &str) {
        let mut done = Ok(());
        match row {
            SHARE => self.open_share_panel(),
            SCREENSHOT => self.save_screenshot(),
            GIF => self.save_gif(),
            COPY => done = self.copy_cart(),
            PASTE => done = self.paste_cart(),
            KEEP => done = self.export(Format::Text, self.home.carts()),
            _ => {
                if let Some(&(_, format)) = EXPORTS.iter().find(|(label, _)| *label == row) {
                    done = self.export(format, self.home.path("shared"));
                }
            }
        }
        self.warn(done.err());
    }

    /// Call it at each tick.
    pub(super) fn tick_sharing(&mut self) {
        self.recent
            .follow(self.shell.run().map(|run| run.console()));
        if let Some(news) = self.errands.news() {
            report::notice(&news);
            self.tell(news.lines().next().unwrap_or_default());
        }
    }

    fn open_share_panel(&mut self) {
        let mut rows = Vec::new();
        rows.extend((!self.is_alone && self.is_stray()).then_some(KEEP));
        rows.extend(EXPORTS.map(|(label, _)| label));
        rows.extend(match self.slot {
            Some(_) => &[COPY, SCREENSHOT, GIF][..],
            None => &[COPY, PASTE],
        });
        self.shell.offer(SHARE, &rows);
    }

    /// Whether the cart that is playing is a file that the menu does not list.
    fn is_stray(&self) -> bool {
        let path = self.slot.as_ref().and_then(|slot| slot.origin.path());
        let folder = path.map(|path| fs::canonicalize(files::folder_of(path)).ok());
        folder.is_some_and(|folder| folder != fs::canonicalize(self.home.carts()).ok())
    }

    /// The cart that is playing, or that the menu is on.
    pub(super) fn origin_at_hand(&self) -> anyhow::Result<&Origin> {
        let playing = self.slot.as_ref().map(|slot| &slot.origin);
        let origin = playing.or_else(|| self.shelf.origin(&self.shell.selected()?.id));
        origin.context("Choose a cart first.")
    }

    /// That cart, with the changes that the editors have not saved.
    fn cart_at_hand(&self) -> anyhow::Result<CartFile> {
        let origin = self.origin_at_hand()?;
        let Some(text) = self.edited_text() else {
            return origin.open();
        };
        Ok(CartFile {
            name: origin.name(),
            path: origin.path().map(PathBuf::from),
            bytes: text.clone().into(),
            text,
        })
    }

    fn export(&mut self, format: Format, folder: PathBuf) -> anyhow::Result<()> {
        let cart = self.cart_at_hand()?;
        let destination =
            Destination::new(folder, &title(&cart.text, &cart.stem()), format.ending());
        self.shell.notify("Saving…");
        self.errands.send(move || {
            let path = destination.write(&format.make(&cart)?)?;
            format.finish(&path)?;
            Ok(path)
        });
        Ok(())
    }

    fn copy_cart(&mut self) -> anyhow::Result<()> {
        let cart = self.cart_at_hand()?;
        self.clipboard.copy(&cart.text)?;
        self.shell.notify(format!(
            "Copied {} as text.",
            title(&cart.text, &cart.stem())
        ));
        Ok(())
    }

    fn paste_cart(&mut self) -> anyhow::Result<()> {
        let text =
            cart_in(&self.clipboard.paste()?).context("There is no cart on the clipboard")?;
        let path = Destination::new(self.home.carts(), &title(&text, "pasted"), ".cart")
            .write(text.as_bytes())?;
        self.shell.notify(format!("Kept as {}", path.display()));
        let id = self.shelf.id(Origin::File(path));
        self.shell.settings.place.clone_from(&id);
        self.shell.open(id);
        Ok(())
    }

    /// Plays a file that has been dropped on the window.
    pub fn drop_file(&mut self, path: PathBuf) {
        if !self.is_alone {
            self.shell.open(self.shelf.id(Origin::File(path)));
            self.shell.notify("F4 can keep it in your carts.");
        }
    }
}

fn title(text: &str, otherwise: &str) -> String {
    let title = Cover::header_only(text).header.title;
    title.unwrap_or_else(|| otherwise.into())
}

/// The cart in pasted text, which may be a listing. Whatever else was on the clipboard, such as a
/// password, is neither kept nor shown.
fn cart_in(pasted: &str) -> anyhow::Result<String> {
    let text = typein_cart::decode(pasted.as_bytes())?;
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
