//! What a cart or the shell can ask of the synth.

use super::{Track, Tune};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One request to the [`Synth`](super::Synth). In a browser it reaches the synth as bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SoundCommand {
    /// Starts an effect.
    Effect {
        track: Arc<Track>,
        /// 0 to 3. `None` picks a free channel, else the oldest effect that does not loop.
        channel: Option<u8>,
        looping: bool,
    },
    /// Stops the effect on one channel, or on all.
    StopEffect(Option<u8>),
    /// Replaces the tune, fading in over `fade` seconds.
    Music {
        tune: Arc<Tune>,
        fade: f32,
        looping: bool,
    },
    /// Fades the tune out over `fade` seconds.
    StopMusic { fade: f32 },
    /// Holds or resumes what is playing. Effects started meanwhile sound once, one at a time, on a
    /// channel of their own, so that a menu can blip without disturbing the game.
    Pause(bool),
    /// Stops everything, and ends a pause.
    StopAll,
    /// The player's volume, 0 to 1.
    Volume(f32),
}
