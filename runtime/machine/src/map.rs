//! The tile map.

use crate::{Px, Rect};

/// 256x256 cells, each a sprite number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    cells: Box<[u8]>,
}

impl Map {
    /// The map's width and height in cells.
    pub const SIZE: Px = 256;
    pub const BOUNDS: Rect = Rect::new(0, 0, Self::SIZE, Self::SIZE);

    /// Sprite 0 outside the map.
    #[inline]
    pub fn get(&self, x: Px, y: Px) -> u8 {
        Self::offset(x, y).map_or(0, |offset| self.cells[offset])
    }

    /// Does nothing outside the map.
    pub fn set(&mut self, x: Px, y: Px, sprite: u8) {
        if let Some(offset) = Self::offset(x, y) {
            self.cells[offset] = sprite;
        }
    }

    /// Sprite numbers, row after row.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    #[inline]
    fn offset(x: Px, y: Px) -> Option<usize> {
        Self::BOUNDS
            .contains((x, y))
            .then(|| (y * Self::SIZE + x) as usize)
    }
}

impl Default for Map {
    fn default() -> Self {
        Self {
            cells: vec![0; (Self::SIZE * Self::SIZE) as usize].into(),
        }
    }
}
