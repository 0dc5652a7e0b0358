//! Lines: one pixel for each step along the longer axis, at the nearest place
//! across it. Halves round right or down, so direction makes no difference.

use std::ops::Range;

use super::Screen;
use crate::geometry::nearest;
use crate::{Color, Point, Px};

/// Bits of fraction in the position across the line.
const FRACTION: u32 = 32;

impl Screen {
    /// Both ends are included.
    #[inline]
    pub fn line(&mut self, a: impl Into<Point>, b: impl Into<Point>, color: Color) {
        let (a, b) = (self.place(a.into()), self.place(b.into()));
        let (xs, ys) = (
            self.clip.left..self.clip.right,
            self.clip.top..self.clip.bottom,
        );
        let steep = (b.y - a.y).abs() > (b.x - a.x).abs();
        let walk = if steep {
            Walk::new((a.y, a.x), (b.y, b.x), ys, xs)
        } else {
            Walk::new((a.x, a.y), (b.x, b.y), xs, ys)
        };
        let Some(walk) = walk else { return };
        let mut brush = self.brush(color);
        if brush.is_solid() {
            let (origin, width) = (brush.canvas.offset(0, 0), brush.canvas.width() as Px);
            let (bytes, ink) = (&mut brush.canvas.bytes[origin..], brush.ink);
            if steep {
                walk.each(|y, x| bytes[(y * width + x) as usize] = ink);
            } else {
                walk.each(|x, y| bytes[(y * width + x) as usize] = ink);
            }
        } else if steep {
            walk.each(|y, x| brush.dot(x, y));
        } else {
            walk.each(|x, y| brush.dot(x, y));
        }
    }
}

/// The part of a line that is within the clip along its longer axis.
struct Walk {
    along: Range<Px>,
    across: Range<Px>,
    position: i64,
    slope: i64,
}

impl Walk {
    /// The ends are `(along, across)`; the ranges are the clip's.
    #[inline(always)]
    fn new(a: (Px, Px), b: (Px, Px), along: Range<Px>, across: Range<Px>) -> Option<Self> {
        let (a, b) = if a.0 <= b.0 { (a, b) } else { (b, a) };
        let along = a.0.max(along.start)..(b.0 + 1).min(along.end);
        let per_step = 1.0 / (b.0 - a.0).max(1) as f64;
        let slope = (b.1 - a.1) as f64 * per_step;
        // Measured from the nearer end, which loses the fewest digits.
        let end = if along.start - a.0 <= b.0 - along.start {
            a
        } else {
            b
        };
        // True positions are multiples of half of `per_step`, so a quarter of it
        // outweighs every rounding error without changing a pixel.
        let first = end.1 as f64 + (along.start - end.0) as f64 * slope + 0.5 + per_step / 4.0;
        let one = (1u64 << FRACTION) as f64;
        (first.abs() < f64::from(1 << 18)).then(|| Self {
            along,
            across,
            position: nearest(first * one),
            slope: nearest(slope * one),
        })
    }

    #[inline(always)]
    fn each(self, mut visit: impl FnMut(Px, Px)) {
        let Self {
            mut along,
            across,
            mut position,
            slope,
        } = self;
        // A line crosses the clip once, so what is outside it is at the two ends.
        let is_outside = |position: i64| !across.contains(&(position >> FRACTION));
        while !along.is_empty() && is_outside(position) {
            (along.start, position) = (along.start + 1, position + slope);
        }
        while !along.is_empty() && is_outside(position + (along.end - 1 - along.start) * slope) {
            along.end -= 1;
        }
        for along in along {
            visit(along, position >> FRACTION);
            position += slope;
        }
    }
}
