//! Ovals and circles. Each row's width comes from a formula, not from the row
//! before, so only the rows in view cost anything.
//!
//! Distances from the centre are doubled, since it may lie between two pixels.

use super::Screen;
use super::brush::Brush;
use crate::{Color, Px, Rect};

impl Screen {
    /// Fills the oval that touches all four sides of `area`.
    #[inline]
    pub fn fill_oval(&mut self, area: Rect, color: Color) {
        self.oval::<true>(area, color);
    }

    /// The pixels of [`Self::fill_oval`] that have a side on its edge.
    pub fn outline_oval(&mut self, area: Rect, color: Color) {
        self.oval::<false>(area, color);
    }

    #[inline(always)]
    fn oval<const FILLED: bool>(&mut self, area: Rect, color: Color) {
        let area = self.place_rect(area);
        let seen = area.intersect(self.clip);
        if seen.is_empty() {
            return;
        }
        let oval = Oval::new(area);
        // Rows are counted inwards from the top and the bottom, and drawn in pairs.
        let depth = |y: Px| (y - area.top).min(area.bottom - 1 - y);
        let middle = (area.top + area.height() / 2).clamp(seen.top, seen.bottom - 1);
        let mut brush = self.brush(color);
        for row in depth(seen.top).min(depth(seen.bottom - 1))..depth(middle) + 1 {
            let indent = oval.indent(row);
            let (left, right) = (area.left + indent, area.right - indent);
            let rim = (!FILLED && row > 0).then(|| (oval.indent(row - 1) - indent).max(1));
            let rows = [area.top + row, area.bottom - 1 - row];
            match rim {
                None => pair(&mut brush, left, right, rows, seen),
                Some(rim) => {
                    pair(&mut brush, left, left + rim, rows, seen);
                    pair(&mut brush, right - rim, right, rows, seen);
                }
            }
        }
    }
}

/// The same span in an upper and a lower row, as far as it is in `seen`.
#[inline(always)]
fn pair(brush: &mut Brush<'_>, left: Px, right: Px, [upper, lower]: [Px; 2], seen: Rect) {
    let (left, right) = (left.max(seen.left), right.min(seen.right));
    if (seen.top..seen.bottom).contains(&upper) {
        brush.span(left, right, upper);
    }
    if (seen.top..seen.bottom).contains(&lower) {
        brush.span(left, right, lower);
    }
}

struct Oval {
    width: Px,
    height: Px,
    /// The squares of the two axes.
    wide: f64,
    tall: f64,
}

impl Oval {
    #[inline(always)]
    fn new(area: Rect) -> Self {
        // A shade under the full size, so that the smallest circles are not squares.
        let square = |size: Px| {
            let size = size as f64;
            (size * size - 5.0).max((size - 1.0) * (size - 1.0))
        };
        let (width, height) = (area.width(), area.height());
        Self {
            width,
            height,
            wide: square(width),
            tall: square(height),
        }
    }

    /// How many pixels are left out at each end of a row.
    #[inline(always)]
    fn indent(&self, row: Px) -> Px {
        let rise = self.height - 1 - 2 * row;
        if rise <= 1 {
            return 0;
        }
        let mut room = self.tall - rise as f64 * rise as f64;
        if self.width != self.height {
            room = room * self.wide / self.tall;
        }
        let reach = (room.sqrt() as Px).min(self.width - 1);
        ((self.width - reach) >> 1).min((self.width - 1) >> 1)
    }
}
