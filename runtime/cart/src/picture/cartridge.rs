//! The picture of a cartridge, drawn by the machine's own rasteriser.

use typein_machine::{Canvas, Color, Font, HEIGHT, Palette, Px, Rect, Screen, View, WIDTH};

use super::{Picture, payload};
use crate::Header;

const PICTURE: Rect = Rect::new(0, 0, 200, 224);
const BODY: Rect = Rect::new(7, 7, 184, 199);
const STICKER: Rect = Rect::new(15, 32, 168, 156);
const COVER: Rect = Rect::new(19, 36, WIDTH as Px, HEIGHT as Px);
const TITLE: Rect = Rect::new(20, COVER.bottom + 9, 158, 24);
const CONNECTOR: Rect = Rect::new(33, BODY.bottom, 132, 11);

// The cartridge has a palette of its own. The cover is shown in the second one.
const BACKDROP: Color = Color::new(0);
const SHADOW: Color = Color::new(1);
const PLASTIC: Color = Color::new(2);
const LIT: Color = Color::new(3);
const SHADED: Color = Color::new(4);
const GROOVE: Color = Color::new(5);
const PAPER: Color = Color::new(6);
const INK: Color = Color::new(7);
const FAINT_INK: Color = Color::new(8);
const INK_SHADOW: Color = Color::new(9);
const BOARD: Color = Color::new(10);
const GOLD: Color = Color::new(11);
const STRIPES: [Color; 4] = [
    Color::new(12),
    Color::new(13),
    Color::new(14),
    Color::new(15),
];
const COLORS: [u32; Color::COUNT] = [
    0x2c3468, 0x1c2148, 0xe0d8c4, 0xfcf8ec, 0xb8ac94, 0x7c7060, 0x14162c, 0xfce04c, 0xb4bcc8,
    0x6c2c5c, 0x14744c, 0xecbc4c, 0xe83048, 0xf49428, 0x4cd058, 0x38a4f4,
];

/// What is printed on a cartridge.
pub struct Cartridge<'a> {
    pub header: &'a Header,
    /// Stands in for a missing title.
    pub name: &'a str,
    /// No larger than the screen.
    pub cover: Option<View<'a>>,
}

impl Cartridge<'_> {
    /// Its picture, with the bytes of `cart` in it.
    pub fn holding(&self, cart: &[u8]) -> Picture {
        let mut screen = Screen::new(PICTURE.width() as usize, PICTURE.height() as usize);
        draw_case(&mut screen);
        rounded(&mut screen, STICKER.shifted(1, 1), 3, LIT);
        rounded(&mut screen, STICKER, 3, PAPER);
        draw_cover(&mut screen, self.cover.map(|view| view.canvas));
        self.draw_words(&mut screen);
        let colors = COLORS.map(|hex| [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]);
        let view = View {
            second_palette: self.cover.map(|view| view.palette).unwrap_or_default(),
            ..View::new(screen.canvas(), Palette(colors))
        };
        payload::hide(&view, cart)
    }

    fn draw_words(&self, screen: &mut Screen) {
        let (large, small) = (Font::large(), Font::small());
        let title = self.header.title.as_deref().unwrap_or(self.name);
        // A short title is printed twice the size, and a long one on two lines.
        let scale = if large.measure(title).0 * 2 <= TITLE.width() {
            2
        } else {
            1
        };
        let lines = fitted(large, title, TITLE.width(), 2);
        let top = TITLE.top + (TITLE.height() - large.measure(&lines).1 * scale) / 2;
        lettering(screen, large, &lines, (top + 1, 1), scale, INK_SHADOW);
        lettering(screen, large, &lines, (top, 0), scale, INK);
        if let Some(author) = &self.header.author {
            let credit = fitted(small, &format!("by {author}"), TITLE.width(), 1);
            lettering(screen, small, &credit, (TITLE.bottom + 3, 0), 1, FAINT_INK);
        }
    }
}

fn draw_case(screen: &mut Screen) {
    screen.clear(BACKDROP);
    rounded(screen, BODY.shifted(3, 3), 6, SHADOW);
    screen.fill_rect(CONNECTOR.shifted(3, 3), SHADOW);
    screen.fill_rect(CONNECTOR, BOARD);
    for x in (CONNECTOR.left + 4..CONNECTOR.right - 4).step_by(8) {
        screen.fill_rect(
            Rect::new(x, CONNECTOR.top + 2, 4, CONNECTOR.height() - 3),
            GOLD,
        );
    }
    rounded(screen, BODY, 6, SHADED);
    let face = Rect {
        right: BODY.right - 2,
        bottom: BODY.bottom - 3,
        ..BODY
    };
    rounded(screen, face, 6, LIT);
    rounded(
        screen,
        Rect {
            left: face.left + 1,
            top: face.top + 1,
            ..face
        },
        5,
        PLASTIC,
    );

    // The maker's name is moulded between two grips.
    for y in [14, 18, 22] {
        for x in [STICKER.left, STICKER.right - 48] {
            screen.fill_rect(Rect::new(x, y, 48, 2), SHADED);
            screen.fill_rect(Rect::new(x, y + 2, 48, 1), LIT);
        }
    }
    for (shift, color) in [(1, LIT), (0, GROOVE)] {
        for (letter, x) in ["T", "Y", "P", "E", "I", "N"]
            .into_iter()
            .zip((73..).step_by(9))
        {
            for bold in [0, 1] {
                screen.text(Font::large(), letter, (x + bold + shift, 14 + shift), color);
            }
        }
    }
    let (middle, y) = (STICKER.left + STICKER.width() / 2, STICKER.bottom + 5);
    let arrow = [(middle - 6, y), (middle + 6, y), (middle, y + 6)];
    screen.fill_triangle(arrow.map(Into::into), SHADED);
}

fn draw_cover(screen: &mut Screen, cover: Option<&Canvas>) {
    screen.fill_rect(COVER, Color::BLACK);
    if let Some(cover) = cover {
        let own = cover.bounds();
        let scale = (COVER.width() / own.width().max(1)).min(COVER.height() / own.height().max(1));
        let (width, height) = (own.width() * scale, own.height() * scale);
        let x = COVER.left + (COVER.width() - width) / 2;
        let y = COVER.top + (COVER.height() - height) / 2;
        screen.stretch_picture(cover, Rect::new(x, y, width, height));
    }
    screen.use_second_palette(COVER);
    let width = COVER.width() / STRIPES.len() as Px;
    for (place, color) in (0..).zip(STRIPES) {
        screen.fill_rect(
            Rect::new(COVER.left + place * width, COVER.bottom + 3, width, 3),
            color,
        );
    }
}

/// The first `most` lines of `text` when it is wrapped, with an ellipsis if there is more.
fn fitted(font: &Font, text: &str, width: Px, most: usize) -> String {
    let mut lines = font.wrap(text, width - font.width());
    let shown = lines.by_ref().take(most).collect::<Vec<_>>().join("\n");
    shown + lines.next().map_or("", |_| "…")
}

/// Writes enlarged lines down from `top`, each in the middle of the sticker but for `shift`.
fn lettering(
    screen: &mut Screen,
    font: &Font,
    lines: &str,
    (mut top, shift): (Px, Px),
    scale: Px,
    color: Color,
) {
    for line in lines.lines() {
        let (width, height) = font.measure(line);
        let mut letters = Screen::new(width as usize, height as usize);
        letters.text(font, line, (0, 0), color);
        let left = TITLE.left + (TITLE.width() - (width - 1) * scale) / 2 + shift;
        screen.stretch_picture(
            letters.canvas(),
            Rect::new(left, top, width * scale, height * scale),
        );
        top += height * scale;
    }
}

fn rounded(screen: &mut Screen, area: Rect, radius: Px, color: Color) {
    let centers = area.inset(radius);
    screen.fill_rect(
        Rect {
            left: area.left,
            right: area.right,
            ..centers
        },
        color,
    );
    screen.fill_rect(
        Rect {
            top: area.top,
            bottom: area.bottom,
            ..centers
        },
        color,
    );
    for x in [centers.left, centers.right - 1] {
        for y in [centers.top, centers.bottom - 1] {
            screen.fill_oval(Rect::around((x, y), radius), color);
        }
    }
}
