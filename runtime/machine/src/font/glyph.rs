//! One character's picture.

/// A picture up to 8 pixels wide and 16 tall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// A byte a row, the top one lowest; the leftmost pixel is a byte's low bit.
    pub rows: u128,
    pub width: u8,
    pub height: u8,
}

impl Glyph {
    pub(crate) const EMPTY: Self = Self {
        rows: 0,
        width: 0,
        height: 0,
    };

    pub(super) fn from_fn(width: u8, height: u8, is_set: impl Fn(u8, u8) -> bool) -> Self {
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let rows = pixels
            .filter(|&(x, y)| is_set(x, y))
            .map(|(x, y)| 1u128 << (8 * y + x))
            .sum();
        Self {
            rows,
            width,
            height,
        }
    }

    /// The two side by side; together they must fit in 8 columns.
    #[inline(always)]
    pub(crate) fn followed_by(self, next: Self) -> Self {
        // No bit leaves its byte, so the two halves shift on their own.
        let half = |rows: u128| u128::from((rows as u64) << self.width);
        Self {
            rows: self.rows | half(next.rows) | half(next.rows >> 64) << 64,
            width: self.width + next.width,
            height: self.height.max(next.height),
        }
    }
}
