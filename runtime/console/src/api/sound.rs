//! Effects and music.

use std::sync::Arc;

use typein_cart::mml;
use typein_machine::Px;
use typein_machine::sound::SoundCommand;

use super::types::Text;
use crate::api_error::ApiError;

declare! {
    /// Effects have four channels, numbered 0 to 3, and music has four of its own, so an effect
    /// never cuts the tune. An effect or a tune that the cart does not have is silent.
    group "Sound";

    /// Plays effect `n`, 0 to 63, on a free channel or the one given. `sfx(-1)` stops all effects,
    /// and `sfx(-1, channel)` stops one.
    #[example = "sfx(0)\n--[[#sfx 0 coin\nt200 o5 l16 b>e4\n]]"]
    fn sfx(n: Px, channel: Option<Px>, looping: bool = false) { |m|
        let channel = effect_channel(channel)?;
        if n < 0 {
            m.output.sound(SoundCommand::StopEffect(channel));
        } else if let Some(track) = numbered(&m.effects, n, "effects")? {
            m.output.sound(SoundCommand::Effect { track, channel, looping });
        }
    }

    /// Plays tune `n`, 0 to 15, fading in over `fade` milliseconds. `music(-1)` stops it, and
    /// `music(-1, fade)` fades it out.
    #[example = "music(0)\n--[[#music 0\nt140 l8 cegb>c<bge\n]]"]
    fn music(n: Px, fade: Px = 0, looping: bool = true) { |m|
        let fade = fade.max(0) as f32 / 1000.0;
        let tune = if n < 0 { None } else { numbered(&m.tunes, n, "tunes")? };
        m.output.sound(match tune {
            Some(tune) => SoundCommand::Music { tune, fade, looping },
            None => SoundCommand::StopMusic { fade },
        })
    }

    /// Plays a line of MML as an effect.
    #[example = "play(\"t180 l8 ceg>c\")"]
    fn play(mml: Text<'_>, channel: Option<Px>, looping: bool = false) { |m|
        let channel = effect_channel(channel)?;
        let track = mml::parse_effect(&mml).map_err(|error| {
            let place = mml.get(..error.offset).map_or(0, |before| before.chars().count()) + 1;
            let hint = error.hint.map_or(String::new(), |hint| format!("; {hint}"));
            format!("at character {place}, {}{hint}", error.message)
        })?;
        m.output.sound(SoundCommand::Effect { track: Arc::new(track), channel, looping })
    }
}

/// A negative channel stands for any, as it does in PICO-8.
fn effect_channel(channel: Option<Px>) -> Result<Option<u8>, ApiError> {
    match channel {
        None | Some(..0) => Ok(None),
        Some(channel @ 0..4) => Ok(Some(channel as u8)),
        Some(channel) => Err(format!("channels are numbered 0 to 3, not {channel}").into()),
    }
}

fn numbered<T>(sounds: &[Option<Arc<T>>], n: Px, kind: &str) -> Result<Option<Arc<T>>, ApiError> {
    let found = usize::try_from(n).ok().and_then(|n| sounds.get(n));
    found
        .cloned()
        .ok_or_else(|| format!("{kind} are numbered 0 to {}, not {n}", sounds.len() - 1).into())
}
