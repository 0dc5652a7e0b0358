//! What a cart asks of its host.

use typein_cart::printable;
use typein_machine::sound::SoundCommand;

use crate::saved::Datum;

/// More than a step can make audible, on eight channels.
const MOST_SOUNDS: usize = 32;
const MOST_LOG: usize = 16 * 1024 * 1024;

/// Everything but the picture that steps have produced since the host last took it.
#[derive(Clone, Debug, Default)]
pub struct Output {
    pub sounds: Vec<SoundCommand>,
    /// Whole lines for standard output, safe for a terminal.
    pub log: String,
    /// The saved data should be written.
    pub saved_changed: bool,
    /// Keys that the cart has written without reading what another window had put there.
    pub overwritten: Vec<Datum>,
}

impl Output {
    pub(crate) fn sound(&mut self, command: SoundCommand) {
        if self.sounds.len() == MOST_SOUNDS {
            // The oldest command that a later one of its own kind overrides.
            let target = |command: &SoundCommand| match command {
                SoundCommand::Effect { channel, .. } => Some((*channel, channel.is_some())),
                SoundCommand::StopEffect(channel) => Some((*channel, true)),
                _ => None,
            };
            let sounds = &self.sounds;
            let overridden = |&at: &usize| {
                sounds[at + 1..]
                    .iter()
                    .any(|later| target(later) == target(&sounds[at]))
            };
            self.sounds
                .remove((0..MOST_SOUNDS).find(overridden).unwrap_or(0));
        }
        self.sounds.push(command);
    }

    pub(crate) fn log(&mut self, values: &[&[u8]]) -> Result<(), &'static str> {
        let length = values
            .iter()
            .fold(1, |sum: usize, value| sum.saturating_add(value.len() + 1));
        if length.saturating_add(self.log.len()) > MOST_LOG {
            return Err("one step may write at most 16 MiB");
        }
        for (index, value) in values.iter().enumerate() {
            if index > 0 {
                self.log.push('\t');
            }
            self.log
                .push_str(&printable(&String::from_utf8_lossy(value)));
        }
        self.log.push('\n');
        Ok(())
    }
}
