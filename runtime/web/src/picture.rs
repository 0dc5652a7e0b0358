//! The application's view as pixels for a canvas.

use typein_machine::View;

use crate::message::{Picture, Span};

#[derive(Default)]
pub struct Pixels {
    shown: Vec<[u8; 4]>,
    next: Vec<[u8; 4]>,
}

impl Pixels {
    /// `None` if it is as it was. `scale` is used only where it shows, since plain pixels are
    /// cheaper for the browser to enlarge.
    pub fn follow(&mut self, view: &View<'_>, scale: usize) -> Option<Picture> {
        let scale = if view.has_fine_detail() {
            scale.max(1)
        } else {
            1
        };
        let size = [view.canvas.width(), view.canvas.height()];
        let width = size[0] * scale;
        self.next.resize(width * size[1] * scale, [0; 4]);
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
        view.compose(scale, &mut self.next, width, opaque);
        // In words, since the module's own comparison goes byte by byte.
        let is_same = self.next.len() == self.shown.len()
            && (self.next.iter().zip(&self.shown))
                .all(|(&one, &other)| u32::from_ne_bytes(one) == u32::from_ne_bytes(other));
        if is_same {
            return None;
        }
        std::mem::swap(&mut self.next, &mut self.shown);
        Some(Picture {
            pixels: Span::of(self.shown.as_flattened()),
            width,
            size,
        })
    }
}
