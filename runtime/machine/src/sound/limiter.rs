//! The last stage: the player's volume, and a limiter.
//!
//! Eight channels at a fixed eighth of full scale would leave a lone effect faint. So each is
//! louder than that, and the mix is turned down in the rare moments when it would clip.

use super::approach;

const CEILING: f32 = 0.95;
/// The seconds the gain would take to come back from nothing.
const RECOVERY: f32 = 1.0;
/// The seconds the volume takes to cross its whole range.
const VOLUME_RAMP: f32 = 0.02;

pub(super) struct Limiter {
    /// The block held back, so that the gain is down before a peak arrives.
    held: Vec<f32>,
    held_peak: f32,
    gain: f32,
    volume: f32,
    wanted_volume: f32,
}

impl Limiter {
    pub(super) fn new(block_size: usize) -> Self {
        Self {
            held: vec![0.0; block_size],
            held_peak: 0.0,
            gain: 1.0,
            volume: 1.0,
            wanted_volume: 1.0,
        }
    }

    pub(super) fn set_volume(&mut self, volume: f32) {
        if !volume.is_nan() {
            self.wanted_volume = volume.clamp(0.0, 1.0);
        }
    }

    pub(super) fn is_silent(&self) -> bool {
        self.held_peak == 0.0
    }

    /// Takes a block of the mix, `seconds` long, and leaves the one before it in its place.
    pub(super) fn process(&mut self, block: &mut [f32], seconds: f32) {
        if self.is_silent() {
            // There is nothing to ramp, and a muted console must not start with a blip.
            self.volume = self.wanted_volume;
            self.gain = 1.0;
        }
        let peak = block.iter().fold(0.0, |peak, x| x.abs().max(peak));
        let mut scale = self.gain * self.volume;
        let safe = CEILING / peak.max(self.held_peak).max(CEILING);
        self.gain = safe.min(self.gain + seconds / RECOVERY);
        self.volume = approach(self.volume, self.wanted_volume, seconds / VOLUME_RAMP);
        let slope = (self.gain * self.volume - scale) / block.len() as f32;
        for (sample, held) in block.iter_mut().zip(&mut self.held) {
            scale += slope;
            *sample = std::mem::replace(held, *sample) * scale;
        }
        self.held_peak = peak;
    }
}
