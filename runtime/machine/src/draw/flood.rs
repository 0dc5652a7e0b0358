//! Flood fill.

use super::Screen;
use crate::{Color, Point, Px};

impl Screen {
    /// Fills the patch of one colour around a point, spreading through sides
    /// but not corners, and no further than the clip.
    pub fn flood(&mut self, at: impl Into<Point>, color: Color) {
        let (at, clip) = (self.place(at.into()), self.clip);
        if !clip.contains(at) {
            return;
        }
        // A pattern may leave pixels as they were, so progress is marked on a copy.
        const DONE: u8 = 0xff;
        let mut marks = self.canvas.pixels().to_vec();
        let width = self.canvas.width();
        let patch = marks[at.y as usize * width + at.x as usize];
        let (first, end) = (clip.left as usize, clip.right as usize);
        let mut brush = self.brush(color);
        let mut seeds = vec![(at.x as usize, at.y)];
        while let Some((x, y)) = seeds.pop() {
            let row = &mut marks[y as usize * width..][..width];
            if row[x] != patch {
                continue;
            }
            let inside = |pixel: &&u8| **pixel == patch;
            let left = x - row[first..x].iter().rev().take_while(inside).count();
            let right = x + row[x..end].iter().take_while(inside).count();
            row[left..right].fill(DONE);
            brush.span(left as Px, right as Px, y);
            for next in [y - 1, y + 1] {
                if (clip.top..clip.bottom).contains(&next) {
                    let row = &marks[next as usize * width..][..width];
                    let starts_run =
                        |&x: &usize| row[x] == patch && (x == left || row[x - 1] != patch);
                    seeds.extend((left..right).filter(starts_run).map(|x| (x, next)));
                }
            }
        }
    }
}
