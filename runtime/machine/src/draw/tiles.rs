//! The sheet as it is drawn: each sprite with its colours swapped and its
//! transparency turned into masks, kept until the sheet or the colours change.

use crate::{Canvas, Color, Px, Rect, Sheet};

/// In a table of inks, the bit that marks a transparent colour.
pub(super) const CLEAR: u8 = 0x80;

/// Eight rows of eight pixels, a word each, the leftmost in the low byte.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tile {
    /// Zero where nothing is drawn.
    pub ink: [u64; 8],
    /// A full byte where the canvas shows through.
    pub keep: [u64; 8],
}

#[derive(Clone, Debug)]
pub(super) struct Tiles {
    sheet: Sheet,
    inks: [u8; Color::COUNT],
    /// Goes up with every change; a tile made at another revision is stale.
    revision: u64,
    made: Box<[(u64, Tile); 256]>,
}

impl Default for Tiles {
    fn default() -> Self {
        Self {
            sheet: Sheet::default(),
            inks: std::array::from_fn(|color| if color == 0 { CLEAR } else { color as u8 }),
            revision: 1,
            made: Box::new([(0, Tile::default()); 256]),
        }
    }
}

impl Tiles {
    #[inline]
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn sheet_mut(&mut self) -> &mut Sheet {
        self.revision += 1;
        &mut self.sheet
    }

    /// What `color` is drawn as.
    #[inline(always)]
    pub fn ink(&self, color: Color) -> u8 {
        self.sprite_ink(color) & !CLEAR
    }

    /// What `color` is drawn as in a sprite, with [`CLEAR`] if it is not.
    #[inline(always)]
    pub fn sprite_ink(&self, color: Color) -> u8 {
        self.inks[usize::from(color.index())]
    }

    #[inline]
    pub fn swap_color(&mut self, from: Color, to: Color) {
        self.set_ink(from, self.sprite_ink(from) & CLEAR | to.index());
    }

    #[inline]
    pub fn set_transparent(&mut self, color: Color, transparent: bool) {
        self.set_ink(color, self.ink(color) | if transparent { CLEAR } else { 0 });
    }

    #[inline]
    fn set_ink(&mut self, color: Color, ink: u8) {
        let old = std::mem::replace(&mut self.inks[usize::from(color.index())], ink);
        self.revision += u64::from(old != ink);
    }

    #[inline(always)]
    pub fn tile(&mut self, sprite: u8) -> &Tile {
        if self.made[usize::from(sprite)].0 != self.revision {
            self.make(sprite);
        }
        &self.made[usize::from(sprite)].1
    }

    #[inline(never)]
    fn make(&mut self, sprite: u8) {
        const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);
        let (corner, canvas) = (Sheet::corner(sprite), self.sheet.canvas());
        let mut tile = Tile::default();
        for row in 0..8 {
            let start = canvas.offset(corner.x, corner.y + row as Px);
            let pixels = &canvas.bytes[start..start + 8];
            let inks = pixels
                .iter()
                .rev()
                .map(|&pixel| self.sprite_ink(Color::new(pixel)));
            let word = inks.fold(0, |word, ink| word << 8 | u64::from(ink));
            tile.keep[row] = (word >> 7 & LOW_BITS) * 0xff;
            tile.ink[row] = word & !tile.keep[row];
        }
        self.made[usize::from(sprite)] = (self.revision, tile);
    }
}

impl Tile {
    /// Draws the part of the tile at `x`, `y` that is inside `clip`.
    #[inline(always)]
    pub fn draw(&self, canvas: &mut Canvas, x: Px, y: Px, clip: Rect) {
        let width = canvas.width();
        if x >= clip.left && x + 8 <= clip.right && y >= clip.top && y + 8 <= clip.bottom {
            let start = canvas.offset(x, y);
            let bytes = &mut canvas.bytes[start..];
            for row in 0..8 {
                write_word(bytes, row * width, self.ink[row], self.keep[row]);
            }
            return;
        }
        let seen = Rect::new(x, y, 8, 8).intersect(clip);
        if seen.is_empty() {
            return;
        }
        let columns = column_mask(seen.left - x, seen.right - x);
        let mut offset = canvas.offset(x, seen.top);
        for row in seen.top - y..seen.bottom - y {
            let (ink, keep) = (self.ink[row as usize & 7], self.keep[row as usize & 7]);
            write_word(&mut canvas.bytes, offset, ink & columns, keep | !columns);
            offset += width;
        }
    }
}

/// Full bytes for the columns `from..to` of a word; there must be at least one.
#[inline(always)]
pub(super) fn column_mask(from: Px, to: Px) -> u64 {
    (u64::MAX << (8 * from)) & (u64::MAX >> (8 * (8 - to)))
}

#[inline(always)]
pub(super) fn write_word(bytes: &mut [u8], offset: usize, ink: u64, keep: u64) {
    if let Some(pixels) = bytes.get_mut(offset..).and_then(<[u8]>::first_chunk_mut) {
        *pixels = (u64::from_le_bytes(*pixels) & keep | ink).to_le_bytes();
    }
}
