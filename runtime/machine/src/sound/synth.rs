//! Commands in, samples out.

use super::effects::Effects;
use super::limiter::Limiter;
use super::oscillator::Tables;
use super::player::Player;
use super::voice::Studio;
use super::{MUSIC_CHANNELS, SoundCommand};

/// Notes, envelopes and pitches are worked out about this many times a second.
const BLOCKS_PER_SECOND: u32 = 1400;

/// The whole sound chip. Its output does not depend on how calls to `render` divide the time.
pub struct Synth {
    studio: Studio,
    music: Player<MUSIC_CHANNELS>,
    effects: Effects,
    /// Plays the effects that are started during a pause.
    blip: Player<1>,
    paused: bool,
    limiter: Limiter,
    block: Vec<f32>,
    /// How much of `block` has been handed out.
    used: usize,
}

impl Synth {
    pub fn new(sample_rate: u32) -> Self {
        let sample_rate = sample_rate.max(1);
        let block_size = sample_rate.div_ceil(BLOCKS_PER_SECOND) as usize;
        Self {
            studio: Studio {
                tables: Tables::new(),
                sample_rate: sample_rate as f32,
                block_seconds: block_size as f64 / f64::from(sample_rate),
            },
            music: Player::default(),
            effects: Effects::default(),
            blip: Player::default(),
            paused: false,
            limiter: Limiter::new(block_size),
            block: vec![0.0; block_size],
            used: block_size,
        }
    }

    pub fn command(&mut self, command: SoundCommand) {
        match command {
            SoundCommand::Effect { track, .. } if self.paused => {
                self.blip.start([track], false, 0.0);
            }
            SoundCommand::Effect {
                track,
                channel,
                looping,
            } => self.effects.start(track, channel, looping),
            SoundCommand::StopEffect(channel) => self.effects.stop(channel),
            SoundCommand::Music {
                tune,
                fade,
                looping,
            } => self.music.start(tune.tracks().clone(), looping, fade),
            SoundCommand::StopMusic { fade } => self.music.fade_out(fade),
            SoundCommand::Pause(paused) => self.paused = paused,
            SoundCommand::StopAll => {
                self.music.stop();
                self.effects.stop(None);
                self.blip.stop();
                self.paused = false;
            }
            SoundCommand::Volume(volume) => self.limiter.set_volume(volume),
        }
    }

    /// Fills `out` with the next mono samples, each between -1 and 1.
    pub fn render(&mut self, mut out: &mut [f32]) {
        while !out.is_empty() {
            if self.used == self.block.len() {
                if self.is_silent() {
                    return out.fill(0.0);
                }
                self.next_block();
            }
            let count = out.len().min(self.block.len() - self.used);
            let now;
            (now, out) = out.split_at_mut(count);
            now.copy_from_slice(&self.block[self.used..][..count]);
            self.used += count;
        }
    }

    fn is_silent(&self) -> bool {
        self.limiter.is_silent()
            && self.music.is_silent()
            && self.blip.is_silent()
            && self.effects.channels.iter().all(Player::is_silent)
    }

    fn next_block(&mut self) {
        let (studio, block) = (&self.studio, &mut self.block);
        block.fill(0.0);
        self.music.render(studio, self.paused, block);
        for effect in &mut self.effects.channels {
            effect.render(studio, self.paused, block);
        }
        self.blip.render(studio, false, block);
        self.limiter.process(block, studio.block_seconds as f32);
        self.used = 0;
    }
}
