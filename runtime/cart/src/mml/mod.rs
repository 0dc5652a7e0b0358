//! MML, the sound notation of BASIC's `PLAY`. `docs/sound.md` describes it.

mod channel;
mod command;
mod error;
mod scanner;

use channel::Channel;
pub use error::MmlError;
use scanner::Scanner;
use typein_machine::sound::{MUSIC_CHANNELS, Track, Tune};

/// Compiles one channel.
pub fn parse_effect(text: &str) -> Result<Track, MmlError> {
    let mut scanner = Scanner::new(text);
    let mut channel = Channel::default();
    read_section(&mut scanner, &mut channel)?;
    if !scanner.is_done() {
        return Err(
            MmlError::new(scanner.offset(), "an effect has only one channel")
                .hint("channel labels such as `2:` belong in a #music block"),
        );
    }
    channel.finish()
}

/// Compiles up to four channels, labelled `1:` to `4:`. Text before any label is channel 1's.
pub fn parse_tune(text: &str) -> Result<Tune, MmlError> {
    let mut scanner = Scanner::new(text);
    let mut channels: [Channel; MUSIC_CHANNELS] = Default::default();
    let mut number = 1;
    loop {
        read_section(&mut scanner, &mut channels[number - 1])?;
        if scanner.is_done() {
            break;
        }
        number = scanner.label(1..=MUSIC_CHANNELS as i32)?;
    }
    check_tempos(&channels)?;
    let [a, b, c, d] = channels.map(Channel::finish);
    Ok(Tune::new([a?, b?, c?, d?]))
}

/// Reads up to the next channel label, or the end.
fn read_section(scanner: &mut Scanner, channel: &mut Channel) -> Result<(), MmlError> {
    loop {
        scanner.skip_filler();
        if scanner.is_done() || scanner.at_label() {
            return Ok(());
        }
        command::read(scanner, channel)?;
    }
}

/// The channels share a clock, so one of two different opening tempos would be lost unseen.
fn check_tempos(channels: &[Channel]) -> Result<(), MmlError> {
    let mut tempos = channels.iter().filter_map(Channel::opening_tempo);
    let Some((first, _)) = tempos.next() else {
        return Ok(());
    };
    match tempos.find(|&(tempo, _)| tempo != first) {
        Some((other, offset)) => Err(MmlError::new(
            offset,
            format!("this channel starts at t{other}, but another starts at t{first}"),
        )
        .hint("a tune's channels share one tempo: give it once")),
        None => Ok(()),
    }
}
