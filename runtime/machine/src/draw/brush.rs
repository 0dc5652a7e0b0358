//! Writes the dots and spans of shapes, solid or through a fill pattern.

use super::Screen;
use super::pattern::{CHUNK, Chunk, Pattern};
use crate::{Canvas, Color, Px};

/// `PREFIXES[n]` covers the first `n` pixels of a chunk.
const PREFIXES: [Chunk; CHUNK + 1] = {
    let mut masks = [[0xff; CHUNK]; CHUNK + 1];
    let mut n = 0;
    while n < CHUNK {
        masks[n] = ((1u128 << (8 * n)) - 1).to_le_bytes();
        n += 1;
    }
    masks
};

/// Callers clip: a brush takes only pixels that are on the canvas.
pub(super) struct Brush<'a> {
    pub canvas: &'a mut Canvas,
    pub ink: u8,
    pattern: Option<&'a Pattern>,
    /// The pattern's second colour, after swaps.
    second: Option<u8>,
}

impl Screen {
    #[inline(always)]
    pub(super) fn brush(&mut self, color: Color) -> Brush<'_> {
        let pattern = self.pattern.as_ref();
        Brush {
            canvas: &mut self.canvas,
            ink: self.tiles.ink(color),
            pattern,
            second: pattern.and_then(|p| p.second).map(|c| self.tiles.ink(c)),
        }
    }
}

impl Brush<'_> {
    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.pattern.is_none()
    }

    #[inline(always)]
    pub fn dot(&mut self, x: Px, y: Px) {
        let offset = self.canvas.offset(x, y);
        let pixel = &mut self.canvas.bytes[offset];
        *pixel = match self.pattern {
            Some(pattern) if pattern.at(x, y)[0] != 0 => self.second.unwrap_or(*pixel),
            _ => self.ink,
        };
    }

    /// Fills `left..right` of row `y`; nothing if that is empty.
    #[inline(always)]
    pub fn span(&mut self, left: Px, right: Px, y: Px) {
        if left >= right {
            return;
        }
        let start = self.canvas.offset(left, y);
        let length = (right - left) as usize;
        // With a chunk to spare, so that the last write needs no special case.
        let row = &mut self.canvas.bytes[start..start + length + CHUNK];
        let ink = [self.ink; CHUNK];
        match self.pattern {
            None if length <= CHUNK => blend(row, 0, ink, PREFIXES[length]),
            None if length <= 2 * CHUNK => {
                row[..CHUNK].copy_from_slice(&ink);
                row[length - CHUNK..length].copy_from_slice(&ink);
            }
            None => row[..length].fill(self.ink),
            Some(pattern) => patterned(row, pattern.at(left, y), self.ink, self.second),
        }
    }
}

/// Fills `row`, but for its spare chunk. `set` is the pattern from its first pixel on.
#[inline(always)]
fn patterned(row: &mut [u8], set: Chunk, ink: u8, second: Option<u8>) {
    let (all, none) = (PREFIXES[CHUNK], PREFIXES[0]);
    let (ink, drawn) = match second {
        Some(second) => (select(set, [second; CHUNK], [ink; CHUNK]), all),
        None => ([ink; CHUNK], select(set, none, all)),
    };
    let (length, mut at) = (row.len() - CHUNK, 0);
    while at < length {
        blend(
            row,
            at,
            ink,
            select(PREFIXES[(length - at).min(CHUNK)], drawn, none),
        );
        at += CHUNK;
    }
}

#[inline(always)]
fn select(mask: Chunk, set: Chunk, mut clear: Chunk) -> Chunk {
    for i in 0..CHUNK {
        clear[i] = (set[i] & mask[i]) | (clear[i] & !mask[i]);
    }
    clear
}

#[inline(always)]
fn blend(row: &mut [u8], at: usize, ink: Chunk, mask: Chunk) {
    if let Some(pixels) = row[at..].first_chunk_mut() {
        *pixels = select(mask, ink, *pixels);
    }
}
