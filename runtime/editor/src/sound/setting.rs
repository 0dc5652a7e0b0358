//! The numbers of a note's style, as sliders.

use typein_machine::sound::{Style, Vibrato};

use crate::action::Setting;

/// Finer where the ear is.
const MILLISECONDS: &[i32] = &[
    0, 5, 10, 20, 30, 40, 60, 80, 100, 150, 200, 250, 300, 400, 600, 900, 1200, 2000,
];
const CENTS: &[i32] = &[0, 10, 20, 30, 40, 60, 80, 100, 200, 400, 700, 1200];
const USUAL_HERTZ: u8 = 6;

impl Setting {
    /// Each with its name, its unit and its tip.
    pub const ALL: [(Self, &str, &str, &str); 10] = [
        (Self::Volume, "Volume", "", "How loud: v"),
        (
            Self::Gate,
            "Held",
            "/8",
            "How much of its length a note is held: q",
        ),
        (Self::Attack, "Attack", " ms", "The time to swell: @e"),
        (
            Self::Decay,
            "Decay",
            " ms",
            "The time to fall to the sustain: @e",
        ),
        (
            Self::Sustain,
            "Sustain",
            "",
            "The level after the decay: @e",
        ),
        (
            Self::Release,
            "Release",
            " ms",
            "The time to die away once let go: @e",
        ),
        (
            Self::Slide,
            "Slide",
            "",
            "Semitones that each note moves: @s",
        ),
        (
            Self::Vibrato,
            "Vibrato",
            " ct",
            "How far the pitch wobbles: @v",
        ),
        (Self::Rate, " rate", " Hz", "How fast it wobbles: @v"),
        (
            Self::Delay,
            " delay",
            " ms",
            "The time before it wobbles: @v",
        ),
    ];

    /// The values that its slider stops at.
    pub fn stops(self) -> Vec<i32> {
        match self {
            Self::Volume | Self::Sustain => (0..=15).collect(),
            Self::Gate => (1..=8).collect(),
            Self::Attack | Self::Decay | Self::Release | Self::Delay => MILLISECONDS.into(),
            Self::Slide => (-36..=36).collect(),
            Self::Vibrato => CENTS.into(),
            Self::Rate => (1..=30).collect(),
        }
    }

    pub fn get(self, style: &Style) -> i32 {
        match self {
            Self::Volume => style.volume.into(),
            Self::Gate => style.gate.into(),
            Self::Attack => style.envelope.attack_ms.into(),
            Self::Decay => style.envelope.decay_ms.into(),
            Self::Sustain => style.envelope.sustain.into(),
            Self::Release => style.envelope.release_ms.into(),
            Self::Slide => style.slide.into(),
            Self::Vibrato => style.vibrato.cents.into(),
            Self::Rate => style.vibrato.hertz.into(),
            Self::Delay => style.vibrato.delay_ms.into(),
        }
    }

    /// `value` is one of its stops.
    pub fn set(self, style: &mut Style, value: i32) {
        match self {
            Self::Volume => style.volume = value as u8,
            Self::Gate => style.gate = value as u8,
            Self::Attack => style.envelope.attack_ms = value as u16,
            Self::Decay => style.envelope.decay_ms = value as u16,
            Self::Sustain => style.envelope.sustain = value as u8,
            Self::Release => style.envelope.release_ms = value as u16,
            Self::Slide => style.slide = value as i8,
            Self::Vibrato => style.vibrato.cents = value as u16,
            Self::Rate => style.vibrato.hertz = value as u8,
            Self::Delay => style.vibrato.delay_ms = value as u16,
        }
        if style.vibrato.cents == 0 {
            style.vibrato = Vibrato::default();
        } else if style.vibrato.hertz == 0 {
            style.vibrato.hertz = USUAL_HERTZ;
        }
    }
}
