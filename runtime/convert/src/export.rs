//! What an export is made of.

use std::io;

use typein_cart::{Cart, Cover, Problem};
use typein_console::Alarm;

use crate::names;

/// The cart that goes into an export.
pub struct Export<'a> {
    /// Its file's name, with no folder.
    pub name: &'a str,
    pub text: &'a str,
    /// The text as it was saved.
    pub bytes: &'a [u8],
    /// The same in each export of one cart, so that a new one finds what the last has saved.
    pub mark: Option<&'a str>,
}

impl Export<'_> {
    /// Its own, or else its file's name.
    pub fn title(&self) -> String {
        let title = Cover::header_only(self.text).header.title;
        title.unwrap_or_else(|| names::stem(self.name))
    }

    /// A cart with mistakes in it can be passed on, but not made into something to play.
    pub fn check(&self) -> Result<(), Problem> {
        Cart::parse(self.text)?;
        typein_advice::check_syntax(self.text)
    }
}

/// What only a host can supply.
pub struct Materials<'a> {
    /// For running a cart, to take its picture.
    pub alarm: &'a Alarm,
    /// The page that `runtime/web/build` makes. Its contents are replaced.
    pub page: &'a dyn Fn() -> String,
    /// The program that a stand-alone game is a copy of.
    pub program: &'a dyn Fn() -> io::Result<Vec<u8>>,
    /// Whether a text is that of a bundled cart.
    pub is_bundled: &'a dyn Fn(&str) -> bool,
}
