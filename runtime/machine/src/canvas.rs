//! A picture of any size, one byte a pixel.

use crate::{Color, Px, Rect};

/// Spare bytes before and after the pixels. The rasteriser writes whole words
/// under a mask, and a word may hang over either end.
const MARGIN: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    width: usize,
    height: usize,
    pub(crate) bytes: Box<[u8]>,
}

impl Canvas {
    /// A picture filled with colour 0.
    pub fn new(width: usize, height: usize) -> Self {
        let bytes = vec![0; width * height + 2 * MARGIN].into();
        Self {
            width,
            height,
            bytes,
        }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width as Px, self.height as Px)
    }

    /// Colour numbers, row after row.
    #[inline]
    pub fn pixels(&self) -> &[u8] {
        &self.bytes[MARGIN..self.bytes.len() - MARGIN]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels().chunks_exact(self.width.max(1))
    }

    /// `None` outside the picture.
    #[inline]
    pub fn get(&self, x: Px, y: Px) -> Option<Color> {
        let inside = self.bounds().contains((x, y));
        inside.then(|| Color::new(self.bytes[self.offset(x, y)]))
    }

    /// Does nothing outside the picture.
    #[inline]
    pub fn set(&mut self, x: Px, y: Px, color: Color) {
        if self.bounds().contains((x, y)) {
            self.bytes[self.offset(x, y)] = color.index();
        }
    }

    pub fn fill(&mut self, color: Color) {
        self.pixels_mut().fill(color.index());
    }

    /// Replaces pixels from the top left with `colors`, each modulo 16.
    pub fn load(&mut self, colors: &[u8]) {
        for (pixel, color) in self.pixels_mut().iter_mut().zip(colors) {
            *pixel = Color::new(*color).index();
        }
    }

    fn pixels_mut(&mut self) -> &mut [u8] {
        let end = self.bytes.len() - MARGIN;
        &mut self.bytes[MARGIN..end]
    }

    /// Where a pixel is in `bytes`. `x` may hang over an edge by the margin.
    #[inline(always)]
    pub(crate) fn offset(&self, x: Px, y: Px) -> usize {
        (y * self.width as Px + x + MARGIN as Px) as usize
    }
}
