//! A run's sound as a WAV file.

use std::io::{Seek, Write};

use hound::{SampleFormat, WavSpec, WavWriter};
use typein_machine::sound::{SoundCommand, Synth};

use crate::error::{Error, Result};

const SAMPLE_RATE: u32 = 44_100;
/// A WAV file's sizes are 32 bits, which is a little over this many hours.
const MAX_HOURS: u32 = 13;
const MAX_SAMPLES: u32 = MAX_HOURS * 3600 * SAMPLE_RATE;

/// Sound rendered step by step, in game time, as 16-bit mono.
pub struct Recording<W: Write + Seek> {
    synth: Synth,
    writer: WavWriter<W>,
    /// What is left when a second's samples do not divide evenly among its steps.
    remainder: u32,
}

impl<W: Write + Seek> Recording<W> {
    pub fn new(file: W) -> Result<Self> {
        let spec = WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        Ok(Self {
            synth: Synth::new(SAMPLE_RATE),
            writer: WavWriter::new(file, spec)?,
            remainder: 0,
        })
    }

    /// Obeys one step's commands, and renders the time that the step lasts.
    pub fn step(&mut self, commands: &[SoundCommand], fps: u32) -> Result<()> {
        if self.writer.len() >= MAX_SAMPLES {
            return Err(Error::TooLong(MAX_HOURS));
        }
        for command in commands {
            self.synth.command(command.clone());
        }
        let (owed, fps) = (SAMPLE_RATE + self.remainder, fps.max(1));
        self.remainder = owed % fps;
        let mut sound = vec![0.0; (owed / fps) as usize];
        self.synth.render(&mut sound);
        let mut body = self.writer.get_i16_writer(owed / fps);
        for sample in sound {
            body.write_sample((sample * f32::from(i16::MAX)).round() as i16);
        }
        Ok(body.flush()?)
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.writer.finalize()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Cursor;

    /// The file's samples after `steps` steps, the first of which has `start`.
    fn samples(start: &[SoundCommand], steps: u32, fps: u32) -> Vec<i16> {
        let mut file = Cursor::new(Vec::new());
        let mut recording = Recording::new(&mut file).unwrap();
        for step in 0..steps {
            let commands = if step == 0 { start } else { &[] };
            recording.step(commands, fps).unwrap();
        }
        recording.finish().unwrap();
        let reader = hound::WavReader::new(&file.get_ref()[..]).unwrap();
        assert_eq!(reader.spec().sample_rate, 44_100);
        reader
            .into_samples()
            .map(|sample| sample.unwrap())
            .collect()
    }

    #[test]
    fn a_second_of_steps_is_the_same_second_of_sound_at_any_rate() {
        let start = [SoundCommand::Effect {
            track: typein_cart::mml::parse_effect("a r8 c8").unwrap().into(),
            channel: None,
            looping: false,
        }];
        let second = |fps| samples(&start, fps, fps);
        let whole = second(1);
        assert_eq!(whole.len(), 44_100);
        assert!(whole.iter().any(|&sample| sample > 4000));
        for fps in [7, 11, 24, 32, 59, 60] {
            assert!(second(fps) == whole, "at {fps} steps a second");
        }
    }

    #[test]
    fn no_steps_make_an_empty_file() {
        assert!(samples(&[], 0, 60).is_empty());
    }
}
