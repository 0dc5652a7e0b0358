//! Collects a channel's commands, and checks what no single command shows.
//!
//! A repeat plays as if it were written out, so `[c>]3` climbs. Its size and the octaves it reaches
//! are worked out from one pass, which keeps the cost in proportion to the text.

use super::error::MmlError;
use std::ops::RangeInclusive;
use typein_machine::sound::{DEFAULT_OCTAVE, Length, MAX_NESTING, Op, Track};

pub(super) const OCTAVES: RangeInclusive<i32> = 0..=8;
/// The most commands in a channel, with its repeats written out.
const MAX_COMMANDS: usize = 100_000;
/// The most in a row that take no time. The audio thread runs these between two samples.
const MAX_SETTINGS: usize = 256;

pub(super) struct Channel {
    ops: Vec<Op>,
    /// How many commands there are with the closed repeats written out.
    played: usize,
    octave: i32,
    open: Vec<OpenRepeat>,
    /// What `played` was at the last note or rest.
    last_note: Option<usize>,
    opening_tempo: Option<(u16, usize)>,
}

struct OpenRepeat {
    offset: usize,
    played_before: usize,
    entry_octave: i32,
    /// The lowest and highest octaves reached before the body sets one with `o`.
    reach: (i32, i32),
    /// Whether it has set one, after which every pass is alike.
    anchored: bool,
}

impl Default for Channel {
    fn default() -> Self {
        Self {
            ops: Vec::new(),
            played: 0,
            octave: DEFAULT_OCTAVE.into(),
            open: Vec::new(),
            last_note: None,
            opening_tempo: None,
        }
    }
}

impl Channel {
    /// The tempo set before the first note, and where.
    pub(super) fn opening_tempo(&self) -> Option<(u16, usize)> {
        self.opening_tempo
    }

    pub(super) fn push(&mut self, op: Op, offset: usize) -> Result<(), MmlError> {
        self.ops.push(op);
        self.played += 1;
        match op {
            Op::Note(..) | Op::Key(..) | Op::Rest(_) => self.last_note = Some(self.played),
            Op::Tempo(tempo) if self.last_note.is_none() => {
                self.opening_tempo = Some((tempo, offset))
            }
            Op::Octave(octave) => {
                self.octave = octave.into();
                for repeat in &mut self.open {
                    repeat.anchored = true;
                }
            }
            Op::ShiftOctave(by) => {
                self.octave += i32::from(by);
                self.reach(self.octave, offset)?;
            }
            Op::RepeatStart => self.open_repeat(offset)?,
            Op::RepeatEnd(times) => self.close_repeat(times, offset)?,
            _ => {}
        }
        if self.played - self.last_note.unwrap_or(0) > MAX_SETTINGS {
            let message = format!("at most {MAX_SETTINGS} commands may stand between two notes");
            return Err(MmlError::new(offset, message));
        }
        if self.played > MAX_COMMANDS {
            let message =
                format!("a channel holds at most {MAX_COMMANDS} commands, counting repeats");
            return Err(MmlError::new(offset, message)
                .hint("to play it for ever, loop it when you start it"));
        }
        Ok(())
    }

    /// Ties the last note to the next, or to `extra` more of itself.
    pub(super) fn tie(&mut self, extra: Option<Length>, offset: usize) -> Result<(), MmlError> {
        let length = extra.unwrap_or_default();
        let again = match self.ops.last() {
            Some(&Op::Note(semitone, _)) => Op::Note(semitone, length),
            Some(&Op::Key(key, _)) => Op::Key(key, length),
            Some(Op::Rest(_)) => Op::Rest(length),
            _ => {
                return Err(
                    MmlError::new(offset, "a tie must come straight after a note")
                        .hint("write it as in `c4&c8` or `b&>c`"),
                );
            }
        };
        self.push(Op::Tie, offset)?;
        extra.map_or(Ok(()), |_| self.push(again, offset))
    }

    pub(super) fn finish(self) -> Result<Track, MmlError> {
        match self.open.last() {
            Some(repeat) => Err(MmlError::new(repeat.offset, "this `[` is never closed")
                .hint("end the repeat with `]` and a count, as in `[cde]2`")),
            None => Ok(Track::new(self.ops)),
        }
    }

    fn open_repeat(&mut self, offset: usize) -> Result<(), MmlError> {
        if self.open.len() == MAX_NESTING {
            let message = format!("repeats nest at most {MAX_NESTING} deep");
            return Err(MmlError::new(offset, message));
        }
        self.open.push(OpenRepeat {
            offset,
            played_before: self.played,
            entry_octave: self.octave,
            reach: (self.octave, self.octave),
            anchored: false,
        });
        Ok(())
    }

    fn close_repeat(&mut self, times: u8, offset: usize) -> Result<(), MmlError> {
        let repeat = self.open.pop().ok_or_else(|| {
            MmlError::new(offset, "this `]` has no `[`").hint("a repeat is written `[cde]2`")
        })?;
        let again = times - 1;
        let added = (self.played - repeat.played_before) * usize::from(again);
        self.played += added;
        if let Some(last_note) = self
            .last_note
            .as_mut()
            .filter(|at| **at > repeat.played_before)
        {
            *last_note += added;
        }

        let drift = self.octave - repeat.entry_octave;
        let drifting_passes = if repeat.anchored { again.min(1) } else { again };
        let shift = drift * i32::from(drifting_passes);
        for octave in [repeat.reach.0 + shift, repeat.reach.1 + shift] {
            self.reach(octave, offset).map_err(|error| {
                error.hint("each pass starts where the last ended: undo `<` and `>` before the `]`")
            })?;
        }
        if !repeat.anchored {
            self.octave += shift;
        }
        Ok(())
    }

    /// Records that `<` and `>` lead to `octave`.
    fn reach(&mut self, octave: i32, offset: usize) -> Result<(), MmlError> {
        if !OCTAVES.contains(&octave) {
            let (low, high) = OCTAVES.into_inner();
            let message = format!("this reaches octave {octave}; octaves are from {low} to {high}");
            return Err(MmlError::new(offset, message).hint("`<` goes down and `>` goes up"));
        }
        for repeat in self.open.iter_mut().filter(|repeat| !repeat.anchored) {
            repeat.reach = (repeat.reach.0.min(octave), repeat.reach.1.max(octave));
        }
        Ok(())
    }
}
