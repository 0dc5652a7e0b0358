//! The effect channels, and which of them a new effect gets.

use super::player::Player;
use super::{EFFECT_CHANNELS, Track};
use std::sync::Arc;

/// Starts of one effect closer than this many seconds belong to one step, and count as one.
const SAME_STEP: f64 = 0.012;

#[derive(Default)]
pub(super) struct Effects {
    pub channels: [Player<1>; EFFECT_CHANNELS],
}

impl Effects {
    pub(super) fn start(&mut self, track: Arc<Track>, channel: Option<u8>, looping: bool) {
        let player = match channel {
            Some(channel) => self.channels.get_mut(usize::from(channel)),
            None if self.would_double(&track, looping) => None,
            None => self.least_needed(),
        };
        if let Some(player) = player {
            player.start([track], looping, 0.0);
        }
    }

    pub(super) fn stop(&mut self, channel: Option<u8>) {
        for (number, player) in (0..).zip(&mut self.channels) {
            if channel.is_none_or(|channel| channel == number) {
                player.stop();
            }
        }
    }

    fn would_double(&self, track: &Arc<Track>, looping: bool) -> bool {
        self.channels.iter().any(|player| {
            player.is_looping() == looping
                && (looping || player.age() < SAME_STEP)
                && player.playing() == Some(track)
        })
    }

    /// The first silent channel, else the one with the oldest effect that does not loop.
    fn least_needed(&mut self) -> Option<&mut Player<1>> {
        let staleness = |player: &Player<1>| {
            if player.is_silent() {
                f64::INFINITY
            } else {
                player.age()
            }
        };
        self.channels
            .iter_mut()
            .filter(|player| !player.is_looping())
            .min_by(|a, b| staleness(b).total_cmp(&staleness(a)))
    }
}
