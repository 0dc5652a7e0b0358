//! The sprite sheet and its flags.

use crate::{Canvas, Color, Point, Px};

/// 256 sprites of 8x8, 16 to a row, each with 8 flag bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    canvas: Canvas,
    flags: [u8; 256],
}

impl Sheet {
    /// The sheet's width and height.
    pub const SIZE: Px = 128;
    /// A sprite's width and height.
    pub const SPRITE: Px = 8;
    /// Sprites in a row.
    pub const ACROSS: Px = Self::SIZE / Self::SPRITE;

    /// The top left pixel of a sprite.
    #[inline]
    pub fn corner(sprite: u8) -> Point {
        let sprite = Px::from(sprite);
        Point::new(
            sprite % Self::ACROSS * Self::SPRITE,
            sprite / Self::ACROSS * Self::SPRITE,
        )
    }

    #[inline]
    pub fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    /// Colour 0 outside the sheet.
    #[inline]
    pub fn get(&self, x: Px, y: Px) -> Color {
        self.canvas.get(x, y).unwrap_or_default()
    }

    /// Does nothing outside the sheet.
    pub fn set(&mut self, x: Px, y: Px, color: Color) {
        self.canvas.set(x, y, color);
    }

    /// See [`Canvas::load`].
    pub fn load(&mut self, colors: &[u8]) {
        self.canvas.load(colors);
    }

    #[inline]
    pub fn flags(&self, sprite: u8) -> u8 {
        self.flags[usize::from(sprite)]
    }

    pub fn set_flags(&mut self, sprite: u8, flags: u8) {
        self.flags[usize::from(sprite)] = flags;
    }
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            canvas: Canvas::new(Self::SIZE as usize, Self::SIZE as usize),
            flags: [0; 256],
        }
    }
}
