//! Typein as one web page: the kept page, with a game or the bundled carts written into it.

use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};
use typein_cart::{MAX_BYTES, Problem, html_text};

use crate::error::{Error, Result};
use crate::export::{Export, Materials};

/// What lies between these is all that differs from page to page.
const GAP: [&str; 2] = ["<!--contents-->", "<!--/contents-->"];

const DATA: &str = r#"<script type="text/plain" id="contents">"#;

/// What a page carries. `runtime/web/pack.ts` writes the kept page's.
#[derive(Default, Deserialize, Serialize)]
pub struct Contents {
    /// The page opens on it, and without one on the menu.
    pub game: Option<Game>,
    /// The bundled carts: each one's name and text.
    pub carts: Vec<(String, String)>,
}

#[derive(Debug, Deserialize, Eq, PartialEq, Serialize)]
pub struct Game {
    /// Its file's name.
    pub name: String,
    pub text: String,
    pub mark: Option<String>,
    pub is_bundled: bool,
}

/// The whole console, with these carts in its menu.
pub fn console(carts: Vec<(String, String)>, materials: &Materials<'_>) -> Result<String> {
    fill("Typein", &Contents { game: None, carts }, materials)
}

pub(crate) fn game(export: &Export<'_>, materials: &Materials<'_>) -> Result<String> {
    let game = Game {
        name: export.name.into(),
        text: export.text.into(),
        mark: export.mark.map(String::from),
        is_bundled: (materials.is_bundled)(export.text),
    };
    let contents = Contents {
        game: Some(game),
        carts: Vec::new(),
    };
    fill(&export.title(), &contents, materials)
}

/// The text of the game that a page was exported with.
pub(crate) fn game_in(page: impl Read) -> std::result::Result<String, Problem> {
    /// Room for the largest cart, however it is spelt.
    const ROOM: usize = 8 * MAX_BYTES;
    let read = || {
        let page = io::read_to_string(page.take(ROOM as u64)).ok()?;
        let data = page.split_once(DATA)?.1.split_once('<')?.0;
        let data = decompress_to_vec_zlib_with_limit(&BASE64_STANDARD.decode(data).ok()?, ROOM);
        Some(
            serde_json::from_slice::<Contents>(&data.ok()?)
                .ok()?
                .game?
                .text,
        )
    };
    read().ok_or_else(|| {
        Problem::new(0, "this web page has no game that can be taken out")
            .with_hint("open it in a browser")
    })
}

fn fill(title: &str, contents: &Contents, materials: &Materials<'_>) -> Result<String> {
    let data = BASE64_STANDARD.encode(compress_to_vec_zlib(&serde_json::to_vec(contents)?, 9));
    let (title, page, [open, close]) = (html_text(title), (materials.page)(), GAP);
    let parts = page.split_once(open).zip(page.split_once(close));
    let ((before, _), (_, after)) = parts.ok_or(Error::NoPlayer)?;
    Ok(format!(
        "{before}{open}<title>{title}</title>\n\
         {DATA}{data}</script>{close}{after}"
    ))
}
