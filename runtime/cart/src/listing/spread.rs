//! A listing as a magazine spread: one HTML file, with no scripts and nothing to fetch.

use std::collections::HashMap;

use std::ops::RangeInclusive;

use base64::Engine;
use typein_machine::{Canvas, Color, Palette, Px, Sheet, View};

use super::{Code, Line, Listing};
use crate::block::{BlockKind, Opener};
use crate::grid::{Area, Grid, Surface, TILE};
use crate::lexer::{self, Token, TokenKind};
use crate::reader::Reader;
use crate::{Cart, html_text as text};

const STYLE: &str = include_str!("spread.css");

/// The characters of a line that a column is made to hold. Longer lines wrap.
const COLUMN: RangeInclusive<usize> = 40..=66;
/// A line's height, in widths of a character.
const LINE_HEIGHT: f32 = 1.32 / 0.602;
/// The narrowest room beside a block that its picture goes into, in characters.
const BESIDE: usize = 16;
/// A block with more lines may be split between columns.
const SHORT_BLOCK: usize = 36;
/// A map with more cells would be a blur.
const LARGEST_MAP: usize = 96 * 96;

/// Makes a PNG file of a picture at a scale.
type Png<'a, E> = &'a dyn Fn(&View, usize) -> Result<Vec<u8>, E>;

/// What a spread is made from.
#[derive(Clone, Copy, Debug)]
pub struct Spread<'a> {
    /// The cart, which need not parse.
    pub text: &'a str,
    /// The heading, if the cart has no title.
    pub name: &'a str,
    /// If there is none, the cart's label stands in.
    pub screenshot: Option<View<'a>>,
    pub issue: Option<Issue<'a>>,
}

/// The magazine that a spread is in. It is then in a folder with the game, below the contents.
#[derive(Clone, Copy, Debug)]
pub struct Issue<'a> {
    pub title: &'a str,
    /// The game's address on the web, and that as a QR code.
    pub game: Option<(&'a str, &'a Canvas)>,
}

impl Issue<'_> {
    fn links(&self) -> String {
        let title = text(self.title);
        format!(
            r#"<nav><a href="../index.html">{title}</a> <a href="index.html">About</a>
<a href="play.html">Play</a> <a href="../typein.html" target="_blank">Console</a></nav>
"#
        )
    }

    fn qr_code<E>(&self, png: Png<E>) -> Result<String, E> {
        let Some((game, code)) = self.game else {
            return Ok(String::new());
        };
        let (source, game) = (
            address(View::new(code, Palette::default()), png)?,
            text(game),
        );
        Ok(format!(
            r#"<figure><img alt="" src="{source}"><figcaption><b>Play it now</b> {game}</figcaption></figure>
"#
        ))
    }
}

/// A picture of what a block holds.
struct Figure {
    lines: RangeInclusive<usize>,
    picture: Canvas,
}

impl Spread<'_> {
    /// The page. `png` makes a PNG file of a picture at a scale, and is all that can fail.
    pub fn to_html<E>(&self, png: Png<E>) -> Result<String, E> {
        let (cart, _) = Cart::parse_lenient(self.text);
        let listing = Listing::new(self.text);
        let title = text(cart.header.title.as_deref().unwrap_or(self.name));
        let author = cart
            .header
            .author
            .as_deref()
            .map(|author| format!("<p class=\"author\">by {}</p>\n", text(author)));
        let about = cart
            .header
            .about
            .as_deref()
            .map(|about| format!("<p>{}</p>\n", text(about)));
        let cover = self.screenshot.or(cart
            .label
            .as_ref()
            .map(|label| View::new(label, cart.palette)));
        let cover = cover.map(|view| address(view, png)).transpose()?;
        let cover = cover.map(|source| format!("<img alt=\"The game\" src=\"{source}\">\n"));
        let [author, about, cover] = [author, about, cover].map(Option::unwrap_or_default);
        let links = self.issue.map(|issue| issue.links()).unwrap_or_default();
        let qr_code = self.issue.map(|issue| issue.qr_code(png));
        let qr_code = qr_code.transpose()?.unwrap_or_default();
        let page = Page::new(&listing);
        let (gutter, width) = (page.gutter(), page.gutter() + page.column);
        let lines = page.lines(&figures(self.text, &cart), cart.palette, png)?;
        let footer = listing.footer();
        Ok(format!(
            r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{STYLE}</style>
{links}<header>
<div>
<p class="kicker">A Typein listing</p>
<h1>{title}</h1>
{author}{about}<p class="how"><b>Type it in.</b> In Typein, a games console for your browser or your PC, choose New cart and
clear it. Copy each line, without its number and red code. Grey comments may be left out, and for a line marked
<code>---</code> just press Enter. Spacing is free, except inside quotes, where a red dot is a space. If the editor shows
another code for a line, press Ctrl+P and type the printed one: it finds the slip. F5 runs the game.</p>
{qr_code}</div>
{cover}</header>
<article>
<main style="--gutter: {gutter}; --width: {width}">
{lines}<footer>{footer}</footer>
</main>
</article>
</html>
"#
        ))
    }
}

/// Sets the lines of a listing.
struct Page<'a> {
    listing: &'a Listing<'a>,
    /// The keywords, strings and comments, in order.
    marked: Vec<Token>,
    /// Characters in a column, after the gutter.
    column: usize,
}

impl<'a> Page<'a> {
    fn new(listing: &'a Listing<'a>) -> Self {
        let is_marked = |token: &Token| match token.kind {
            TokenKind::LongComment => Opener::of(token.text(listing.text)).is_none(),
            kind => kind == TokenKind::Keyword || token.is_comment() || token.is_string(),
        };
        let widths = listing.lines.iter().map(|line| line.text.chars().count());
        let column = widths
            .filter(|width| COLUMN.contains(width))
            .max()
            .unwrap_or(*COLUMN.start());
        Self {
            listing,
            marked: lexer::tokens(listing.text).filter(is_marked).collect(),
            column,
        }
    }

    fn gutter(&self) -> usize {
        self.listing.line_count().to_string().len() + " --- ".len()
    }

    fn lines<E>(
        &self,
        figures: &HashMap<usize, Figure>,
        palette: Palette,
        png: Png<E>,
    ) -> Result<String, E> {
        let mut html = String::new();
        let mut number = 1;
        while number <= self.listing.line_count() {
            match figures.get(&number) {
                Some(figure) => {
                    html +=
                        &self.section(figure, &address(View::new(&figure.picture, palette), png)?);
                    number = *figure.lines.end();
                }
                None => html += &self.line(number),
            }
            number += 1;
        }
        Ok(html)
    }

    /// A block with its picture: beside the rows if there is room, and else below them.
    fn section(&self, Figure { lines, picture }: &Figure, source: &str) -> String {
        let rows = lines
            .clone()
            .skip(1)
            .filter_map(|number| self.listing.line(number));
        let used = rows
            .map(|row| row.chars().count())
            .max()
            .unwrap_or_default()
            + 2;
        let (room, count) = (self.column.saturating_sub(used), lines.clone().count());
        let width_for = |lines: usize| {
            lines as f32 * LINE_HEIGHT * picture.width() as f32 / picture.height() as f32
        };
        let (place, left, width) = if room >= BESIDE && count > 2 {
            (
                "beside",
                self.gutter() + used,
                width_for((count - 2).min(SHORT_BLOCK)).min(room as f32 - 1.0),
            )
        } else {
            (
                "below",
                0,
                width_for(picture.height().min(SHORT_BLOCK / 2)).min(self.column as f32 - 1.0),
            )
        };
        let length = if count <= SHORT_BLOCK { " short" } else { "" };

        let image = format!(
            "<img alt=\"\" style=\"left: {left}ch; width: {width:.1}ch\" src=\"{source}\">"
        );
        let lines: String = lines.clone().map(|number| self.line(number)).collect();
        format!("<section class=\"{place}{length}\">\n{lines}{image}\n</section>\n")
    }

    fn line(&self, number: usize) -> String {
        let Some(line) = self.listing.numbered(number) else {
            return String::new();
        };
        let digits = self.gutter() - " --- ".len();
        let code = match line.code() {
            code @ Code::NOTHING => format!(" {code}</small>"),
            code => format!("</small> <em>{code}</em>"),
        };
        format!(
            "<p><small>{number:digits$}{code} {}</p>\n",
            self.marked_up(line)
        )
    }

    fn marked_up(&self, line: &Line) -> String {
        let (source, end) = (self.listing.text, line.offset + line.text.len());
        let first = self
            .marked
            .partition_point(|token| token.range.end <= line.offset);
        let (mut html, mut done) = (String::new(), line.offset);
        for token in self.marked[first..]
            .iter()
            .take_while(|token| token.range.start < end)
        {
            let start = token.range.start.max(done);
            html += &text(&source[done..start]);
            done = token.range.end.min(end);
            let part = text(&source[start..done]);
            html += &match token.kind {
                TokenKind::Keyword => format!("<b>{part}</b>"),
                _ if token.is_comment() => format!("<i>{part}</i>"),
                _ => with_spaces_dotted(&part),
            };
        }
        html + &text(&source[done..end])
    }
}

/// Spaces count inside a string. On paper they need a mark where they come in a run, or at
/// either end of a line.
fn with_spaces_dotted(string: &str) -> String {
    let mut html = String::new();
    for (at, c) in string.char_indices() {
        let (before, after) = (&string[..at], &string[at + c.len_utf8()..]);
        if c == ' '
            && (before.is_empty()
                || after.is_empty()
                || before.ends_with(' ')
                || after.starts_with(' '))
        {
            html.push_str("<u> </u>");
        } else {
            html.push(c);
        }
    }
    html
}

/// The pictures of the blocks, by their first lines.
fn figures(text: &str, cart: &Cart) -> HashMap<usize, Figure> {
    let mut reader = Reader::new(text);
    let mut pictures = Vec::new();
    for Grid { block, area, .. } in reader.layout(Surface::SHEET).grids {
        pictures.push((block, crop(&area, 1, |x, y| cart.sheet.get(x, y))));
    }
    for Grid { block, area, .. } in reader.layout(Surface::MAP).grids {
        let pixel = |x: Px, y: Px| match cart.map.get(x / Sheet::SPRITE, y / Sheet::SPRITE) {
            0 => Color::BLACK,
            sprite => cart.sheet.get(
                Sheet::corner(sprite).x + x % Sheet::SPRITE,
                Sheet::corner(sprite).y + y % Sheet::SPRITE,
            ),
        };
        if area.columns.len() * area.rows.len() <= LARGEST_MAP {
            pictures.push((block, crop(&area, TILE, pixel)));
        }
    }
    pictures.extend(reader.only(BlockKind::Label).zip(cart.label.clone()));
    let swatches = Area {
        columns: 0..Color::COUNT,
        rows: 0..1,
    };
    pictures.extend(
        reader
            .only(BlockKind::Palette)
            .map(|block| (block, crop(&swatches, 1, |x, _| Color::new(x as u8)))),
    );
    // A map that is only drawn by code has no sprites to show.
    pictures.retain(|(_, picture)| picture.pixels().iter().any(|&color| color != 0));
    pictures
        .into_iter()
        .map(|(block, picture)| {
            (
                *block.lines().start(),
                Figure {
                    lines: block.lines(),
                    picture,
                },
            )
        })
        .collect()
}

/// A picture of `area`, whose units are `unit` pixels.
fn crop(area: &Area, unit: usize, pixel: impl Fn(Px, Px) -> Color) -> Canvas {
    let mut picture = Canvas::new(area.columns.len() * unit, area.rows.len() * unit);
    let (left, top) = (
        (area.columns.start * unit) as Px,
        (area.rows.start * unit) as Px,
    );
    for y in 0..picture.height() as Px {
        for x in 0..picture.width() as Px {
            picture.set(x, y, pixel(left + x, top + y));
        }
    }
    picture
}

/// A picture as a `data:` address. It is enlarged, since PDF viewers blur what they enlarge.
fn address<E>(view: View, png: Png<E>) -> Result<String, E> {
    const LONGEST_SIDE: usize = 800;
    const LARGEST_SCALE: usize = 16;
    let side = view.canvas.width().max(view.canvas.height()).max(1);
    let file = png(&view, (LONGEST_SIDE / side).clamp(1, LARGEST_SCALE))?;
    Ok(format!(
        "data:image/png;base64,{}",
        base64::prelude::BASE64_STANDARD.encode(file)
    ))
}
