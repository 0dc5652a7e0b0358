//! One channel: pitch, length and tone.

use super::listening::*;
use typein_machine::sound::Synth;

fn hertz(semitones_above_a: f64) -> f64 {
    440.0 * (semitones_above_a / 12.0).exp2()
}

#[track_caller]
fn assert_pitch(sound: &[f32], semitones_above_a: f64, cents: f64) {
    let off = 1200.0 * (pitch(sound) / hertz(semitones_above_a)).log2();
    assert_near(off, 0.0, cents);
}

#[test]
fn notes_are_in_tune() {
    let notes = [
        ("a", 0),
        ("c", -9),
        ("c#", -8),
        ("e-", -6),
        ("b+", 3),
        ("<g", -14),
        (">f+", 9),
        ("o0 c", -57),
        ("o8 b", 50),
        ("n37", -9),
    ];
    for (mml, semitones) in notes {
        let sound = play(0.5, &format!("@5 {mml}"));
        assert_pitch(span(&sound, 0.02, 0.48), semitones.into(), 0.1);
    }
}

#[test]
fn every_voice_has_its_pitch_and_its_harmonics() {
    // The second and third harmonics, against the first.
    let voices = [
        (0.0, 0.333),
        (0.707, 0.333),
        (0.924, 0.805),
        (0.0, 0.111),
        (0.5, 0.333),
        (0.0, 0.0),
    ];
    for (voice, (second, third)) in voices.into_iter().enumerate() {
        let sound = play(0.4, &format!("@{voice} a"));
        let level = |harmonic: f64| amplitude(span(&sound, 0.1, 0.4), 440.0 * harmonic);
        assert!(level(1.0) > 0.05);
        assert_near(level(2.0) / level(1.0), second, 0.005);
        assert_near(level(3.0) / level(1.0), third, 0.005);
        assert_near(amplitude(span(&sound, 0.1, 0.4), 0.0), 0.0, 0.0001);
    }
}

#[test]
fn noise_is_brighter_on_higher_notes_and_has_no_offset() {
    let [low, high] = ["@6 o2 c1", "@6 o6 c1"].map(|mml| play(2.0, mml));
    assert_near(pitch(&high) / pitch(&low), 16.0, 2.0);
    assert_near(amplitude(&high, 0.0), 0.0, 0.01);
}

#[test]
fn the_sample_rate_changes_neither_pitch_nor_length() {
    for rate in [8000, 22_050, 48_000, 192_000] {
        let mut synth = Synth::new(rate);
        synth.command(effect("@5 a"));
        let mut sound = vec![0.0; rate as usize];
        synth.render(&mut sound);
        let scale = f64::from(rate) / RATE;
        assert_near(pitch(&sound[400..rate as usize / 3]) * scale, 440.0, 0.1);
        assert_near(bursts(&sound)[0].1 / scale, 0.5, 0.005);
    }
}

#[test]
fn notes_last_as_long_as_written() {
    let lengths = [
        ("a", 0.5),
        ("a8", 0.25),
        ("a4.", 0.75),
        ("a4..", 0.875),
        ("l8. a", 0.375),
        ("l8 a.", 0.375),
        ("a12", 1.0 / 6.0),
        ("t60 a", 1.0),
        ("t240 a64", 1.0 / 64.0),
        ("a4&a8", 0.75),
        ("a4&8^16", 0.875),
        ("a8&b8&>c8", 0.75),
        ("a8&", 0.25),
        ("q4 a", 0.25),
        ("q4 a&a", 0.5),
        ("ms a", 0.375),
        ("@e0,0,15,300 a8", 0.55),
    ];
    for (mml, seconds) in lengths {
        let heard = bursts(&play(1.2, mml));
        assert_eq!(heard.len(), 1, "{mml}");
        assert_near(heard[0].0, 0.0, 0.002);
        assert_near(heard[0].1, seconds, 0.007);
    }
}

#[test]
fn repeated_notes_are_separate_and_on_the_beat() {
    let heard = bursts(&play(3.0, "[a]2 r8 t240 a a8"));
    assert_eq!(heard.len(), 4);
    for ((start, _), beat) in heard.into_iter().zip([0.0, 0.5, 1.25, 1.5]) {
        assert_near(start, beat, 0.002);
    }
}

#[test]
fn high_notes_do_not_alias() {
    for voice in 0..5 {
        for (mml, semitones) in [("o5 c", 3.0), ("o7 e", 31.0), ("o8 b", 50.0)] {
            let sound = play(0.2, &format!("@{voice} {mml}"));
            let (sound, root) = (span(&sound, 0.1, 0.2), hertz(semitones));
            // Where the first harmonics past half the sample rate would fold back to.
            let first = (RATE / 2.0 / root).ceil();
            for harmonic in [first, first + 1.0, first + 2.0] {
                let alias = amplitude(sound, RATE - harmonic * root) / amplitude(sound, root);
                assert!(alias < 1e-4, "@{voice} {mml}: {alias}");
            }
        }
    }
}

#[test]
fn an_envelope_shapes_the_note() {
    let sound = play(1.5, "@5 v15 o6 @e100,200,6,200 a2");
    let level = |time: f64| peak(span(&sound, time, time + 0.001)) / 0.25;
    for (time, wanted) in [(0.05, 0.5), (0.1, 1.0), (0.5, 0.4), (1.1, 0.1), (1.3, 0.0)] {
        assert_near(level(time), wanted, 0.03);
    }
    assert_near(peak(&play(0.1, "@5 v5 a")), 0.25 / 3.0, 0.001);
    assert_eq!(peak(&play(0.1, "v0 a")), 0.0);
}

#[test]
fn a_slide_crosses_its_interval_over_the_note() {
    let sound = play(1.0, "@5 @s-24 o6 a4&4");
    for (time, semitones) in [(0.25, 18.0), (0.5, 12.0), (0.75, 6.0)] {
        assert_pitch(span(&sound, time - 0.01, time + 0.01), semitones, 8.0);
    }
}

#[test]
fn vibrato_swings_after_its_delay() {
    let sound = play(1.0, "@5 @v100,2,500 o5 a1");
    for (time, semitones) in [(0.2, 12.0), (0.625, 13.0), (0.875, 11.0)] {
        assert_pitch(span(&sound, time - 0.01, time + 0.01), semitones, 2.0);
    }
}
