//! A note as it is played: when, how high, and in what style.

use super::MAX_VOLUME;
use serde::{Deserialize, Serialize};

/// A note or a rest, with everything that shapes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// Ticks from the start of the track; see [`WHOLE_NOTE`](super::WHOLE_NOTE).
    pub start: u64,
    /// Its length in ticks.
    pub ticks: u64,
    /// The MIDI key (69 is 440 Hz), or `None` for a rest.
    pub key: Option<u8>,
    /// Whether it runs into the next note without a break.
    pub slurred: bool,
    /// A tempo that takes effect as this note starts.
    pub tempo: Option<u16>,
    pub style: Style,
}

impl Note {
    /// The tick at which the next note starts.
    pub fn end(&self) -> u64 {
        self.start + self.ticks
    }
}

/// The settings that carry from one note to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub wave: Wave,
    /// 0 to 15.
    pub volume: u8,
    /// The eighths of its length for which a note is held.
    pub gate: u8,
    pub envelope: Envelope,
    pub vibrato: Vibrato,
    /// The semitones by which the pitch moves over a note's length.
    pub slide: i8,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            wave: Wave::default(),
            volume: 12,
            gate: 8,
            envelope: Envelope::default(),
            vibrato: Vibrato::default(),
            slide: 0,
        }
    }
}

/// The shape of a voice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wave {
    #[default]
    Square,
    /// A pulse that is high for a quarter of its period.
    Pulse,
    /// A pulse that is high for an eighth of its period.
    ThinPulse,
    Triangle,
    Saw,
    Sine,
    Noise,
}

impl Wave {
    /// Every wave, in the order of its `@` number.
    pub const ALL: [Self; 7] = [
        Self::Square,
        Self::Pulse,
        Self::ThinPulse,
        Self::Triangle,
        Self::Saw,
        Self::Sine,
        Self::Noise,
    ];
}

/// How loudness moves during a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Envelope {
    pub attack_ms: u16,
    pub decay_ms: u16,
    /// The level after the decay, 0 to 15.
    pub sustain: u8,
    pub release_ms: u16,
}

impl Default for Envelope {
    fn default() -> Self {
        Self {
            attack_ms: 0,
            decay_ms: 0,
            sustain: MAX_VOLUME,
            release_ms: 0,
        }
    }
}

impl Envelope {
    /// The level, 0 to 1, of a note held for `held` seconds.
    pub(super) fn level(&self, held: f32) -> f32 {
        let (attack, decay) = (seconds(self.attack_ms), seconds(self.decay_ms));
        let sustain = f32::from(self.sustain) / f32::from(MAX_VOLUME);
        if held < attack {
            held / attack
        } else {
            sustain + (1.0 - sustain) * dying(held - attack, decay)
        }
    }

    /// What remains of that level `since` seconds after the note was let go.
    pub(super) fn tail(&self, since: f32) -> f32 {
        dying(since, seconds(self.release_ms))
    }
}

/// A regular wobble of pitch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vibrato {
    /// How far to each side, in hundredths of a semitone.
    pub cents: u16,
    pub hertz: u8,
    pub delay_ms: u16,
}

impl Vibrato {
    /// The offset in semitones, `age` seconds into a note.
    pub(super) fn offset(&self, age: f64) -> f32 {
        if self.cents == 0 {
            return 0.0;
        }
        let running = (age - f64::from(seconds(self.delay_ms))).max(0.0);
        let turn = (running * f64::from(self.hertz)).fract() as f32;
        (turn * std::f32::consts::TAU).sin() * f32::from(self.cents) / 100.0
    }
}

fn seconds(milliseconds: u16) -> f32 {
    f32::from(milliseconds) / 1000.0
}

/// Falls from 1 to 0 over `length`: fast at first, as struck things do.
fn dying(time: f32, length: f32) -> f32 {
    if time < length {
        (1.0 - time / length).powi(2)
    } else {
        0.0
    }
}
