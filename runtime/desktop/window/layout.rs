//! Where the picture sits in a window: centred, at the largest whole scale that fits.

use typein_machine::{Point, Px, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub scale: usize,
    /// In the window's physical pixels. It hangs over a window that is too small for it.
    pub picture: Rect,
}

impl Layout {
    pub fn new((width, height): (u32, u32), canvas: Rect) -> Self {
        let (width, height) = (Px::from(width), Px::from(height));
        let scale = (width / canvas.width())
            .min(height / canvas.height())
            .max(1);
        let (across, down) = (canvas.width() * scale, canvas.height() * scale);
        let picture = Rect::new(
            (width - across).max(0) / 2,
            (height - down).max(0) / 2,
            across,
            down,
        );
        Self {
            scale: scale as usize,
            picture,
        }
    }

    /// The canvas pixel under a place in the window.
    pub fn pixel_at(&self, x: f64, y: f64) -> Point {
        let along = |place: f64, start: Px| {
            (Px::from(place.floor() as i32) - start).div_euclid(self.scale as Px)
        };
        Point::new(along(x, self.picture.left), along(y, self.picture.top))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixels_stay_even_at_any_size() {
        let canvas = Rect::new(0, 0, 160, 104);
        let layout = Layout::new((961, 700), canvas);
        assert_eq!(
            layout,
            Layout {
                scale: 6,
                picture: Rect::new(0, 38, 960, 624)
            }
        );
        assert_eq!(layout.pixel_at(959.9, 37.9), Point::new(159, -1));
        assert_eq!(
            Layout::new((10, 10), canvas),
            Layout {
                scale: 1,
                picture: canvas
            }
        );
    }
}
