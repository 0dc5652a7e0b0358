//! Bitmap fonts. Latin, Greek and Cyrillic come from `embedded-graphics`,
//! hiragana from `font8x8`, and katakana and a few signs from `extra`.

mod extra;
mod glyph;

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use embedded_graphics::geometry::{OriginDimensions, Point};
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self, MonoFont, mapping};

use crate::Px;
pub use glyph::Glyph;

type Set = (
    &'static MonoFont<'static>,
    &'static mapping::StrGlyphMapping<'static>,
);

/// One size of letters in every character set that has it, Latin-1 first.
macro_rules! sets {
    ($size:ident) => {
        &[
            (&mono_font::iso_8859_1::$size, &mapping::ISO_8859_1),
            (&mono_font::iso_8859_2::$size, &mapping::ISO_8859_2),
            (&mono_font::iso_8859_3::$size, &mapping::ISO_8859_3),
            (&mono_font::iso_8859_4::$size, &mapping::ISO_8859_4),
            (&mono_font::iso_8859_5::$size, &mapping::ISO_8859_5),
            (&mono_font::iso_8859_7::$size, &mapping::ISO_8859_7),
            (&mono_font::iso_8859_9::$size, &mapping::ISO_8859_9),
            (&mono_font::iso_8859_13::$size, &mapping::ISO_8859_13),
            (&mono_font::iso_8859_16::$size, &mapping::ISO_8859_16),
        ]
    };
}

#[derive(Debug)]
pub struct Font {
    sets: &'static [Set],
    ascii: [Glyph; 128],
    /// Unpacked on first use, since most carts never leave ASCII.
    others: OnceLock<HashMap<char, Glyph>>,
    missing: Glyph,
}

impl Font {
    /// The machine's 4x6 font.
    #[inline]
    pub fn small() -> &'static Self {
        static SMALL: LazyLock<Font> = LazyLock::new(|| {
            let mut font = Font::new(sets!(FONT_4X6));
            extra::redraw_small(&mut font.ascii);
            font
        });
        &SMALL
    }

    /// A 6x10 font for the console's own screens.
    pub fn large() -> &'static Self {
        static LARGE: LazyLock<Font> = LazyLock::new(|| Font::new(sets!(FONT_6X10)));
        &LARGE
    }

    /// The 6x10 font with nothing that could be misread in a program: `l` and `1`, `0` and `O`,
    /// `.` and `,`.
    pub fn code() -> &'static Self {
        static CODE: LazyLock<Font> = LazyLock::new(|| {
            let mut font = Font::new(sets!(FONT_6X10));
            extra::redraw_for_code(&mut font.ascii);
            font
        });
        &CODE
    }

    fn new(sets: &'static [Set]) -> Self {
        let latin = sets[0].0;
        let (width, height) = (
            latin.character_size.width as u8,
            latin.character_size.height as u8,
        );
        let (right, bottom) = (width - 2, latin.baseline as u8);
        let missing = Glyph::from_fn(width, height, |x, y| {
            x <= right && y <= bottom && (x == 0 || x == right || y == 0 || y == bottom)
        });
        let ascii = std::array::from_fn(|code| match char::from(code as u8) {
            '\t' => unpack(latin, ' '),
            '\r' => Glyph::EMPTY,
            control if control.is_control() => missing,
            printable => unpack(latin, printable),
        });
        Self {
            sets,
            ascii,
            others: OnceLock::new(),
            missing,
        }
    }

    /// The width of a letter, with the gap after it.
    pub fn width(&self) -> Px {
        self.missing.width.into()
    }

    /// The height of a line of letters.
    #[inline]
    pub fn height(&self) -> Px {
        self.missing.height.into()
    }

    /// A box, for a character that the font lacks.
    #[inline(always)]
    pub fn glyph(&self, character: char) -> Glyph {
        match self.ascii.get(character as usize) {
            Some(glyph) => *glyph,
            None => self.other(character),
        }
    }

    fn other(&self, character: char) -> Glyph {
        let others = self.others.get_or_init(|| {
            let letters = self.sets.iter().flat_map(|(font, mapping)| {
                mapping
                    .chars()
                    .filter(|c| !c.is_ascii())
                    .map(|c| (c, unpack(font, c)))
            });
            extra::glyphs(&self.ascii).chain(letters).collect()
        });
        others.get(&character).copied().unwrap_or(self.missing)
    }

    /// Breaks one line of text into lines no wider than `width`, at spaces where it can.
    pub fn wrap<'a>(&'a self, line: &'a str, width: Px) -> impl Iterator<Item = &'a str> {
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let mut used = 0;
            let overflow = text.char_indices().find(|&(at, character)| {
                used += Px::from(self.glyph(character).width);
                used > width && at > 0
            });
            let Some((end, character)) = overflow else {
                return Some(text);
            };
            let space = if character == ' ' {
                Some(end)
            } else {
                text[..end].rfind(' ')
            };
            let (end, next) = space
                .filter(|&at| at > 0)
                .map_or((end, end), |at| (at, at + 1));
            rest = Some(&text[next..]).filter(|rest| !rest.is_empty());
            Some(&text[..end])
        })
    }

    /// The width of the widest line of `text`, and the height of all its lines.
    pub fn measure(&self, text: &str) -> (Px, Px) {
        text.split('\n').fold((0, 0), |(widest, total), line| {
            let glyphs = line.chars().map(|character| self.glyph(character));
            let (width, height) = glyphs.fold((0, self.height()), |(width, height), glyph| {
                (
                    width + Px::from(glyph.width),
                    height.max(glyph.height.into()),
                )
            });
            (widest.max(width), total + height)
        })
    }
}

fn unpack(font: &MonoFont, character: char) -> Glyph {
    let size = font.character_size;
    let across = font.image.size().width / size.width;
    let index = font.glyph_mapping.index(character) as u32;
    let corner = Point::new(
        (index % across * size.width) as i32,
        (index / across * size.height) as i32,
    );
    Glyph::from_fn(size.width as u8, size.height as u8, |x, y| {
        let pixel = font.image.pixel(corner + Point::new(x.into(), y.into()));
        pixel.is_some_and(|pixel| pixel.is_on())
    })
}
