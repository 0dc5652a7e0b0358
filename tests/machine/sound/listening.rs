//! Playing MML, and measuring what comes out.

use std::f64::consts::TAU;
use typein_cart::mml::{parse_effect, parse_tune};
use typein_machine::sound::{SoundCommand, Synth};

pub const RATE: f64 = 44_100.0;

pub fn effect_on(channel: Option<u8>, looping: bool, mml: &str) -> SoundCommand {
    SoundCommand::Effect {
        track: parse_effect(mml).expect(mml).into(),
        channel,
        looping,
    }
}

pub fn effect(mml: &str) -> SoundCommand {
    effect_on(None, false, mml)
}

pub fn music(mml: &str, fade: f32) -> SoundCommand {
    SoundCommand::Music {
        tune: parse_tune(mml).expect(mml).into(),
        fade,
        looping: true,
    }
}

/// Renders `seconds` of sound, giving each command at its time.
pub fn perform(seconds: f64, cues: &[(f64, SoundCommand)]) -> Vec<f32> {
    let mut synth = Synth::new(RATE as u32);
    let mut sound = vec![0.0; (seconds * RATE) as usize];
    let mut done = 0;
    for (time, command) in cues {
        let at = (time * RATE) as usize;
        synth.render(&mut sound[done..at]);
        synth.command(command.clone());
        done = at;
    }
    synth.render(&mut sound[done..]);
    sound
}

pub fn play(seconds: f64, mml: &str) -> Vec<f32> {
    perform(seconds, &[(0.0, effect(mml))])
}

pub fn span(sound: &[f32], from: f64, to: f64) -> &[f32] {
    &sound[(from * RATE) as usize..(to * RATE) as usize]
}

pub fn peak(sound: &[f32]) -> f64 {
    sound.iter().fold(0.0, |peak, x| x.abs().max(peak)).into()
}

/// The frequency, from the first and last upward crossings of zero.
pub fn pitch(sound: &[f32]) -> f64 {
    let rises: Vec<f64> = (sound.windows(2).enumerate())
        .filter(|(_, w)| w[0] < 0.0 && w[1] >= 0.0)
        .map(|(i, w)| i as f64 + f64::from(w[0] / (w[0] - w[1])))
        .collect();
    (rises.len() - 1) as f64 * RATE / (rises[rises.len() - 1] - rises[0])
}

/// Hann-windowed samples, scaled so that the window's mean is 1.
fn windowed(sound: &[f32]) -> impl Iterator<Item = f64> {
    let step = TAU / sound.len() as f64;
    (sound.iter().enumerate()).map(move |(i, &x)| f64::from(x) * (1.0 - (i as f64 * step).cos()))
}

/// The amplitude at one frequency.
pub fn amplitude(sound: &[f32], hertz: f64) -> f64 {
    let (mut re, mut im) = (0.0, 0.0);
    for (i, x) in windowed(sound).enumerate() {
        let (sin, cos) = (TAU * hertz * i as f64 / RATE).sin_cos();
        (re, im) = (re + x * cos, im + x * sin);
    }
    2.0 * re.hypot(im) / sound.len() as f64
}

/// The start and end, in seconds, of each stretch of sound between silences.
pub fn bursts(sound: &[f32]) -> Vec<(f64, f64)> {
    let mut bursts: Vec<(f64, f64)> = Vec::new();
    for (i, _) in sound.iter().enumerate().filter(|(_, x)| **x != 0.0) {
        let time = i as f64 / RATE;
        match bursts.last_mut() {
            Some((_, end)) if time - *end < 0.0005 => *end = time,
            _ => bursts.push((time, time)),
        }
    }
    bursts
}

#[track_caller]
pub fn assert_near(got: f64, wanted: f64, tolerance: f64) {
    assert!((got - wanted).abs() <= tolerance, "{got}, not {wanted}");
}
