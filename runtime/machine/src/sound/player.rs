//! Plays `N` tracks to one clock, so that they cannot drift apart.

use super::track::Cursor;
use super::voice::{Beat, Studio, Voice};
use super::{DEFAULT_TEMPO, Track, WHOLE_NOTE, approach};
use std::sync::Arc;

#[derive(Default)]
struct Part {
    /// `None` while the player is stopped.
    track: Option<Arc<Track>>,
    cursor: Cursor,
    /// The tick at which the current note ends.
    due: u64,
    finished: bool,
    voice: Voice,
}

pub(super) struct Player<const N: usize> {
    parts: [Part; N],
    beat: Beat,
    looping: bool,
    /// Seconds played since the start.
    age: f64,
    fade: Fade,
}

#[derive(Default)]
struct Fade {
    gain: f32,
    target: f32,
    seconds: f32,
}

impl<const N: usize> Default for Player<N> {
    fn default() -> Self {
        Self {
            parts: std::array::from_fn(|_| Part::default()),
            beat: Beat::default(),
            looping: false,
            age: 0.0,
            fade: Fade::default(),
        }
    }
}

impl<const N: usize> Player<N> {
    /// Starts the tracks in place of whatever was playing, fading in over `seconds`.
    pub(super) fn start(&mut self, tracks: [Arc<Track>; N], looping: bool, seconds: f32) {
        self.stop();
        for (part, track) in self.parts.iter_mut().zip(tracks) {
            part.track = Some(track);
        }
        self.looping = looping;
        self.age = 0.0;
        self.fade = Fade {
            gain: 0.0,
            target: 1.0,
            seconds,
        };
        self.rewind(0.0);
    }

    pub(super) fn stop(&mut self) {
        for part in &mut self.parts {
            part.track = None;
            part.voice.cut();
        }
    }

    /// Stops after fading out. A fade already on its way out is only ever hastened, so a cart may
    /// ask at every step.
    pub(super) fn fade_out(&mut self, seconds: f32) {
        let seconds = seconds.max(0.0);
        if self.fade.target > 0.0 || seconds < self.fade.seconds {
            self.fade.target = 0.0;
            self.fade.seconds = seconds;
        }
    }

    /// The first track, while there are notes left to play.
    pub(super) fn playing(&self) -> Option<&Arc<Track>> {
        self.parts.first()?.track.as_ref()
    }

    pub(super) fn is_looping(&self) -> bool {
        self.looping && self.playing().is_some()
    }

    pub(super) fn is_silent(&self) -> bool {
        self.playing().is_none() && self.parts.iter().all(|part| part.voice.is_silent())
    }

    pub(super) fn age(&self) -> f64 {
        self.age
    }

    /// Adds a block to `out`. While `held`, time stands still and the voices fall silent.
    pub(super) fn render(&mut self, studio: &Studio, held: bool, out: &mut [f32]) {
        if self.is_silent() {
            return;
        }
        if !held {
            self.advance(studio.block_seconds);
        }
        for Part { voice, .. } in &mut self.parts {
            let level = if held {
                0.0
            } else {
                voice.advance(studio, self.beat)
            };
            voice.sound(studio, level * self.fade.gain, out);
        }
    }

    fn advance(&mut self, seconds: f64) {
        let fade = &mut self.fade;
        // `max` also makes an instant fade of a negative or NaN time.
        let step = seconds as f32 / fade.seconds.max(seconds as f32);
        fade.gain = approach(fade.gain, fade.target, step);
        if fade.gain == 0.0 && fade.target == 0.0 {
            return self.stop();
        }
        self.age += seconds;
        self.beat.tick += self.beat.ticks_per_second * seconds;
        self.strike_due_notes();
        if self.parts.iter().all(|part| part.finished) {
            let end = self.parts.iter().map(|part| part.due).max().unwrap_or(0);
            if self.is_looping() && end > 0 {
                let late = (self.beat.tick - end as f64) / self.beat.ticks_per_second;
                self.rewind(late);
            } else {
                for part in &mut self.parts {
                    part.track = None;
                    part.voice.release();
                }
            }
        }
    }

    /// Goes back to the top, as if that had been `late` seconds ago.
    fn rewind(&mut self, late: f64) {
        for part in &mut self.parts {
            part.cursor = Cursor::default();
            part.due = 0;
            part.finished = false;
        }
        self.beat = Beat {
            tick: 0.0,
            ticks_per_second: ticks_per_second(DEFAULT_TEMPO),
        };
        self.strike_due_notes();
        self.beat.tick = late * self.beat.ticks_per_second;
    }

    fn strike_due_notes(&mut self) {
        let beat = &mut self.beat;
        for part in &mut self.parts {
            let Some(track) = &part.track else { continue };
            while !part.finished && part.due as f64 <= beat.tick {
                let Some(note) = part.cursor.next(track) else {
                    part.finished = true;
                    break;
                };
                if let Some(tempo) = note.tempo {
                    // The clock has already run a little past the change, at the old speed.
                    let (start, speed) = (note.start as f64, ticks_per_second(tempo));
                    beat.tick = start + (beat.tick - start) * speed / beat.ticks_per_second;
                    beat.ticks_per_second = speed;
                }
                part.due = note.end();
                part.voice.play(note);
            }
        }
        // A last note that ends in a tie is held only into the next round of a loop.
        if !self.parts.iter().all(|part| part.finished) {
            for part in self.parts.iter_mut().filter(|part| part.finished) {
                part.voice.release();
            }
        }
    }
}

fn ticks_per_second(tempo: u16) -> f64 {
    f64::from(tempo.max(1)) * f64::from(WHOLE_NOTE / 4) / 60.0
}
