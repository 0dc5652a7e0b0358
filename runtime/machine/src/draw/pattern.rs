//! Fill patterns, laid out so that a brush reads many pixels at once.

use crate::{Color, Px};

/// Pixels written at once: one vector register.
pub(super) const CHUNK: usize = 16;
pub(super) type Chunk = [u8; CHUNK];

/// A 4x4 fill pattern, fixed to the canvas so that neighbouring shapes line up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Each row repeated, with a full byte where its bit is set: a chunk from any of four starts.
    rows: [[u8; CHUNK + 3]; 4],
    pub(super) second: Option<Color>,
}

impl Pattern {
    /// The highest of `bits` is the top left pixel. Set bits are drawn in
    /// `second`, or left alone if there is none.
    pub fn new(bits: u16, second: Option<Color>) -> Self {
        let pixel = |x: u16, y: u16| 0xff * (bits >> (15 - 4 * y - x) & 1) as u8;
        let row = |y| std::array::from_fn(|x| pixel(x as u16 % 4, y));
        Self {
            rows: [0, 1, 2, 3].map(row),
            second,
        }
    }

    /// The pixels from `x`, `y` rightwards.
    #[inline(always)]
    pub(super) fn at(&self, x: Px, y: Px) -> Chunk {
        let row = &self.rows[(y & 3) as usize][(x & 3) as usize..];
        row.first_chunk().copied().unwrap_or_default()
    }
}
