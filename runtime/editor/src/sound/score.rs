//! A sound as the roll has it: notes at their times, with everything that MML can say of them.

use std::ops::Range;

use typein_cart::mml::{self, MmlError};
use typein_machine::sound::{DEFAULT_TEMPO, Note, Track, Vibrato, WHOLE_NOTE};

/// Ticks in a bar of four beats.
pub const BAR: u64 = WHOLE_NOTE as u64;

/// One channel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Part {
    /// In order, none overlapping, each with a key and no tempo.
    pub notes: Vec<Note>,
    /// Changes of tempo after the start: when, and to what. No note sounds across one.
    pub tempos: Vec<(u64, u16)>,
    /// Where the rest after the last note ends; 0 if there is none.
    rest_until: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    pub tempo: u16,
    /// One for an effect, four for a tune.
    pub parts: Vec<Part>,
}

/// The tempo that a track sets before its first note.
pub fn opening_tempo(track: &Track) -> Option<u16> {
    track.notes().next()?.tempo
}

/// Compiles an effect if there is one channel, and else a tune.
pub fn tracks(text: &str, channels: usize) -> Result<Vec<Track>, MmlError> {
    if channels == 1 {
        return Ok(vec![mml::parse_effect(text)?]);
    }
    Ok(mml::parse_tune(text)?
        .tracks()
        .iter()
        .map(|track| Track::clone(track))
        .collect())
}

impl Score {
    pub fn empty(channels: usize) -> Self {
        Self {
            tempo: DEFAULT_TEMPO,
            parts: vec![Part::default(); channels],
        }
    }

    pub fn read(text: &str, channels: usize) -> Result<Self, MmlError> {
        let tracks = tracks(text, channels)?;
        let tempo = tracks
            .iter()
            .find_map(opening_tempo)
            .unwrap_or(DEFAULT_TEMPO);
        Ok(Self {
            tempo,
            parts: tracks.iter().map(Part::of).collect(),
        })
    }

    pub fn end(&self) -> u64 {
        self.parts.iter().map(Part::end).max().unwrap_or(0)
    }

    pub fn tempo_at(&self, tick: u64) -> u16 {
        let changes = self.parts.iter().filter_map(|part| {
            part.tempos[..part.tempos.partition_point(|change| change.0 <= tick)].last()
        });
        changes
            .max_by_key(|change| change.0)
            .map_or(self.tempo, |change| change.1)
    }

    /// What plays from `tick` on.
    pub fn from(&self, tick: u64) -> Self {
        Self {
            tempo: self.tempo_at(tick),
            parts: self
                .parts
                .iter()
                .map(|part| part.excerpt(&(tick..part.end())))
                .collect(),
        }
    }
}

impl Part {
    fn of(track: &Track) -> Self {
        let mut part = Self::default();
        for mut note in track.notes() {
            part.tempos.extend(
                note.tempo
                    .take()
                    .filter(|_| note.start > 0)
                    .map(|tempo| (note.start, tempo)),
            );
            if note.style.vibrato.cents == 0 {
                note.style.vibrato = Vibrato::default();
            }
            part.rest_until = if note.key.is_some() { 0 } else { note.end() };
            part.notes.extend(note.key.map(|_| note));
        }
        part
    }

    fn last_sound(&self) -> u64 {
        self.notes.last().map_or(0, Note::end)
    }

    pub fn end(&self) -> u64 {
        self.last_sound().max(self.rest_until)
    }

    /// Pads it with a rest up to `tick`, or takes the rest away. No note is cut.
    pub fn end_at(&mut self, tick: u64) {
        // A change of tempo needs some time after it to be written in.
        let least = self
            .tempos
            .last()
            .filter(|change| change.0 >= tick.max(self.last_sound()));
        let tick = least.map_or(tick, |change| change.0 + BAR / 4);
        self.rest_until = if tick > self.last_sound() { tick } else { 0 };
    }

    /// Which notes sound at some time in `span`.
    pub fn during(&self, span: &Range<u64>) -> Range<usize> {
        let first = self.notes.partition_point(|note| note.end() <= span.start);
        first
            ..self
                .notes
                .partition_point(|note| note.start < span.end)
                .max(first)
    }

    pub fn at(&self, tick: u64) -> Option<Note> {
        self.notes[self.during(&(tick..tick + 1))].first().copied()
    }

    /// Takes out whole the notes that sound in `span`.
    pub fn erase(&mut self, span: &Range<u64>) {
        self.notes.drain(self.during(span));
        self.end_at(self.rest_until);
    }

    /// Puts a note in. Those that it starts over end there, and those that start under it go.
    pub fn place(&mut self, mut note: Note) {
        if let Some(change) = self.tempos.iter().find(|change| change.0 > note.start) {
            note.ticks = note.ticks.min(change.0 - note.start);
        }
        let mut covered = self.during(&(note.start..note.end()));
        if let Some(earlier) = self.notes[covered.clone()]
            .first_mut()
            .filter(|earlier| earlier.start < note.start)
        {
            earlier.ticks = note.start - earlier.start;
            covered.start += 1;
        }
        self.notes.splice(covered, [note]);
        self.end_at(self.rest_until);
    }

    /// What sounds in `span`, moved to the start.
    pub fn excerpt(&self, span: &Range<u64>) -> Self {
        let cut = |note: &Note| {
            let start = note.start.max(span.start);
            Note {
                start: start - span.start,
                ticks: note.end().min(span.end) - start,
                ..*note
            }
        };
        let tempos = self
            .tempos
            .iter()
            .filter(|change| span.start < change.0 && change.0 < span.end);
        let mut part = Self {
            notes: self.notes[self.during(span)].iter().map(cut).collect(),
            tempos: tempos
                .map(|&(tick, tempo)| (tick - span.start, tempo))
                .collect(),
            rest_until: 0,
        };
        part.end_at(span.end.saturating_sub(span.start));
        part
    }
}
