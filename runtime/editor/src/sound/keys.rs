//! The roll's commands, and the keyboard as a piano.

use typein_machine::sound::{Note, Wave};
use typein_machine::{Key, Px};

use super::score::Score;
use super::view::playable;
use super::{DIVISIONS, SoundPane, notation};
use crate::action::{Action, Direction};
use crate::document::Selection;
use crate::request::Request;
use crate::workspace::Workspace;

/// Two rows of physical keys, an octave apart, each with its sharps in the row above.
const PIANO: [&str; 2] = ["zsxdcvgbhnjm", "q2w3er5t6y7ui9o0p"];
const TEMPO_STEP: u16 = 5;

impl SoundPane {
    pub(super) fn command(&mut self, action: Action, workspace: &mut Workspace) {
        let (step, channels) = (self.step(), self.score.parts.len());
        match action {
            Action::Play | Action::PlayFromCursor if self.playback.is_some() => {
                self.stop(workspace)
            }
            Action::Play => self.play(0, workspace),
            Action::PlayFromCursor => self.play(self.cursor, workspace),
            Action::Loop => {
                self.looping = !self.looping;
                if self.playback.is_some() {
                    self.play(0, workspace);
                }
            }
            Action::Page(by) => self.choose(
                self.number
                    .saturating_add_signed(by.into())
                    .min(self.slots.len() - 1),
                workspace,
            ),
            Action::Channel(channel) => self.enter_channel(channel.into()),
            Action::Indent => self.enter_channel((self.channel + 1) % channels),
            Action::Outdent => self.enter_channel((self.channel + channels - 1) % channels),
            Action::Voice(voice) => {
                self.restyle(|style| style.wave = Wave::ALL[usize::from(voice)]);
                self.audition_style(workspace);
            }
            Action::Tempo(by) => {
                let size = if workspace.shift { 1 } else { TEMPO_STEP };
                let tempo = if by > 0 {
                    self.score.tempo / size + 1
                } else {
                    (self.score.tempo - 1) / size
                };
                self.score.tempo = (tempo * size).clamp(10, 999);
            }
            Action::Division(by) => {
                self.division = self
                    .division
                    .saturating_add_signed(by.into())
                    .min(DIVISIONS.len() - 1);
                self.length = None;
            }
            Action::Zoom(by) => self.view.zoom(by > 0),
            Action::Step(Direction::Left) => {
                self.move_cursor(self.snapped(self.cursor.saturating_sub(1)), workspace.shift)
            }
            Action::Step(Direction::Right) => {
                self.move_cursor(self.snapped(self.cursor) + step, workspace.shift)
            }
            Action::Home => self.move_cursor(0, workspace.shift),
            Action::End => self.move_cursor(self.part().end(), workspace.shift),
            Action::Step(way) => self.transpose(-way.step().y, workspace),
            Action::Leap(way) => self.transpose(-12 * way.step().y, workspace),
            Action::SelectAll => self.selection = Some(0..self.part().end()),
            Action::Copy | Action::Cut => self.copy(action == Action::Cut, workspace),
            Action::Delete | Action::Backspace => {
                if action == Action::Backspace && self.selection.is_none() {
                    self.command(Action::Step(Direction::Left), workspace);
                }
                let span = self
                    .selection
                    .take()
                    .unwrap_or(self.cursor..self.cursor + step);
                self.part_mut().erase(&span);
            }
            Action::EndHere => {
                let cursor = self.cursor;
                self.part_mut().end_at(cursor);
            }
            Action::EditAsText => self.edit_as_text(workspace),
            _ => {}
        }
    }

    fn move_cursor(&mut self, to: u64, selecting: bool) {
        let other_end = |span: std::ops::Range<u64>| {
            if span.start == self.cursor {
                span.end
            } else {
                span.start
            }
        };
        let anchor = self.selection.take().map_or(self.cursor, other_end);
        self.selection = (selecting && anchor != to).then_some(anchor.min(to)..anchor.max(to));
        self.cursor = to;
        self.view.show_tick(to, self.step());
    }

    /// Moves the selected notes; with none, the view and the keys' octave.
    fn transpose(&mut self, semitones: Px, workspace: &mut Workspace) {
        if self.selection.is_none() {
            self.octave = self
                .octave
                .saturating_add_signed((semitones / 12) as i8)
                .min(7);
            return self.view.raise(semitones);
        }
        let chosen = self.chosen();
        let notes = &mut self.score.parts[self.channel].notes[chosen];
        let moved = |note: &Note| Px::from(note.key.unwrap_or_default()) + semitones;
        if notes
            .iter()
            .all(|note| Px::from(playable(moved(note))) == moved(note))
        {
            notes
                .iter_mut()
                .for_each(|note| note.key = Some(playable(moved(note))));
            self.view.show_keys(notes);
            self.audition_style(workspace);
        }
    }

    pub(super) fn piano_key(&mut self, key: Key, workspace: &mut Workspace) {
        let place = |(row, keys): (u8, &str)| {
            Some(12 * row + keys.find(key.name()).filter(|_| key.name().len() == 1)? as u8)
        };
        let Some(above) = (0..).zip(PIANO).find_map(place) else {
            return;
        };
        let key = playable((12 * (self.octave + 1) + above).into());
        let note = Note {
            ticks: self.step(),
            ..self.new_note(self.cursor, key)
        };
        self.part_mut().place(note);
        self.audition(note, workspace);
        self.view.show_keys(&[note]);
        self.move_cursor(note.end(), false);
    }

    /// Copies the selection as MML, or else the whole sound.
    fn copy(&mut self, cut: bool, workspace: &mut Workspace) {
        let text = match &self.selection {
            Some(span) => notation::lines(&self.part().excerpt(span), None).join("\n"),
            None => self.text.clone(),
        };
        workspace.requests.push(Request::Copy(text));
        workspace.say(if self.selection.is_some() {
            "Copied the notes"
        } else {
            "Copied the whole sound"
        });
        match self.selection.take_if(|_| cut) {
            Some(span) => self.part_mut().erase(&span),
            None if cut => self.write("", workspace),
            None => {}
        }
    }

    /// An empty slot takes MML as it is. Otherwise one channel of it goes in at the cursor.
    pub(super) fn paste_notes(&mut self, text: &str, workspace: &mut Workspace) {
        let whole = self.text.is_empty() && self.cursor == 0 && self.channel == 0;
        let score = match Score::read(text, if whole { self.score.parts.len() } else { 1 }) {
            Ok(score) => score,
            Err(error) => return workspace.warn(format!("Not pasted: {error}")),
        };
        if whole {
            self.fitted = false;
            return self.write(text, workspace);
        }
        let (part, start) = (&score.parts[0], self.cursor);
        self.part_mut().erase(&(start..start + part.end()));
        for note in &part.notes {
            self.part_mut().place(Note {
                start: start + note.start,
                ..*note
            });
        }
        self.move_cursor(start + part.end(), false);
        self.selection = Some(start..self.cursor);
        if !part.tempos.is_empty() {
            workspace.warn("Pasted the notes, but not their changes of tempo");
        }
    }

    fn edit_as_text(&mut self, workspace: &mut Workspace) {
        match (&self.problem, &self.slots[self.number]) {
            (Some(problem), _) => {
                (workspace.problem, workspace.next) =
                    (Some(problem.clone()), Some(Action::ShowProblem))
            }
            (None, Some(slot)) => {
                let document = &mut workspace.document;
                document.selection = Selection::at(document.lines.start(slot.line));
                workspace.next = Some(Action::Show(crate::action::Tab::Code));
            }
            (None, None) => workspace.say("There is no text yet: enter a note first"),
        }
    }
}
