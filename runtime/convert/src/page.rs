//! A cart as one web page: the kept player, with the cart written into it.

use serde::Serialize;
use typein_cart::listing::Listing;
use typein_cart::{Cover, printable};

use crate::error::{Error, Result};
use crate::export::{Export, Materials};
use crate::names;

/// Where the cart goes in the player's page.
const GAP: &str = "<!--cart-->";

/// `Cart` in `runtime/web/page/messages.ts`.
#[derive(Serialize)]
struct Cart<'a> {
    title: &'a str,
    author: Option<&'a str>,
    about: Option<&'a str>,
    name: &'a str,
    slug: String,
    mark: Option<&'a str>,
    bundled: bool,
    text: &'a str,
    listing: String,
}

pub fn html(export: &Export<'_>, materials: &Materials<'_>) -> Result<String> {
    let Export {
        name, text, mark, ..
    } = *export;
    let (header, stem) = (Cover::header_only(text).header, names::stem(name));
    let title = header.title.as_deref().unwrap_or(&stem);
    let cart = Cart {
        title,
        author: header.author.as_deref(),
        about: header.about.as_deref(),
        name,
        slug: names::slug(title),
        mark,
        bundled: (materials.is_bundled)(text),
        text,
        listing: Listing::new(text).to_string(),
    };
    // Without `<`, nothing in it can end the script or start a comment.
    let data = serde_json::to_string(&cart)?.replace('<', "\\u003c");
    let title = printable(title);
    let title = html_escape::encode_text(&title);

    let player = (materials.page)()?;
    let (before, after) = player.split_once(GAP).ok_or(Error::NoPlayer)?;
    Ok(format!(
        "{before}<title>{title}</title>\n\
         <script type=\"application/json\" id=\"cart\">{data}</script>{after}"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page_of(text: &str) -> String {
        let export = Export {
            name: "game.cart",
            text,
            bytes: text.as_bytes(),
            mark: None,
        };
        let materials = Materials {
            alarm: &Default::default(),
            page: || Ok(format!("<head>{GAP}</head>")),
            program: || Ok(Vec::new()),
            is_bundled: |_| false,
        };
        html(&export, &materials).unwrap()
    }

    #[test]
    fn a_cart_adds_no_markup() {
        let words = "</title></script><!--<script>";
        let text = format!("--[[#cart 1\ntitle {words}\n]]\nlog('{words}')");
        let (page, plain) = (page_of(&text), page_of(""));
        assert_eq!(page.matches('<').count(), plain.matches('<').count());

        let (_, data) = page.split_once("id=\"cart\">").unwrap();
        let (data, _) = data.split_once('<').unwrap();
        let data: serde_json::Value = serde_json::from_str(data).unwrap();
        assert_eq!([&data["text"], &data["title"]], [&text, words]);
    }
}
