//! A game's steps as a GIF, written as they come, which lasts as long as the game did.

use std::io::Write;
use std::iter::repeat_n;
use std::ops::Range;

use gif::{Encoder, Frame, Repeat};
use typein_machine::{HEIGHT, Rgb, View, WIDTH};

use crate::error::{Error, Result};

/// A GIF counts time in hundredths of a second.
const PER_SECOND: u64 = 100;
/// Frames a second. Browsers play a delay of under 20 ms as a much longer one.
pub const MAX_GIF_RATE: u32 = 50;
/// The place in each frame's palette that lets the frame before show through.
const UNCHANGED: u8 = 0;

pub struct Film<W: Write> {
    encoder: Encoder<W>,
    fps: u64,
    rate: u64,
    scale: usize,
    steps: u64,
    /// What the frames that have been written leave showing.
    written: Option<Shot>,
    /// The next frame and when it starts. Its length is not known until the picture changes.
    waiting: Option<(Shot, u64)>,
}

#[derive(PartialEq)]
struct Shot {
    /// 1, unless a circle's edge needs the film's own.
    scale: usize,
    pixels: Vec<Rgb>,
}

impl<W: Write> Film<W> {
    /// `fps` is the game's, and `rate` the most frames that the GIF may have in a second.
    pub fn new(file: W, fps: u32, rate: u32, scale: usize) -> Result<Self> {
        let (width, height) = ((WIDTH * scale).try_into()?, (HEIGHT * scale).try_into()?);
        let mut encoder = Encoder::new(file, width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            fps: fps.into(),
            rate: rate.min(fps).into(),
            scale,
            steps: 0,
            written: None,
            waiting: None,
        })
    }

    /// One step, with its picture.
    pub fn show(&mut self, view: &View) -> Result<()> {
        // Steps that come faster than frames share a start, and the last of them is shown.
        let start = self.steps * self.rate / self.fps * PER_SECOND / self.rate;
        self.steps += 1;
        let scale = if view.has_fine_detail() {
            self.scale
        } else {
            1
        };
        let shot = Shot {
            scale,
            pixels: view.to_rgb(scale),
        };
        match self.waiting.take() {
            Some((same, since)) if same == shot => self.waiting = Some((same, since)),
            before => {
                if let Some((before, since)) = before.filter(|&(_, since)| since < start) {
                    self.write(before, start - since)?;
                }
                self.waiting = Some((shot, start));
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<W> {
        let (last, since) = self.waiting.take().ok_or(Error::NoSteps)?;
        let end = (self.steps * PER_SECOND + self.fps / 2) / self.fps;
        self.write(last, end - since)?;
        Ok(self.encoder.into_inner()?)
    }

    fn write(&mut self, shot: Shot, time: u64) -> Result<()> {
        // A picture may stay for longer than one frame can say.
        let parts = time.div_ceil(u16::MAX.into());
        for part in 0..parts {
            let before = if part == 0 {
                self.written.as_ref()
            } else {
                Some(&shot)
            };
            let mut frame = shot.frame(before, self.scale / shot.scale);
            frame.delay = ((time + part) / parts).try_into()?;
            self.encoder.write_frame(&frame)?;
        }
        self.written = Some(shot);
        Ok(())
    }
}

impl Shot {
    /// What differs from `before`, enlarged by `zoom`, with a palette of its own.
    fn frame(&self, before: Option<&Self>, zoom: usize) -> Frame<'static> {
        let before = before.filter(|before| before.scale == self.scale);
        let (columns, rows) = before.map_or((0..self.width(), 0..HEIGHT * self.scale), |before| {
            self.changed_area(before)
        });
        let mut palette: Vec<Rgb> = vec![[0; 3]];
        let mut buffer = Vec::new();
        for y in rows.clone() {
            let start = buffer.len();
            for at in columns.clone().map(|x| y * self.width() + x) {
                let rgb = self.pixels[at];
                let place = if before.is_some_and(|before| before.pixels[at] == rgb) {
                    UNCHANGED
                } else {
                    // Two palettes and black: there is always room.
                    let known = palette[1..].iter().position(|&known| known == rgb);
                    known.map_or_else(
                        || {
                            palette.push(rgb);
                            palette.len() - 1
                        },
                        |place| place + 1,
                    ) as u8
                };
                buffer.extend(repeat_n(place, zoom));
            }
            let row = start..buffer.len();
            (1..zoom).for_each(|_| buffer.extend_from_within(row.clone()));
        }
        let [left, top, width, height] =
            [columns.start, rows.start, columns.len(), rows.len()].map(|size| (size * zoom) as u16);
        Frame {
            left,
            top,
            width,
            height,
            transparent: before.map(|_| UNCHANGED),
            palette: Some(palette.into_flattened()),
            buffer: buffer.into(),
            ..Frame::default()
        }
    }

    /// Columns and rows; at least one pixel, since a frame cannot be empty.
    fn changed_area(&self, before: &Self) -> (Range<usize>, Range<usize>) {
        let rows = self
            .pixels
            .chunks(self.width())
            .zip(before.pixels.chunks(self.width()));
        let changes = rows
            .enumerate()
            .filter(|(_, (new, old))| new != old)
            .filter_map(|(y, (new, old))| {
                let differs = |&x: &usize| new[x] != old[x];
                let (first, last) = (
                    (0..new.len()).find(differs)?,
                    (0..new.len()).rfind(differs)?,
                );
                Some((first..last + 1, y..y + 1))
            });
        let span = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        changes
            .reduce(|a, b| (span(a.0, b.0), span(a.1, b.1)))
            .unwrap_or((0..1, 0..1))
    }

    fn width(&self) -> usize {
        WIDTH * self.scale
    }
}
