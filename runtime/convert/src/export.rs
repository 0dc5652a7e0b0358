//! What an export is made of.

use std::io;

use typein_console::Alarm;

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

/// What only a host can supply.
pub struct Materials<'a> {
    /// For running a cart, to take its picture.
    pub alarm: &'a Alarm,
    /// The page that `runtime/web/build` makes. Its contents are replaced.
    pub page: &'a dyn Fn() -> String,
    /// The program that a stand-alone game is a copy of.
    pub program: fn() -> io::Result<Vec<u8>>,
    /// Whether a text is that of a bundled cart.
    pub is_bundled: &'a dyn Fn(&str) -> bool,
}
