//! The compositor: turns colour numbers into display pixels at a whole-number
//! scale, and cuts transitions at that resolution. Windows and screenshots
//! both come from here.

use std::ops::Range;

use crate::{Canvas, Color, Palette, Rgb, Veil};

const WIDEST_STAMP: usize = 8;

/// Everything needed to show one frame.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub canvas: &'a Canvas,
    pub palette: Palette,
    /// For pixels marked by [`Screen::use_second_palette`](crate::Screen::use_second_palette).
    pub second_palette: Palette,
    /// A cart's transition, and the console's own.
    pub veils: [Option<Veil>; 2],
}

impl<'a> View<'a> {
    pub fn new(canvas: &'a Canvas, palette: Palette) -> Self {
        Self {
            canvas,
            palette,
            second_palette: palette,
            veils: [None; 2],
        }
    }

    /// Whether a larger scale shows more than larger pixels.
    pub fn has_fine_detail(&self) -> bool {
        self.veils
            .iter()
            .any(|veil| matches!(veil, Some(Veil::Iris { .. })))
    }

    /// The picture as red, green and blue, row after row.
    pub fn to_rgb(&self, scale: usize) -> Vec<Rgb> {
        let width = self.canvas.width() * scale;
        let mut pixels = vec![[0; 3]; width * self.canvas.height() * scale];
        self.compose(scale, &mut pixels, width, |rgb| rgb);
        pixels
    }

    /// Writes the picture at the start of `out`, whose rows are `stride` pixels
    /// apart. `pack` makes a pixel in the host's format.
    ///
    /// # Panics
    /// If `out` cannot hold the picture at that scale.
    pub fn compose<P: Copy>(
        &self,
        scale: usize,
        out: &mut [P],
        stride: usize,
        pack: impl Fn(Rgb) -> P,
    ) {
        let brightness = self.brightness();
        let dim = |level: u8| (f64::from(level) * brightness + 0.5) as u8;
        let colors =
            [self.palette, self.second_palette].map(|own| own.0.map(|rgb| pack(rgb.map(dim))));
        let colors = colors.as_flattened();
        let (black, width) = (pack([0; 3]), self.canvas.width() * scale);
        let stretch = match scale {
            1 => stretch::<P, 1>,
            2 => stretch::<P, 2>,
            3 | 4 => stretch::<P, 4>,
            _ => stretch::<P, WIDEST_STAMP>,
        };
        let mut line = vec![black; width + WIDEST_STAMP];
        for (y, row) in self.canvas.rows().enumerate() {
            stretch(row, colors, scale, &mut line);
            for y in y * scale..(y + 1) * scale {
                let target = &mut out[y * stride..][..width];
                let open = self.opening(y, width);
                target[..open.start].fill(black);
                target[open.end..].fill(black);
                target[open.clone()].copy_from_slice(&line[open]);
            }
        }
    }

    fn brightness(&self) -> f64 {
        let of = |veil: &Option<Veil>| match veil {
            Some(Veil::Fade { brightness }) => *brightness,
            _ => 1.0,
        };
        self.veils.iter().map(of).product()
    }

    /// The pixels of an upscaled row whose centres are inside every circle.
    fn opening(&self, row: usize, width: usize) -> Range<usize> {
        let (mut start, mut end) = (0, width);
        for veil in self.veils {
            if let Some(Veil::Iris { x, y, radius }) = veil {
                let [x, y, radius] = [x, y, radius].map(|fraction| fraction * width as f64);
                let rise = row as f64 + 0.5 - y;
                let reach = (radius * radius - rise * rise).max(0.0).sqrt();
                start = start.max((x - reach + 0.5) as usize);
                end = end.min((x + reach + 0.5) as usize);
            }
        }
        start.min(end)..end
    }
}

/// Writes each pixel of `row` `scale` times. Writing a fixed number is far quicker, and what such a
/// stamp covers beyond its own pixel, the next one covers again.
fn stretch<P: Copy, const STAMP: usize>(row: &[u8], colors: &[P], scale: usize, line: &mut [P]) {
    let colors = &colors[..2 * Color::COUNT];
    for (x, &color) in row.iter().enumerate() {
        let color = colors[usize::from(color) % colors.len()];
        let pixels = &mut line[x * scale..];
        pixels[..STAMP].fill(color);
        if scale > STAMP {
            pixels[STAMP..scale].fill(color);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pixel_becomes_a_square_at_every_scale() {
        let mut canvas = Canvas::new(5, 3);
        canvas.load(&Vec::from_iter(1..=15));
        let view = View::new(&canvas, Palette::default());
        for scale in 1..=2 * WIDEST_STAMP {
            let width = 5 * scale;
            for (index, rgb) in view.to_rgb(scale).into_iter().enumerate() {
                let (x, y) = (index % width / scale, index / width / scale);
                assert_eq!(rgb, view.palette.0[1 + x + 5 * y], "{scale}");
            }
        }
    }
}
