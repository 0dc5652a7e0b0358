//! Triangles. A filled one covers its outline exactly: each row runs from the
//! leftmost to the rightmost pixel that its three lines would draw there.

use super::Screen;
use crate::geometry::nearest;
use crate::{Color, Point, Px, Rect};

impl Screen {
    pub fn outline_triangle(&mut self, [a, b, c]: [Point; 3], color: Color) {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            self.line(from, to, color);
        }
    }

    #[inline]
    pub fn fill_triangle(&mut self, corners: [Point; 3], color: Color) {
        let (corners, clip) = (corners.map(|corner| self.place(corner)), self.clip);
        let mut brush = self.brush(color);
        each_span(corners, clip, |left, right, y| brush.span(left, right, y));
    }
}

/// Calls `span(left, right, y)` for the rows of a triangle within `clip`. A span
/// may be empty, and the middle corner's row comes twice.
#[inline(always)]
pub(super) fn each_span([a, b, c]: [Point; 3], clip: Rect, mut span: impl FnMut(Px, Px, Px)) {
    let ordered = |a: Point, b: Point| if a.y <= b.y { (a, b) } else { (b, a) };
    let (a, b) = ordered(a, b);
    let (b, bottom) = ordered(b, c);
    let (top, middle) = ordered(a, b);
    let long = Edge::new(top, bottom);
    // Before rounding, which works only on modest numbers.
    let (least, most) = (clip.left as f64 - 1.0, clip.right as f64);
    let confine = |x: f64| nearest(lesser(greater(x, least), most));
    for (from, to) in [(top, middle), (middle, bottom)] {
        let short = Edge::new(from, to);
        let rows = from.y.max(clip.top)..(to.y + 1).min(clip.bottom);
        let mut row = rows.start as f64;
        for y in rows {
            let (one, other) = (long.run(row), short.run(row));
            let left = confine(lesser(one.0, other.0));
            let right = confine(greater(one.1, other.1)) + 1;
            span(left.max(clip.left), right.min(clip.right), y);
            row += 1.0;
        }
    }
}

struct Edge {
    /// A point of the edge.
    x: f64,
    y: f64,
    slope: f64,
    /// How far a row's run of pixels reaches to each side.
    before: f64,
    after: f64,
    left: f64,
    right: f64,
}

impl Edge {
    #[inline(always)]
    fn new(top: Point, bottom: Point) -> Self {
        let (dx, dy) = (bottom.x - top.x, bottom.y - top.y);
        let per_row = 1.0 / dy.max(1) as f64;
        let slope = dx as f64 * per_row;
        let reach = if dy == 0 {
            f64::INFINITY
        } else {
            (greater(slope.abs(), 1.0) - 1.0) / 2.0
        };
        // Breaks ties as a line does; too small to move anything else.
        let nudge = per_row * if dx > dy { -0.125 } else { 0.125 };
        // The end nearer the canvas loses the fewest digits.
        let end = if top.y.abs() <= bottom.y.abs() {
            top
        } else {
            bottom
        };
        Self {
            x: end.x as f64,
            y: end.y as f64,
            slope,
            before: nudge - reach,
            after: nudge + reach,
            left: top.x.min(bottom.x) as f64,
            right: top.x.max(bottom.x) as f64,
        }
    }

    /// The first and last pixel in a row, before rounding.
    #[inline(always)]
    fn run(&self, y: f64) -> (f64, f64) {
        let x = self.x + (y - self.y) * self.slope;
        (
            greater(x + self.before, self.left),
            lesser(x + self.after, self.right),
        )
    }
}

// One instruction each; `f64::min` and `max` spend several more on NaN.
#[inline(always)]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
