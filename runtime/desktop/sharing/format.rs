//! What a cart can be exported as.

use std::env::consts::EXE_SUFFIX;
use std::io;
use std::path::Path;

use typein_cart::picture::Cartridge;
use typein_cart::{Cart, Cover};
use typein_console::Replay;
use typein_machine::View;

use super::{png, program};
use crate::carts::CartFile;
use crate::{page, screenshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Picture,
    Page,
    Program,
    Sheet,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        [Self::Text, Self::Picture, Self::Page]
            .into_iter()
            .find(|format| name.ends_with(format.ending()))
    }

    pub fn ending(self) -> &'static str {
        match self {
            Self::Text => ".cart",
            Self::Picture => ".cart.png",
            Self::Page => ".html",
            Self::Program => EXE_SUFFIX,
            Self::Sheet => ".png",
        }
    }

    /// The file. A cart with mistakes in it can be passed on, but not made into something to play.
    pub fn make(self, cart: &CartFile) -> anyhow::Result<Vec<u8>> {
        match self {
            Self::Text => Ok(cart.bytes.clone()),
            Self::Picture => cartridge(cart),
            Self::Page => Ok(page::html(&playable(cart)?.text, &cart.name)?.into()),
            Self::Program => program::holding(&playable(cart)?.bytes),
            Self::Sheet => {
                let data = Cart::parse(&cart.text).map_err(|problem| cart.error(problem))?;
                png::write_indexed(data.sheet.canvas(), &data.palette)
            }
        }
    }

    /// Readies the file that has been written at `path`.
    pub fn finish(self, path: &Path) -> io::Result<()> {
        match self {
            Self::Program => program::make_runnable(path),
            _ => Ok(()),
        }
    }
}

fn playable(cart: &CartFile) -> anyhow::Result<&CartFile> {
    Cart::parse(&cart.text)
        .and_then(|_| typein_advice::check_syntax(&cart.text))
        .map_err(|problem| cart.error(problem))?;
    Ok(cart)
}

/// A cart with no label is run for a moment, and its screen is the cover.
fn cartridge(cart: &CartFile) -> anyhow::Result<Vec<u8>> {
    let Cover {
        header,
        palette,
        label,
    } = Cover::parse_lenient(&cart.text).0;
    let played = label
        .is_none()
        .then(|| screenshot::pose(&cart.text, Replay::default(), None).ok())
        .flatten();
    let cover = label.as_ref().map(|label| View::new(label, palette));
    let cartridge = Cartridge {
        header: &header,
        name: &cart.stem(),
        cover: cover.or(played.as_ref().map(|run| run.console().view())),
    };
    png::write(&cartridge.holding(&cart.bytes))
}
