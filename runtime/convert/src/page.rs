//! Typein as one web page: the kept page, with a game or the bundled carts written into it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde::{Deserialize, Serialize};
use typein_cart::{Cover, html_text};

use crate::error::{Error, Result};
use crate::export::{Export, Materials};
use crate::names;

/// What lies between these is all that differs from page to page.
const GAP: [&str; 2] = ["<!--contents-->", "<!--/contents-->"];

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
    let title = Cover::header_only(export.text).header.title;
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
    let title = title.unwrap_or_else(|| names::stem(export.name));
    fill(&title, &contents, materials)
}

fn fill(title: &str, contents: &Contents, materials: &Materials<'_>) -> Result<String> {
    let data = BASE64_STANDARD.encode(compress_to_vec_zlib(&serde_json::to_vec(contents)?, 9));
    let (title, page, [open, close]) = (html_text(title), (materials.page)(), GAP);
    let parts = page.split_once(open).zip(page.split_once(close));
    let ((before, _), (_, after)) = parts.ok_or(Error::NoPlayer)?;
    Ok(format!(
        "{before}{open}<title>{title}</title>\n\
         <script type=\"text/plain\" id=\"contents\">{data}</script>{close}{after}"
    ))
}
