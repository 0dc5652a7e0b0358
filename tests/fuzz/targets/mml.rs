//! Any text is a mistake with a place, or music that the synth plays within its range.

#![no_main]

use libfuzzer_sys::fuzz_target;
use typein_cart::mml::{parse_effect, parse_tune};
use typein_machine::sound::{SoundCommand, Synth};

/// So low that a few samples reach well into the tune, and its high notes pass the Nyquist limit.
const SAMPLE_RATE: u32 = 1000;

fuzz_target!(|text: &str| {
    let (effect, tune) = (parse_effect(text), parse_tune(text));
    for error in [effect.as_ref().err(), tune.as_ref().err()]
        .iter()
        .flatten()
    {
        assert!(text.is_char_boundary(error.offset), "{error:?}");
    }
    if let Ok(effect) = effect {
        assert_eq!(tune.as_ref().map(|tune| &*tune.tracks()[0]), Ok(&effect));
    }
    let Ok(tune) = tune else { return };
    let mut synth = Synth::new(SAMPLE_RATE);
    synth.command(SoundCommand::Music {
        tune: tune.into(),
        fade: 0.0,
        looping: true,
    });
    let mut samples = [0.0; SAMPLE_RATE as usize];
    synth.render(&mut samples);
    assert!(samples.iter().all(|sample| sample.abs() <= 1.0));
});
