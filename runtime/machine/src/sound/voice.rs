//! One sounding note. Every change of level goes through one ramp, which is why nothing clicks.

use super::oscillator::{Oscillator, Tables};
use super::{MAX_VOLUME, Note, Wave, approach};

/// The seconds a level takes to cross its whole range.
const RAMP: f32 = 0.004;
/// The seconds by which a note is let go early, so that two alike are heard as two.
const BREATH: f64 = 0.006;
/// The amplitude of one channel at full volume.
const LOUDNESS: f32 = 0.25;

/// What all voices share.
pub(super) struct Studio {
    pub tables: Tables,
    pub sample_rate: f32,
    /// The length of a block, for which pitch and the slope of the level stay fixed.
    pub block_seconds: f64,
}

/// Where a player is in its music.
#[derive(Clone, Copy, Default)]
pub(super) struct Beat {
    pub tick: f64,
    pub ticks_per_second: f64,
}

#[derive(Default)]
pub(super) struct Voice {
    note: Option<Note>,
    /// Seconds since the note was struck.
    age: f64,
    /// Its age when it was let go.
    released: Option<f64>,
    /// The wave being heard, which changes only in silence.
    wave: Wave,
    semitones: f32,
    level: f32,
    oscillator: Oscillator,
}

impl Voice {
    /// Moves on to the track's next note or rest.
    pub(super) fn play(&mut self, note: Note) {
        if note.key.is_none() {
            return self.release();
        }
        if self.released.is_some() || !self.note.is_some_and(|last| last.slurred) {
            self.age = 0.0;
        }
        self.note = Some(note);
        self.released = None;
    }

    /// Lets the note go; its envelope may ring on.
    pub(super) fn release(&mut self) {
        self.released.get_or_insert(self.age);
    }

    /// Silences the note as fast as can be done cleanly.
    pub(super) fn cut(&mut self) {
        self.note = None;
    }

    pub(super) fn is_silent(&self) -> bool {
        self.note.is_none() && self.level == 0.0
    }

    /// Advances by a block, and gives the level that the note asks for.
    pub(super) fn advance(&mut self, studio: &Studio, beat: Beat) -> f32 {
        let Some(note) = self.note else { return 0.0 };
        let style = note.style;
        self.age += studio.block_seconds;
        let (done, ticks) = (beat.tick - note.start as f64, note.ticks as f64);
        let breath = (BREATH * beat.ticks_per_second).min(ticks / 16.0);
        let held = (ticks * f64::from(style.gate) / 8.0).min(ticks - breath);
        if done >= held && !note.slurred {
            self.release();
        }
        if style.wave != self.wave {
            if self.level > 0.0 {
                return 0.0;
            }
            self.wave = style.wave;
        }
        // A tail that rings past the end of a loop sees the clock start again.
        let progress = if done < 0.0 { 1.0 } else { done / ticks };
        self.semitones = f32::from(note.key.unwrap_or_default())
            + f32::from(style.slide) * progress.min(1.0) as f32
            + style.vibrato.offset(self.age);
        let shape = match self.released {
            None => style.envelope.level(self.age as f32),
            Some(at) => {
                let tail = style.envelope.tail((self.age - at) as f32);
                if tail == 0.0 {
                    self.cut();
                }
                style.envelope.level(at as f32) * tail
            }
        };
        shape * f32::from(style.volume) / f32::from(MAX_VOLUME)
    }

    /// Adds a block to `out`, heading for the level `target`.
    pub(super) fn sound(&mut self, studio: &Studio, target: f32, out: &mut [f32]) {
        let from = self.level;
        self.level = approach(from, target, studio.block_seconds as f32 / RAMP);
        if from > 0.0 || self.level > 0.0 {
            let pitch = 440.0 * ((self.semitones - 69.0) / 12.0).exp2() / studio.sample_rate;
            let gain = (from * LOUDNESS, self.level * LOUDNESS);
            self.oscillator
                .add(&studio.tables, self.wave, pitch, gain, out);
        }
    }
}
