//! Band-limited waves, read from tables that hold only the harmonics a pitch has room for.

use super::Wave;
use std::f32::consts::{PI, TAU};

const TABLE_BITS: u32 = 11;
const TABLE_SIZE: usize = 1 << TABLE_BITS;
/// The top harmonic of each table. They are half an octave apart, so little brightness is lost.
const HARMONICS: [usize; 17] = [
    1, 2, 3, 4, 6, 8, 11, 16, 23, 32, 45, 64, 91, 128, 181, 256, 362,
];
/// One period, in units of phase.
const TURN: f32 = 4_294_967_296.0;
/// Random values in each period of a noise note: this puts rumble in octave 1 and hiss in 7.
const NOISE_RATE: f32 = 16.0;

type Table = [f32; TABLE_SIZE];

/// One period of each wave at each bandwidth.
pub(super) struct Tables {
    sine: Box<Table>,
    saw: Vec<Table>,
    triangle: Vec<Table>,
}

impl Tables {
    pub(super) fn new() -> Self {
        let sine = std::array::from_fn(|i| (TAU * i as f32 / TABLE_SIZE as f32).sin());
        Self {
            saw: partial_sums(&sine, |n| 2.0 / (PI * n as f32)),
            triangle: partial_sums(&sine, |n| {
                [0.0, 8.0, 0.0, -8.0][n % 4] / (PI * n as f32).powi(2)
            }),
            sine: Box::new(sine),
        }
    }
}

/// A Fourier series, cut off at each of [`HARMONICS`].
fn partial_sums(sine: &Table, amplitude: impl Fn(usize) -> f32) -> Vec<Table> {
    let mut sum = [0.0; TABLE_SIZE];
    let mut done = 0;
    let extend_to = |&top: &usize| {
        for harmonic in done + 1..=top {
            let amplitude = amplitude(harmonic);
            for (i, sample) in sum.iter_mut().enumerate() {
                *sample += amplitude * sine[i * harmonic % TABLE_SIZE];
            }
        }
        done = top;
        sum
    };
    HARMONICS.iter().map(extend_to).collect()
}

fn read(table: &Table, phase: u32) -> f32 {
    let index = (phase >> (32 - TABLE_BITS)) as usize;
    let fraction = (phase << TABLE_BITS) as f32 / TURN;
    table[index] + (table[(index + 1) % TABLE_SIZE] - table[index]) * fraction
}

/// The running state of one wave. Its phase carries across notes, so a new pitch cannot click.
#[derive(Default)]
pub(super) struct Oscillator {
    phase: u32,
    random: u32,
    /// Noise glides from the first of these values to the second.
    noise: (f32, f32),
}

impl Oscillator {
    /// Adds the wave to `out` while its gain moves from `gain.0` to `gain.1`.
    /// `pitch` is in periods per sample.
    pub(super) fn add(
        &mut self,
        tables: &Tables,
        wave: Wave,
        pitch: f32,
        gain: (f32, f32),
        out: &mut [f32],
    ) {
        let room = (0.5 / pitch) as usize;
        let band = HARMONICS.partition_point(|&top| top <= room).checked_sub(1);
        let step = (pitch * TURN) as u32;
        let band = match (wave, band) {
            (Wave::Noise, _) => 0,
            (_, Some(band)) => band,
            // Even the fundamental is too high for this sample rate.
            (_, None) => return,
        };
        let saw = &tables.saw[band];
        // Two saws subtracted make a pulse with no DC. The factors even out the loudness.
        let pulse = |width: u32, size: f32| {
            move |phase: u32| (read(saw, phase) - read(saw, phase.wrapping_sub(width))) * size
        };
        match wave {
            Wave::Square => self.run(step, gain, out, pulse(1 << 31, 0.8)),
            Wave::Pulse => self.run(step, gain, out, pulse(1 << 30, 0.65)),
            Wave::ThinPulse => self.run(step, gain, out, pulse(1 << 29, 0.65)),
            Wave::Triangle => self.run(step, gain, out, |at| read(&tables.triangle[band], at)),
            Wave::Saw => self.run(step, gain, out, |at| read(saw, at)),
            Wave::Sine => self.run(step, gain, out, |at| read(&tables.sine, at)),
            Wave::Noise => {
                let step = (pitch * NOISE_RATE * TURN) as u32;
                mix(gain, out, || self.next_noise(step));
            }
        }
    }

    fn run(&mut self, step: u32, gain: (f32, f32), out: &mut [f32], wave: impl Fn(u32) -> f32) {
        mix(gain, out, || {
            self.phase = self.phase.wrapping_add(step);
            wave(self.phase)
        });
    }

    fn next_noise(&mut self, step: u32) -> f32 {
        let wrapped;
        (self.phase, wrapped) = self.phase.overflowing_add(step);
        if wrapped {
            self.random = self
                .random
                .wrapping_mul(1_664_525)
                .wrapping_add(1_013_904_223);
            let next = if self.random >> 31 == 0 { 1.0 } else { -1.0 };
            self.noise = (self.noise.1, next);
        }
        self.noise.0 + (self.noise.1 - self.noise.0) * (self.phase as f32 / TURN)
    }
}

fn mix((mut gain, end): (f32, f32), out: &mut [f32], mut next: impl FnMut() -> f32) {
    let slope = (end - gain) / out.len() as f32;
    for sample in out {
        gain += slope;
        *sample += next() * gain;
    }
}
