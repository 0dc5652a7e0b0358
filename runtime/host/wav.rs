//! A run's sound as a WAV file.

use anyhow::{Result, ensure};
use std::io::Cursor;
use typein_machine::sound::{SoundCommand, Synth};

const SAMPLE_RATE: u32 = 44_100;
/// A WAV file's sizes are 32 bits, which is a little over this many hours.
const MAX_HOURS: usize = 13;
const MAX_SAMPLES: usize = MAX_HOURS * 3600 * SAMPLE_RATE as usize;

/// Sound rendered step by step, in game time.
pub struct Recording {
    synth: Synth,
    samples: Vec<i16>,
    /// What is left when a second's samples do not divide evenly among its steps.
    remainder: u32,
}

impl Recording {
    pub fn new() -> Self {
        Self {
            synth: Synth::new(SAMPLE_RATE),
            samples: Vec::new(),
            remainder: 0,
        }
    }

    /// Obeys one step's commands, and renders the time that the step lasts.
    pub fn step(&mut self, commands: &[SoundCommand], fps: u32) {
        if self.samples.len() > MAX_SAMPLES {
            return;
        }
        for command in commands {
            self.synth.command(command.clone());
        }
        let (owed, fps) = (SAMPLE_RATE + self.remainder, fps.max(1));
        self.remainder = owed % fps;
        let mut sound = vec![0.0; (owed / fps) as usize];
        self.synth.render(&mut sound);
        let quantise = |sample: f32| (sample * f32::from(i16::MAX)).round() as i16;
        self.samples.extend(sound.into_iter().map(quantise));
    }

    /// The bytes of the file: 16-bit mono.
    pub fn finish(self) -> Result<Vec<u8>> {
        ensure!(
            self.samples.len() <= MAX_SAMPLES,
            "a WAV file holds at most {MAX_HOURS} hours of sound"
        );
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec)?;
        let mut body = writer.get_i16_writer(self.samples.len() as u32);
        for sample in self.samples {
            body.write_sample(sample);
        }
        body.flush()?;
        writer.finalize()?;
        Ok(file.into_inner())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples(recording: Recording) -> Vec<i16> {
        let reader = hound::WavReader::new(Cursor::new(recording.finish().unwrap())).unwrap();
        assert_eq!(reader.spec().sample_rate, 44_100);
        reader.into_samples().map(Result::unwrap).collect()
    }

    #[test]
    fn a_second_of_steps_is_the_same_second_of_sound_at_any_rate() {
        let start = [SoundCommand::Effect {
            track: typein_cart::mml::parse_effect("a r8 c8").unwrap().into(),
            channel: None,
            looping: false,
        }];
        let second = |fps| {
            let mut recording = Recording::new();
            for step in 0..fps {
                recording.step(if step == 0 { &start } else { &[] }, fps);
            }
            samples(recording)
        };
        let whole = second(1);
        assert_eq!(whole.len(), 44_100);
        assert!(whole.iter().any(|&sample| sample > 4000));
        for fps in [7, 11, 24, 32, 59, 60] {
            assert!(second(fps) == whole, "at {fps} steps a second");
        }
    }

    #[test]
    fn no_steps_make_an_empty_file() {
        assert!(samples(Recording::new()).is_empty());
    }
}
