//! The synth: four channels for the tune, four for effects.
//!
//! A [`Track`] is a compiled channel, which unfolds into [`Note`]s. The [`Synth`] takes
//! [`SoundCommand`]s and gives samples; it never reports back, so nothing a cart can read depends
//! on the audio thread. Stereo and sampled sound are not modelled.

mod command;
mod effects;
mod limiter;
mod note;
mod oscillator;
mod player;
mod synth;
mod track;
mod voice;

pub use command::SoundCommand;
pub use note::{Envelope, Note, Style, Vibrato, Wave};
pub use synth::Synth;
pub use track::{Length, Op, Track, Tune};

/// How many channels a tune may have.
pub const MUSIC_CHANNELS: usize = 4;
/// How many effects can sound at once.
pub const EFFECT_CHANNELS: usize = 4;
/// Ticks in a whole note: 2^9 x 3^2 x 5 x 7, so that dots and the usual tuplets are exact.
pub const WHOLE_NOTE: u32 = 161_280;
/// Quarter notes a minute, until a track says otherwise.
pub const DEFAULT_TEMPO: u16 = 120;
/// The octave in which a track starts.
pub const DEFAULT_OCTAVE: u8 = 4;
/// The loudest volume, and the top of an envelope.
pub const MAX_VOLUME: u8 = 15;
/// How deep repeats may nest.
pub const MAX_NESTING: usize = 8;

/// Moves `value` toward `target` by at most `step`.
fn approach(value: f32, target: f32, step: f32) -> f32 {
    target.clamp(value - step, value + step)
}
