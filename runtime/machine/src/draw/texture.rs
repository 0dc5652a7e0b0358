//! Pictures that are stretched, turned or mapped onto a triangle. Each pixel
//! takes the colour that lies under its centre.

use std::ops::Range;

use super::tiles::{CLEAR, Tiles};
use super::{Flip, Screen, triangle};
use crate::geometry::nearest;
use crate::{Canvas, Color, Point, Px, Rect, Sheet, floor};

impl Screen {
    /// Stretches `source`, a part of the sheet, over `area`.
    pub fn stretch_sprite(&mut self, source: Rect, area: Rect, flip: Flip) {
        let area = self.place_rect(area);
        stretch(
            &mut self.canvas,
            self.clip,
            &self.tiles,
            self.tiles.sheet().canvas(),
            source,
            area,
            flip,
        );
    }

    /// Stretches all of `picture` over `area`, with colours treated as a sprite's are.
    pub fn stretch_picture(&mut self, picture: &Canvas, area: Rect) {
        let area = self.place_rect(area);
        stretch(
            &mut self.canvas,
            self.clip,
            &self.tiles,
            picture,
            picture.bounds(),
            area,
            Flip::NONE,
        );
    }

    /// Draws `source`, a part of the sheet, around `center`, turned clockwise by
    /// `angle` radians and enlarged by `scale`.
    pub fn turn_sprite(&mut self, source: Rect, center: impl Into<Point>, angle: f64, scale: f64) {
        let center = self.place(center.into());
        let (half_width, half_height) = (source.width() as f64 / 2.0, source.height() as f64 / 2.0);
        // From libm, which gives the same bits on every platform.
        let (sin, cos) = libm::sincos(angle);
        let reach = |a: f64, b: f64| floor((a * cos.abs() + b * sin.abs()) * scale + 1.0);
        let (Some(across), Some(down)) = (
            reach(half_width, half_height),
            reach(half_height, half_width),
        ) else {
            return;
        };
        if scale <= 0.0 || source.is_empty() {
            return;
        }
        let seen = Rect::new(center.x - across, center.y - down, 2 * across, 2 * down)
            .intersect(self.clip);
        let (cos, sin) = (cos / scale, sin / scale);
        let middle = [
            source.left as f64 + half_width,
            source.top as f64 + half_height,
        ];
        let mapping = Mapping {
            anchor: center,
            start: [middle[0] + (cos + sin) / 2.0, middle[1] + (cos - sin) / 2.0],
            per_x: [cos, -sin],
            per_y: [sin, cos],
        };
        let source = source.intersect(self.sheet().canvas().bounds());
        for y in seen.top..seen.bottom {
            self.map_span(&mapping, seen.left..seen.right, y, |texel| {
                source.contains(texel).then_some(texel)
            });
        }
    }

    /// Fills a triangle from the sheet. `texels` are the sheet pixels that the
    /// corners show; the sheet repeats in every direction.
    pub fn texture_triangle(&mut self, corners: [Point; 3], texels: [[f64; 2]; 3]) {
        let corners = corners.map(|corner| self.place(corner));
        let [a, b, c] = corners;
        let [(x1, y1), (x2, y2)] = [b, c].map(|p| ((p.x - a.x) as f64, (p.y - a.y) as f64));
        let area = x1 * y2 - x2 * y1;
        if area == 0.0 {
            return;
        }
        let change = |axis: usize| {
            (
                texels[1][axis] - texels[0][axis],
                texels[2][axis] - texels[0][axis],
            )
        };
        let changes = [change(0), change(1)];
        let mapping = Mapping {
            anchor: a,
            start: texels[0].map(|texel| texel + 0.5),
            per_x: changes.map(|(to_b, to_c)| (to_b * y2 - to_c * y1) / area),
            per_y: changes.map(|(to_b, to_c)| (to_c * x1 - to_b * x2) / area),
        };
        let wrap = |texel: Point| {
            Some(Point::new(
                texel.x & (Sheet::SIZE - 1),
                texel.y & (Sheet::SIZE - 1),
            ))
        };
        triangle::each_span(corners, self.clip, |left, right, y| {
            self.map_span(&mapping, left..right, y, wrap)
        });
    }

    /// `admit` gives the sheet pixel to use for a texel, if any.
    #[inline(always)]
    fn map_span(
        &mut self,
        mapping: &Mapping,
        xs: Range<Px>,
        y: Px,
        admit: impl Fn(Point) -> Option<Point>,
    ) {
        if xs.is_empty() {
            return;
        }
        let down = (y - mapping.anchor.y) as f64;
        // Rounding down, as rounding to nearest from just under a half less.
        let [u, v] = [0, 1].map(|i| mapping.start[i] + mapping.per_y[i] * down - (0.5 - 1e-9));
        let sheet = self.tiles.sheet().canvas().pixels();
        let row = self.canvas.offset(xs.start, y)..self.canvas.offset(xs.end, y);
        let mut across = (xs.start - mapping.anchor.x) as f64;
        for pixel in &mut self.canvas.bytes[row] {
            let texel = Point::new(
                nearest(u + mapping.per_x[0] * across),
                nearest(v + mapping.per_x[1] * across),
            );
            if let Some(texel) = admit(texel) {
                paint(
                    pixel,
                    &self.tiles,
                    sheet[(texel.y * Sheet::SIZE + texel.x) as usize],
                );
            }
            across += 1.0;
        }
    }
}

/// Where on the sheet the centre of each canvas pixel falls.
struct Mapping {
    anchor: Point,
    /// For the pixel at `anchor`.
    start: [f64; 2],
    per_x: [f64; 2],
    per_y: [f64; 2],
}

#[inline(always)]
fn paint(pixel: &mut u8, tiles: &Tiles, color: u8) {
    let ink = tiles.sprite_ink(Color::new(color));
    *pixel = std::hint::select_unpredictable(ink & CLEAR == 0, ink, *pixel);
}

fn stretch(
    canvas: &mut Canvas,
    clip: Rect,
    tiles: &Tiles,
    picture: &Canvas,
    source: Rect,
    area: Rect,
    flip: Flip,
) {
    /// Columns are worked out this many at a time, and used for every row.
    const BAND: usize = 64;
    let seen = area.intersect(clip);
    if seen.is_empty() || source.is_empty() {
        return;
    }
    // A negative result becomes a huge index, which is outside the picture too.
    let sample = |at: Px, length: Px, flipped: bool, start: Px, source_length: Px| {
        let at = if flipped { length - 1 - at } else { at };
        let offset = if source_length == length {
            at
        } else {
            ((at as f64 + 0.5) * source_length as f64 / length as f64) as Px
        };
        usize::try_from(start + offset).unwrap_or(usize::MAX)
    };
    let mut columns = [0; BAND];
    for left in (seen.left..seen.right).step_by(BAND) {
        let columns = &mut columns[..BAND.min((seen.right - left) as usize)];
        for (column, x) in columns.iter_mut().zip(left..) {
            *column = sample(
                x - area.left,
                area.width(),
                flip.x,
                source.left,
                source.width(),
            );
        }
        for y in seen.top..seen.bottom {
            let row = sample(
                y - area.top,
                area.height(),
                flip.y,
                source.top,
                source.height(),
            );
            if row >= picture.height() {
                continue;
            }
            let row = &picture.pixels()[row * picture.width()..][..picture.width()];
            let start = canvas.offset(left, y);
            for (pixel, &column) in canvas.bytes[start..].iter_mut().zip(&*columns) {
                if let Some(&color) = row.get(column) {
                    paint(pixel, tiles, color);
                }
            }
        }
    }
}
