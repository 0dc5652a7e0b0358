//! Compiled channels. Repeats stay folded, so a track is no bigger than its text.

use super::{
    DEFAULT_OCTAVE, Envelope, MAX_NESTING, MUSIC_CHANNELS, Note, Style, Vibrato, WHOLE_NOTE, Wave,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One command of a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Op {
    /// A note, in semitones above the C of the current octave.
    Note(i8, Length),
    /// A note by its MIDI key, whatever the octave.
    Key(u8, Length),
    Rest(Length),
    /// Joins the note before it to the next.
    Tie,
    Octave(u8),
    ShiftOctave(i8),
    /// The length of notes that give none.
    Length(Length),
    Tempo(u16),
    Volume(u8),
    Gate(u8),
    Wave(Wave),
    Envelope(Envelope),
    Vibrato(Vibrato),
    Slide(i8),
    RepeatStart,
    /// Closes a repeat, which plays this many times in all.
    RepeatEnd(u8),
}

/// A length as it is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Length {
    /// 4 for a quarter note, 8 for an eighth; 0 for the current length.
    pub division: u8,
    pub dots: u8,
}

impl Length {
    fn ticks(self, current: u64) -> u64 {
        let plain = u64::from(WHOLE_NOTE)
            .checked_div(self.division.into())
            .unwrap_or(current);
        2 * plain - plain.unbounded_shr(self.dots.into())
    }
}

/// One channel of sound: an effect, or one part of a tune.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Track {
    ops: Vec<Op>,
}

impl Track {
    /// Wraps commands whose ranges the notation's parser has checked.
    pub fn new(ops: Vec<Op>) -> Self {
        Self { ops }
    }

    /// The notes and rests in order, with repeats written out and ties joined.
    pub fn notes(&self) -> impl Iterator<Item = Note> {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || cursor.next(self))
    }
}

/// Up to four tracks that play to one clock.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tune {
    tracks: [Arc<Track>; MUSIC_CHANNELS],
}

impl Tune {
    /// A tune of these channels; an unused one is an empty track.
    pub fn new(tracks: [Track; MUSIC_CHANNELS]) -> Self {
        Self {
            tracks: tracks.map(Arc::new),
        }
    }

    pub fn tracks(&self) -> &[Arc<Track>; MUSIC_CHANNELS] {
        &self.tracks
    }
}

/// A place in a track, with the settings in force there.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    index: usize,
    tick: u64,
    octave: u8,
    length: u64,
    style: Style,
    repeats: [Repeat; MAX_NESTING],
    depth: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Repeat {
    body: usize,
    pass: u8,
}

impl Default for Cursor {
    fn default() -> Self {
        Self {
            index: 0,
            tick: 0,
            octave: DEFAULT_OCTAVE,
            length: u64::from(WHOLE_NOTE / 4),
            style: Style::default(),
            repeats: Default::default(),
            depth: 0,
        }
    }
}

impl Cursor {
    /// Runs up to the next note or rest. A track with unbalanced repeats ends at the fault.
    pub(super) fn next(&mut self, track: &Track) -> Option<Note> {
        let mut tempo = None;
        loop {
            let op = *track.ops.get(self.index)?;
            self.index += 1;
            if let Some((key, ticks)) = self.timed(op) {
                let mut note = Note {
                    start: self.tick,
                    ticks,
                    key,
                    slurred: false,
                    tempo,
                    style: self.style,
                };
                self.join_ties(track, &mut note);
                self.tick = note.end();
                return Some(note);
            }
            match op {
                Op::Note(..) | Op::Key(..) | Op::Rest(_) | Op::Tie => {}
                Op::Octave(octave) => self.octave = octave,
                Op::ShiftOctave(by) => self.octave = self.octave.saturating_add_signed(by),
                Op::Length(length) => self.length = length.ticks(self.length),
                Op::Tempo(beats) => tempo = Some(beats),
                Op::Volume(volume) => self.style.volume = volume,
                Op::Gate(gate) => self.style.gate = gate,
                Op::Wave(wave) => self.style.wave = wave,
                Op::Envelope(envelope) => self.style.envelope = envelope,
                Op::Vibrato(vibrato) => self.style.vibrato = vibrato,
                Op::Slide(slide) => self.style.slide = slide,
                Op::RepeatStart => {
                    *self.repeats.get_mut(self.depth)? = Repeat {
                        body: self.index,
                        pass: 1,
                    };
                    self.depth += 1;
                }
                Op::RepeatEnd(times) => {
                    let repeat = self.repeats.get_mut(self.depth.checked_sub(1)?)?;
                    if repeat.pass < times {
                        repeat.pass += 1;
                        self.index = repeat.body;
                    } else {
                        self.depth -= 1;
                    }
                }
            }
        }
    }

    /// The key and the ticks of a command that takes time.
    fn timed(&self, op: Op) -> Option<(Option<u8>, u64)> {
        let (key, length) = match op {
            Op::Note(semitone, length) => {
                let c = self.octave.saturating_add(1).saturating_mul(12);
                (Some(c.saturating_add_signed(semitone)), length)
            }
            Op::Key(key, length) => (Some(key), length),
            Op::Rest(length) => (None, length),
            _ => return None,
        };
        Some((key, length.ticks(self.length)))
    }

    /// A tie to the same key lengthens the note; a tie to anything else is a slur.
    fn join_ties(&mut self, track: &Track, note: &mut Note) {
        while track.ops.get(self.index) == Some(&Op::Tie) {
            self.index += 1;
            match track.ops.get(self.index).and_then(|&op| self.timed(op)) {
                Some((key, ticks)) if key == note.key => {
                    note.ticks += ticks;
                    self.index += 1;
                }
                _ => note.slurred = true,
            }
        }
    }
}
