//! The rasteriser. Every call moves by the camera, clips once, and then writes
//! spans or words, so its cost is bounded by the screen whatever it is given.

mod brush;
mod flood;
mod line;
mod oval;
mod pattern;
mod sprite;
mod text;
mod texture;
mod tiles;
mod triangle;

pub use pattern::Pattern;
pub use sprite::Flip;

use crate::{Canvas, Color, Point, Rect, Sheet};
use tiles::Tiles;

/// A canvas, a sprite sheet, and the state that drawing calls share.
#[derive(Clone, Debug)]
pub struct Screen {
    canvas: Canvas,
    tiles: Tiles,
    camera: Point,
    /// Always inside the canvas.
    clip: Rect,
    pattern: Option<Pattern>,
}

impl Screen {
    pub fn new(width: usize, height: usize) -> Self {
        let canvas = Canvas::new(width, height);
        Self {
            clip: canvas.bounds(),
            canvas,
            tiles: Tiles::default(),
            camera: Point::default(),
            pattern: None,
        }
    }

    #[inline]
    pub fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    /// See [`Canvas::load`]. The drawing state plays no part.
    pub fn load(&mut self, colors: &[u8]) {
        self.canvas.load(colors);
    }

    #[inline]
    pub fn sheet(&self) -> &Sheet {
        self.tiles.sheet()
    }

    pub fn sheet_mut(&mut self) -> &mut Sheet {
        self.tiles.sheet_mut()
    }

    pub fn camera(&self) -> Point {
        self.camera
    }

    /// Later drawing is moved up and left by `camera`.
    pub fn set_camera(&mut self, camera: impl Into<Point>) {
        self.camera = camera.into();
    }

    pub fn clip(&self) -> Rect {
        self.clip
    }

    /// Later drawing stays inside `area`, which the camera does not move.
    pub fn set_clip(&mut self, area: Rect) {
        let area = area.intersect(self.canvas.bounds());
        self.clip = if area.is_empty() {
            Rect::default()
        } else {
            area
        };
    }

    /// Later drawing uses `to` wherever it is asked for `from`.
    pub fn swap_color(&mut self, from: Color, to: Color) {
        self.tiles.swap_color(from, to);
    }

    /// Whether sprites leave `color` undrawn.
    pub fn set_transparent(&mut self, color: Color, transparent: bool) {
        self.tiles.set_transparent(color, transparent);
    }

    /// Undoes every [`Self::swap_color`].
    pub fn reset_swaps(&mut self) {
        Color::all().for_each(|color| self.swap_color(color, color));
    }

    /// Makes colour 0, and no other, transparent.
    pub fn reset_transparency(&mut self) {
        Color::all().for_each(|color| self.set_transparent(color, color == Color::BLACK));
    }

    /// The pattern for later shapes.
    pub fn set_pattern(&mut self, pattern: Option<Pattern>) {
        self.pattern = pattern;
    }

    /// Fills the whole canvas. The drawing state plays no part.
    pub fn clear(&mut self, color: Color) {
        self.canvas.fill(color);
    }

    /// Moves the whole picture up, and fills the rows that come in.
    pub fn scroll_up(&mut self, rows: usize, color: Color) {
        let height = self.canvas.bounds().height();
        let rows = rows.min(self.canvas.height()) as i64;
        let [first, kept, fresh, end] =
            [0, rows, height - rows, height].map(|y| self.canvas.offset(0, y));
        self.canvas.bytes.copy_within(kept..end, first);
        self.canvas.bytes[fresh..end].fill(color.index());
    }

    /// The colour under a point; 0 off the canvas.
    #[inline]
    pub fn pixel(&self, at: impl Into<Point>) -> Color {
        let at = self.place(at.into());
        self.canvas.get(at.x, at.y).unwrap_or_default()
    }

    #[inline(always)]
    pub fn plot(&mut self, at: impl Into<Point>, color: Color) {
        let at = self.place(at.into());
        if self.clip.contains(at) {
            self.brush(color).dot(at.x, at.y);
        }
    }

    #[inline]
    pub fn fill_rect(&mut self, area: Rect, color: Color) {
        let area = self.place_rect(area).intersect(self.clip);
        if !area.is_empty() {
            let mut brush = self.brush(color);
            for y in area.top..area.bottom {
                brush.span(area.left, area.right, y);
            }
        }
    }

    /// Shows what is now in `area` in a view's second palette. Whatever is drawn over it later is
    /// in the first again.
    pub fn use_second_palette(&mut self, area: Rect) {
        let area = self.place_rect(area).intersect(self.clip);
        if area.is_empty() {
            return;
        }
        for y in area.top..area.bottom {
            let row = self.canvas.offset(area.left, y)..self.canvas.offset(area.right, y);
            for pixel in &mut self.canvas.bytes[row] {
                *pixel |= Color::COUNT as u8;
            }
        }
    }

    pub fn outline_rect(&mut self, area: Rect, color: Color) {
        if area.is_empty() {
            return;
        }
        for side in [
            Rect {
                bottom: area.top + 1,
                ..area
            },
            Rect {
                top: area.bottom - 1,
                ..area
            },
            Rect {
                right: area.left + 1,
                ..area
            },
            Rect {
                left: area.right - 1,
                ..area
            },
        ] {
            self.fill_rect(side, color);
        }
    }

    /// Where a point lands on the canvas.
    #[inline(always)]
    fn place(&self, point: Point) -> Point {
        Point::new(point.x - self.camera.x, point.y - self.camera.y)
    }

    #[inline(always)]
    fn place_rect(&self, area: Rect) -> Rect {
        area.shifted(-self.camera.x, -self.camera.y)
    }
}
