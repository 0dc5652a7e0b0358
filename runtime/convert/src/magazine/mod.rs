//! Carts as a magazine: a site of plain files, which works from any folder.

mod pages;

use std::collections::HashSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use qrcode::QrCode;
use typein_cart::listing::{Issue, Listing, Spread};
use typein_cart::{Cover, Header};
use typein_console::Replay;
use typein_machine::{Canvas, Color, HEIGHT, Px, View, WIDTH};

use crate::error::Result;
use crate::export::{Export, Materials};
use crate::format::Format;
use crate::{link, names, screenshot};

/// Enough for a browser to shrink, and none has to enlarge it far.
const PICTURE_SCALE: usize = 4;
/// The blank border that a QR code needs, in its own squares.
const QUIET_ZONE: usize = 4;
const NOT_IN_NAMES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

/// A path in the site, with `/` between its parts, and what goes there.
pub type File = (String, Vec<u8>);

/// Add each cart, and then finish it. Both give the files to write.
pub struct Magazine {
    title: String,
    /// Where it will be served, ending in `/`.
    address: Option<String>,
    articles: Vec<Article>,
    folders: HashSet<String>,
}

struct Article {
    /// Its folder, and its downloads without their endings, as they are spelt in an address.
    slug: String,
    title: String,
    header: Header,
    lines: usize,
}

impl Magazine {
    pub fn new(title: &str, address: Option<&str>) -> Self {
        let folder = |address| {
            let address = link::clickable(address);
            let folder = address.trim_end_matches("index.html").trim_end_matches('/');
            format!("{folder}/")
        };
        Self {
            title: title.into(),
            address: address.map(folder),
            articles: Vec::new(),
            folders: HashSet::new(),
        }
    }

    pub fn add(&mut self, cart: &Export<'_>, materials: &Materials<'_>) -> Result<Vec<File>> {
        let game = Format::Page.make(cart, materials)?;
        let (cover, stem) = (Cover::parse_lenient(cart.text).0, names::stem(cart.name));
        let title = cover.header.title.clone().unwrap_or_else(|| stem.clone());
        let folder = self.new_folder(&title);
        let slug = utf8_percent_encode(&folder, NOT_IN_NAMES).to_string();

        // A label that was taken with F6 is the picture that its maker chose.
        let label = cover.label.as_ref();
        let played = (label.is_none_or(|label| label.width() != WIDTH))
            .then(|| screenshot::pose(cart.text, Replay::default(), None, materials.alarm).ok())
            .flatten();
        let blank = Canvas::new(WIDTH, HEIGHT);
        let still = View::new(label.unwrap_or(&blank), cover.palette);
        let picture = played.as_ref().map_or(still, |run| run.console().view());

        let address = (self.address.as_ref()).map(|site| format!("{site}{slug}/play.html"));
        let code = address.as_deref().map(qr_code).transpose()?;
        let spread = Spread {
            text: cart.text,
            name: &stem,
            screenshot: Some(picture),
            issue: Some(Issue {
                title: &self.title,
                game: address.as_deref().zip(code.as_ref()),
            }),
        };
        let mut files = vec![
            ("play.html".into(), game),
            (
                "listing.html".into(),
                spread.to_html(&screenshot::png)?.into(),
            ),
            (
                "picture.png".into(),
                screenshot::png(&picture, PICTURE_SCALE)?,
            ),
        ];
        for format in [Format::Text, Format::Picture, Format::Listing] {
            files.push((
                format!("{folder}{}", format.ending()),
                format.make(cart, materials)?,
            ));
        }
        self.articles.push(Article {
            slug,
            title,
            header: cover.header.clone(),
            lines: Listing::new(cart.text).line_count(),
        });
        let placed = |(name, bytes): File| (format!("{folder}/{name}"), bytes);
        Ok(files.into_iter().map(placed).collect())
    }

    /// `console` is the page in which readers type the listings.
    pub fn finish(self, console: String) -> Vec<File> {
        let articles = self.articles.iter().enumerate().map(|(place, article)| {
            let folder = percent_encoding::percent_decode_str(&article.slug).decode_utf8_lossy();
            (format!("{folder}/index.html"), pages::article(&self, place))
        });
        let rest = [
            ("typein.html".into(), console),
            ("magazine.css".into(), include_str!("magazine.css").into()),
            ("index.html".into(), pages::front(&self)),
        ];
        let files = articles.chain(rest);
        files.map(|(path, text)| (path, text.into())).collect()
    }

    fn new_folder(&mut self, title: &str) -> String {
        let slug = names::file_stem(title);
        let numbered = (2..).map(|number| format!("{slug}-{number}"));
        let mut names = [slug.clone()].into_iter().chain(numbered);
        (names.find(|name| self.folders.insert(name.clone()))).unwrap_or_default()
    }
}

fn qr_code(address: &str) -> Result<Canvas> {
    let code = QrCode::new(address)?;
    let side = code.width() + 2 * QUIET_ZONE;
    let mut picture = Canvas::new(side, side);
    picture.load(&vec![Color::WHITE.index(); side * side]);
    for (at, square) in code.to_colors().into_iter().enumerate() {
        let [x, y] = [at % code.width(), at / code.width()].map(|it| (it + QUIET_ZONE) as Px);
        picture.set(x, y, square.select(Color::BLACK, Color::WHITE));
    }
    Ok(picture)
}
