//! The synth, on the page's audio thread, where a late frame cannot starve it.

use typein_machine::sound::Synth;

#[derive(Default)]
pub struct Speaker {
    /// Made with the first commands.
    synth: Option<Synth>,
    samples: Vec<f32>,
}

impl Speaker {
    /// Takes the sound commands of a frame, as the player packed them.
    pub fn hear(&mut self, mut packed: &[u8], sample_rate: u32) {
        let synth = self.synth.get_or_insert_with(|| Synth::new(sample_rate));
        while let Ok((command, rest)) = postcard::take_from_bytes(packed) {
            synth.command(command);
            packed = rest;
        }
    }

    pub fn render(&mut self, count: usize) -> &[f32] {
        self.samples.resize(count, 0.0);
        if let Some(synth) = &mut self.synth {
            synth.render(&mut self.samples);
        }
        &self.samples
    }
}
