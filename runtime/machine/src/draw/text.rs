//! Text. Narrow glyphs are packed side by side, and written a word at a time.

use super::Screen;
use super::tiles::{column_mask, write_word};
use crate::font::Glyph;
use crate::{Color, Font, Point, Px, Rect};

/// Each byte's bits spread over a word, a full byte for each one that is set.
const SPREAD: [u64; 256] = {
    let mut words = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        words[bits] = words[bits >> 1] << 8 | (0xff * (bits as u64 & 1));
        bits += 1;
    }
    words
};

impl Screen {
    /// Writes `text` with its top left corner at `at`. A newline starts another
    /// line below.
    pub fn text(&mut self, font: &Font, text: &str, at: impl Into<Point>, color: Color) {
        let at = self.place(at.into());
        let ink = u64::from_le_bytes([self.tiles.ink(color); 8]);
        let (mut x, mut y) = (at.x, at.y);
        let mut line_height = font.height();
        let mut word = Glyph::EMPTY;
        let mut characters = text.chars();
        while let Some(character) = characters.next() {
            if character == '\n' || x >= self.clip.right {
                self.word(word, x, y, ink);
                if character != '\n' {
                    // Out of sight, but a tall glyph still moves the next line down.
                    let Some((unseen, rest)) = characters.as_str().split_once('\n') else {
                        return;
                    };
                    line_height = line_height
                        .max(font.glyph(character).height.into())
                        .max(font.measure(unseen).1);
                    characters = rest.chars();
                }
                (x, y, line_height, word) = (at.x, y + line_height, font.height(), Glyph::EMPTY);
                if y >= self.clip.bottom {
                    return;
                }
                continue;
            }
            let glyph = font.glyph(character);
            line_height = line_height.max(glyph.height.into());
            if word.width + glyph.width > 8 {
                self.word(word, x, y, ink);
                x += Px::from(word.width);
                word = glyph;
            } else {
                word = word.followed_by(glyph);
            }
        }
        self.word(word, x, y, ink);
    }

    #[inline(always)]
    fn word(&mut self, word: Glyph, x: Px, y: Px, ink: u64) {
        let seen = Rect::new(x, y, 8, word.height.into()).intersect(self.clip);
        if seen.is_empty() {
            return;
        }
        let columns = column_mask(seen.left - x, seen.right - x);
        let (mut offset, width) = (self.canvas.offset(x, seen.top), self.canvas.width());
        let rows = word.rows.to_le_bytes();
        for &bits in &rows[(seen.top - y) as usize..(seen.bottom - y) as usize] {
            let mask = SPREAD[usize::from(bits)] & columns;
            write_word(&mut self.canvas.bytes, offset, ink & mask, !mask);
            offset += width;
        }
    }
}
