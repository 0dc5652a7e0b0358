//! What a cart can be exported as.

use std::path::Path;

use typein_cart::listing::{Listing, Spread};
use typein_cart::picture::Cartridge;
use typein_cart::{Cart, Cover};
use typein_console::Replay;
use typein_machine::View;

use crate::error::{Error, Result};
use crate::export::{Export, Materials};
use crate::system::System;
use crate::{archive, bundle, names, page, png, program, screenshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Picture,
    Page,
    /// For macOS, its bundle in a ZIP file.
    Program(System),
    Sheet,
    /// As plain text.
    Listing,
    /// The listing as a page to print.
    Spread,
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
            Self::Program(System::MacOs) => ".app.zip",
            Self::Program(system) => system.ending(),
            Self::Sheet => ".png",
            Self::Listing => "-listing.txt",
            Self::Spread => "-listing.html",
        }
    }

    pub fn make(self, cart: &Export<'_>, materials: &Materials<'_>) -> Result<Vec<u8>> {
        if matches!(self, Self::Page | Self::Program(_)) {
            cart.check()?;
        }
        match self {
            Self::Text => Ok(cart.bytes.into()),
            Self::Picture => cartridge(cart, materials),
            Self::Page => Ok(page::game(cart, materials)?.into()),
            Self::Program(system) => {
                let own = (materials.program)().map_err(Error::NoProgram)?;
                if system != System::MacOs {
                    return Ok(program::holding(own, cart.bytes, cart.mark));
                }
                let name = names::file_stem(&cart.title());
                let files = bundle::files(cart, own).into_iter();
                archive::zip(&Vec::from_iter(
                    files.map(|(path, bytes)| (format!("{name}.app/{path}"), bytes)),
                ))
            }
            Self::Listing => Ok(Listing::new(cart.text).to_string().into()),
            Self::Spread => {
                let played = screenshot::pose(cart.text, Replay::default(), None, materials.alarm);
                let spread = Spread {
                    text: cart.text,
                    name: &names::stem(cart.name),
                    screenshot: played.as_ref().ok().map(|run| run.console().view()),
                    issue: None,
                };
                Ok(spread.to_html(&screenshot::png)?.into())
            }
            Self::Sheet => {
                let data = Cart::parse(cart.text)?;
                png::write_indexed(data.sheet.canvas(), &data.palette)
            }
        }
    }
}

/// A cart with no label is run for a moment, and its screen is the cover.
fn cartridge(cart: &Export<'_>, materials: &Materials<'_>) -> Result<Vec<u8>> {
    let Cover {
        header,
        palette,
        label,
    } = Cover::parse_lenient(cart.text).0;
    let played = label
        .is_none()
        .then(|| screenshot::pose(cart.text, Replay::default(), None, materials.alarm).ok())
        .flatten();
    let cover = label.as_ref().map(|label| View::new(label, palette));
    let cartridge = Cartridge {
        header: &header,
        name: &names::stem(cart.name),
        cover: cover.or(played.as_ref().map(|run| run.console().view())),
    };
    png::write(&cartridge.holding(cart.bytes))
}
