//! The last ten seconds of a game, for F9 to make a GIF of.

use std::collections::VecDeque;

use typein_console::Console;
use typein_convert::{Film, MAX_GIF_RATE};
use typein_machine::{Canvas, HEIGHT, Palette, Veil, View, WIDTH};

const SECONDS: usize = 10;
const GIF_SCALE: usize = 3;

/// The game's latest steps.
#[derive(Clone, Default)]
pub struct Recent {
    stills: VecDeque<Still>,
    steps: u64,
    fps: u32,
}

#[derive(Clone)]
struct Still {
    /// Packed, since ten plain seconds would outweigh the rest of the console.
    pixels: Box<[u8]>,
    palette: Palette,
    veils: [Option<Veil>; 2],
}

impl Recent {
    /// Call it at each tick, with the console if there is a game.
    pub fn follow(&mut self, console: Option<&Console>) {
        let (steps, fps) =
            console.map_or((0, 0), |console| (console.steps(), console.header().fps));
        if steps == self.steps {
            return;
        }
        // Another game, or this one again from its start.
        if (steps, fps) != (self.steps + 1, self.fps) {
            self.stills.clear();
        }
        (self.steps, self.fps) = (steps, fps);
        let Some(view) = console.filter(|_| steps > 0).map(Console::view) else {
            return;
        };
        if self.stills.len() >= SECONDS * fps as usize {
            self.stills.pop_front();
        }
        self.stills.push_back(Still {
            pixels: lz4_flex::block::compress(view.canvas.pixels())
                .as_slice()
                .into(),
            palette: view.palette,
            veils: view.veils,
        });
    }

    pub fn is_empty(&self) -> bool {
        self.stills.is_empty()
    }

    pub fn gif(&self) -> anyhow::Result<Vec<u8>> {
        let mut film = Film::new(Vec::new(), self.fps, MAX_GIF_RATE, GIF_SCALE)?;
        let mut canvas = Canvas::new(WIDTH, HEIGHT);
        for still in &self.stills {
            canvas.load(&lz4_flex::block::decompress(&still.pixels, WIDTH * HEIGHT)?);
            film.show(&View {
                veils: still.veils,
                ..View::new(&canvas, still.palette)
            })?;
        }
        Ok(film.finish()?)
    }
}

#[cfg(test)]
mod tests {
    use typein_console::{Alarm, Replay, Run};

    use super::*;

    /// Follows a game from its start, looking twice at each step as a paused console would.
    fn follow(recent: &mut Recent, steps: u64) {
        let cart = "--[[#cart 1\nfps 2\n]]\nn = 0 function _draw() n += 1 cls(n) end";
        let mut run = Run::new(cart, Replay::default(), &Alarm::default()).unwrap();
        for _ in 0..steps {
            run.step_scripted().unwrap();
            (0..2).for_each(|_| recent.follow(Some(run.console())));
        }
    }

    /// Each frame's delay and colour.
    fn frames(recent: &Recent) -> Vec<(u16, u8)> {
        let gif = recent.gif().unwrap();
        let frames = gif::Decoder::new(&gif[..]).unwrap().into_iter();
        let frames = frames.map(Result::unwrap).map(|frame| {
            let rgb = frame.palette.unwrap().as_chunks().0[usize::from(frame.buffer[0])];
            (frame.delay, Palette::default().nearest(rgb).index())
        });
        frames.collect()
    }

    #[test]
    fn it_holds_the_last_ten_seconds_of_this_game_alone() {
        let mut recent = Recent::default();
        follow(&mut recent, 25);
        let expected: Vec<_> = (6..=25).map(|step| (50, step % 16)).collect();
        assert_eq!(frames(&recent), expected);
        follow(&mut recent, 2);
        assert_eq!(frames(&recent), [(50, 1), (50, 2)]);
    }
}
