//! Sprites and maps at their own size, drawn a tile at a time.

use super::Screen;
use super::tiles::Tile;
use crate::{Map, Point, Px, Rect, Sheet};

const SIZE: Px = Sheet::SPRITE;

/// Which ways a picture is mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    pub x: bool,
    pub y: bool,
}

impl Flip {
    pub const NONE: Self = Self { x: false, y: false };

    #[inline(always)]
    fn apply(self, tile: &Tile) -> Tile {
        let mirror = |mut rows: [u64; 8]| {
            if self.y {
                rows.reverse();
            }
            if self.x {
                rows.map(u64::swap_bytes)
            } else {
                rows
            }
        };
        Tile {
            ink: mirror(tile.ink),
            keep: mirror(tile.keep),
        }
    }
}

impl Screen {
    /// Fills `area` from the sheet, starting at the corner of `sprite`. Beyond
    /// the sheet's edges there is nothing to draw.
    #[inline(always)]
    pub fn sprite(&mut self, sprite: u8, area: Rect, flip: Flip) {
        let area = self.place_rect(area);
        if area.width() == SIZE && area.height() == SIZE && flip == Flip::NONE {
            self.tiles
                .tile(sprite)
                .draw(&mut self.canvas, area.left, area.top, self.clip);
        } else {
            self.block(sprite, area, flip);
        }
    }

    fn block(&mut self, first: u8, area: Rect, flip: Flip) {
        let clip = area.intersect(self.clip);
        if clip.is_empty() {
            return;
        }
        let corner = Sheet::corner(first);
        let count = |length: Px, start: Px| (length.min(Sheet::SIZE - start) + SIZE - 1) / SIZE;
        for row in 0..count(area.height(), corner.y) {
            let y = if flip.y {
                area.bottom - SIZE * (row + 1)
            } else {
                area.top + SIZE * row
            };
            for column in 0..count(area.width(), corner.x) {
                let x = if flip.x {
                    area.right - SIZE * (column + 1)
                } else {
                    area.left + SIZE * column
                };
                let tile = self
                    .tiles
                    .tile(first + (row * Sheet::ACROSS + column) as u8);
                if flip == Flip::NONE {
                    tile.draw(&mut self.canvas, x, y, clip);
                } else {
                    flip.apply(tile).draw(&mut self.canvas, x, y, clip);
                }
            }
        }
    }

    /// Draws `cells` of the map with their top left corner at `at`. It leaves
    /// out sprite 0, and sprites that lack any of `flags`.
    pub fn map(&mut self, map: &Map, cells: Rect, at: impl Into<Point>, flags: u8) {
        let (at, clip) = (self.place(at.into()), self.clip);
        let origin = Point::new(at.x - cells.left * SIZE, at.y - cells.top * SIZE);
        let in_view = Rect::between(
            (
                (clip.left - origin.x).div_euclid(SIZE),
                (clip.top - origin.y).div_euclid(SIZE),
            ),
            (
                (clip.right - 1 - origin.x).div_euclid(SIZE),
                (clip.bottom - 1 - origin.y).div_euclid(SIZE),
            ),
        );
        let cells = cells.intersect(in_view).intersect(Map::BOUNDS);
        if cells.is_empty() {
            return;
        }
        for row in cells.top..cells.bottom {
            let start = (row * Map::SIZE + cells.left) as usize;
            let (mut x, y) = (origin.x + cells.left * SIZE, origin.y + row * SIZE);
            for &sprite in &map.cells()[start..start + cells.width() as usize] {
                if sprite != 0 && (flags == 0 || self.sheet().flags(sprite) & flags == flags) {
                    self.tiles.tile(sprite).draw(&mut self.canvas, x, y, clip);
                }
                x += SIZE;
            }
        }
    }
}
