//! Many channels, and the commands that start and stop them.

use super::listening::*;
use typein_machine::sound::SoundCommand::{self, Pause, StopAll, StopEffect, StopMusic, Volume};
use typein_machine::sound::Synth;

/// Which of the A's of octaves 2 to 7 can be heard.
fn octaves(sound: &[f32]) -> Vec<i32> {
    let heard = |octave: &i32| amplitude(sound, 27.5 * 2f64.powi(*octave)) > 0.02;
    (2..=7).filter(heard).collect()
}

fn drone(octave: u8) -> String {
    format!("@5 v8 o{octave} a1&")
}

fn eight_channels(mml: &str) -> Vec<(f64, SoundCommand)> {
    let tune = music(&format!("1:{mml} 2:{mml} 3:{mml} 4:{mml}"), 0.0);
    let effects = (0..4).map(|channel| effect_on(Some(channel), true, mml));
    effects.chain([tune]).map(|start| (0.0, start)).collect()
}

#[test]
fn nothing_clicks() {
    // These waves move at most 0.004 a sample; a cut at the wrong moment would jump by up to 0.25.
    let low = "@5 v15 o2 a1";
    let interruptions = [
        vec![effect_on(Some(0), false, "@3 v15 o2 c")],
        vec![StopEffect(Some(0))],
        vec![StopAll],
        vec![Pause(true), Pause(false)],
        vec![Volume(0.0), Volume(1.0)],
    ];
    let mut sounds = vec![play(
        2.0,
        "v15 o2 l16 @5 c d r e& @3 f v3 g v15 q3 a @e0,9 b",
    )];
    for time in [0.1, 0.102, 0.104] {
        for commands in &interruptions {
            let mut cues = vec![(0.0, effect(low))];
            cues.extend([time, time * 2.0].into_iter().zip(commands.clone()));
            sounds.push(perform(0.3, &cues));
        }
        for next in [music("@3 v15 o2 c", 0.0), StopMusic { fade: 0.0 }] {
            sounds.push(perform(0.3, &[(0.0, music(low, 0.0)), (time, next)]));
        }
    }
    for (case, sound) in sounds.iter().enumerate() {
        let jumps: Vec<f32> = sound.windows(2).map(|w| w[1] - w[0]).collect();
        assert!(peak(sound) > 0.2 && peak(&jumps) < 0.006, "case {case}");
    }
}

#[test]
fn one_channel_is_loud_and_eight_do_not_clip() {
    for voice in 0..7 {
        let mml = format!("@{voice} v15 l16 o2 c r o5 e o8 g");
        assert!(peak(&play(1.0, &mml)) > 0.24);
        let loudest = peak(&perform(1.0, &eight_channels(&mml)));
        assert!((0.8..0.96).contains(&loudest), "@{voice}: {loudest}");
    }
    // Turned down, not flattened.
    let sound = perform(0.4, &eight_channels("@5 v15 a1"));
    let sound = span(&sound, 0.1, 0.4);
    assert!(amplitude(sound, 1320.0) < amplitude(sound, 440.0) / 500.0);
}

#[test]
fn effects_never_cut_the_tune() {
    let tune = (2..=5).map(|octave| format!("{}: {}\n", octave - 1, drone(octave)));
    let mut cues = vec![(0.0, music(&tune.collect::<String>(), 0.0))];
    let alone = perform(0.5, &cues);
    cues.extend((1..20).map(|n| (f64::from(n) * 0.02, effect("@5 v5 o7 c1"))));
    cues.push((0.4, StopEffect(None)));
    let crowded = perform(0.5, &cues);
    assert!(span(&crowded, 0.1, 0.4) != span(&alone, 0.1, 0.4));
    assert_eq!(octaves(span(&crowded, 0.1, 0.4)), [2, 3, 4, 5]);
    assert!(span(&crowded, 0.42, 0.5) == span(&alone, 0.42, 0.5));
}

#[test]
fn a_fifth_effect_takes_the_oldest_that_does_not_loop() {
    let mut cues: Vec<_> = (2..=6)
        .map(|n| (f64::from(n) * 0.02, effect_on(None, n == 2, &drone(n))))
        .collect();
    cues.push((0.3, StopEffect(Some(0))));
    let sound = perform(0.5, &cues);
    assert_eq!(octaves(span(&sound, 0.15, 0.3)), [2, 4, 5, 6]);
    assert_eq!(octaves(span(&sound, 0.35, 0.5)), [4, 5, 6]);
}

#[test]
fn an_effect_started_twice_in_a_step_sounds_once() {
    let twice = |gap, looping| {
        let start = effect_on(None, looping, "a");
        perform(0.4, &[(0.0, start.clone()), (gap, start)])
    };
    let once = play(0.4, "a");
    assert!(twice(0.0, false) == once && twice(0.2, true) == once);
    assert!(twice(1.0 / 60.0, false) != once);
}

#[test]
fn a_looping_tune_keeps_time_and_its_channels_keep_step() {
    // Sevenths at this tempo fit neither samples nor blocks, and channel 3 is the shortest.
    let tune = "t937 1: q2 a7 [r7]6  2: q2 e12 r12 r6 r3 r3  3: q1 c8";
    let heard = bursts(&perform(60.0, &[(0.0, music(tune, 0.0))]));
    assert_eq!(heard.len(), 235);
    for (bar, (start, end)) in heard.into_iter().enumerate() {
        assert_near(start, bar as f64 * 240.0 / 937.0, 0.002);
        assert!(end - start < 0.016);
    }
}

#[test]
fn a_tied_loop_has_no_seam() {
    let sound = perform(1.0, &[(0.0, effect_on(None, true, "@5 a16&"))]);
    for period in span(&sound, 0.01, 1.0).chunks_exact(101) {
        assert_near(peak(period), 0.2, 0.001);
    }
}

#[test]
fn a_tune_fades_in_and_out() {
    let mut cues = vec![(0.0, music("@5 v15 o6 a1&", 1.0))];
    // Asking again at every step does not put the end off.
    cues.extend((0..10).map(|n| (1.5 + f64::from(n) * 0.05, StopMusic { fade: 0.5 })));
    let sound = perform(2.2, &cues);
    for (time, level) in [(0.25, 0.25), (1.2, 1.0), (1.75, 0.5), (2.01, 0.0)] {
        assert_near(peak(span(&sound, time, time + 0.002)) / 0.25, level, 0.01);
    }
}

#[test]
fn a_pause_holds_the_notes_and_lets_a_blip_through() {
    let cues = [
        (0.0, effect("@5 a")),
        (0.2, Pause(true)),
        (0.4, effect("@5 o6 a16")),
        (1.0, Pause(false)),
    ];
    let sound = perform(1.5, &cues);
    let heard = bursts(&sound);
    assert_eq!(heard.len(), 3);
    assert_near(heard[2].1, 1.3, 0.005);
    assert_eq!(octaves(span(&sound, 0.4, 0.5)), [6]);
    assert_eq!(octaves(span(&sound, 1.0, 1.3)), [4]);
}

#[test]
fn stopping_everything_ends_a_pause_and_keeps_the_volume() {
    let cues = [
        (0.0, Volume(0.5)),
        (0.0, music(&drone(3), 0.0)),
        (0.0, effect(&drone(4))),
        (0.1, Pause(true)),
        (0.2, StopAll),
        (0.2, music("@5 v15 o5 a1", 0.0)),
    ];
    let sound = perform(0.5, &cues);
    assert_eq!(octaves(span(&sound, 0.25, 0.5)), [5]);
    assert_near(peak(span(&sound, 0.25, 0.5)), 0.125, 0.001);
    assert_eq!(
        peak(&perform(0.1, &[(0.0, Volume(0.0)), (0.0, effect("a"))])),
        0.0
    );
}

#[test]
fn odd_commands_do_no_harm() {
    for odd in [f32::NAN, f32::INFINITY, -1.0, 1e-30, 1e30] {
        let cues = [
            (0.0, effect_on(Some(200), false, "a")),
            (0.0, effect_on(None, true, "t200")),
            (0.0, music("", 0.0)),
            (0.01, music("a", odd)),
            (0.02, Volume(odd)),
            (0.03, StopMusic { fade: odd }),
            (0.04, StopAll),
            (0.05, Volume(1.0)),
            (0.05, effect("a")),
        ];
        let sound = perform(0.1, &cues);
        assert!(sound.iter().all(|x| x.abs() < 1.0) && peak(span(&sound, 0.08, 0.1)) > 0.1);
    }
}

#[test]
fn the_size_of_a_buffer_does_not_change_the_sound() {
    let mml = "@6 l32 c @1 @v50 e r @s5 g";
    let mut synth = Synth::new(RATE as u32);
    synth.command(effect(mml));
    let whole = play(0.5, mml);
    let mut pieces = vec![1.0; whole.len()];
    pieces.chunks_mut(37).for_each(|piece| synth.render(piece));
    assert!(pieces == whole);
}
