//! What the mouse does in the roll and around it.

use typein_machine::sound::{MAX_VOLUME, Note};
use typein_machine::{MouseButton, Point, Px};

use super::SoundPane;
use super::drag::{Drag, Hold};
use super::score::BAR;
use super::view::{PIANO, ROLL, RULER, SLOTS, VOLUMES};
use crate::commands::Modifier;
use crate::pane::Gesture;
use crate::workspace::Workspace;

/// Pixels at a note's end by which it is stretched.
const HANDLE: Px = 3;

impl SoundPane {
    pub(super) fn follow_mouse(&mut self, gesture: Gesture, workspace: &mut Workspace) {
        match gesture {
            Gesture::Press { button, .. } => {
                self.press(button, workspace);
                self.drag_to(workspace);
            }
            Gesture::Drag => self.drag_to(workspace),
            Gesture::Release => {
                self.drag = None;
                self.commit(workspace);
                if std::mem::take(&mut self.restyled) {
                    self.audition_style(workspace);
                }
            }
            Gesture::Wheel(notches) if workspace.holds(Modifier::Ctrl) => {
                self.view.zoom(notches > 0)
            }
            Gesture::Wheel(notches)
                if workspace.shift || !(PIANO.top..PIANO.bottom).contains(&workspace.pointer.y) =>
            {
                self.view.left = self
                    .view
                    .left
                    .saturating_add_signed(-notches * (BAR / 4) as Px);
            }
            Gesture::Wheel(notches) => self.view.raise(3 * notches),
        }
    }

    fn press(&mut self, button: MouseButton, workspace: &mut Workspace) {
        let pointer = workspace.pointer;
        let (tick, key) = (self.view.tick_at(pointer.x), self.view.key_at(pointer.y));
        if SLOTS.contains(pointer) {
            self.choose(
                ((pointer.x - SLOTS.left) / self.slot_width()) as usize,
                workspace,
            );
        } else if PIANO.contains(pointer) {
            self.audition(self.new_note(0, key), workspace);
        } else if RULER.contains(pointer) || (ROLL.contains(pointer) && workspace.shift) {
            (self.cursor, self.selection) = (self.snapped(tick), None);
            self.drag = Some(Drag::Select(tick));
        } else if VOLUMES.contains(pointer) {
            self.drag = Some(Drag::Volume(tick));
        } else if ROLL.contains(pointer) && button == MouseButton::Right {
            self.drag = Some(Drag::Erase(tick));
        } else if ROLL.contains(pointer) {
            let mut rest = self.part().clone();
            let (note, hold) = match self.note_under(pointer) {
                Some(note) => {
                    rest.erase(&(note.start..note.end()));
                    (self.style, self.length) = (note.style, Some(note.ticks));
                    let area = self.view.area(&note);
                    let at_end = pointer.x >= area.right - HANDLE.min(area.width() / 3);
                    (note, if at_end { Hold::End } else { Hold::Body(tick) })
                }
                None => (self.new_note(self.snapped(tick), key), Hold::New),
            };
            self.selection = None;
            self.audition(note, workspace);
            self.drag = Some(Drag::Note { note, rest, hold });
        }
    }

    pub(super) fn note_under(&self, pointer: Point) -> Option<Note> {
        let notes = &self.part().notes[self.part().during(&self.view.span())];
        notes
            .iter()
            .rfind(|note| self.view.area(note).contains(pointer))
            .copied()
    }

    fn drag_to(&mut self, workspace: &mut Workspace) {
        let pointer = workspace.pointer;
        let tick = self
            .view
            .tick_at(pointer.x.clamp(ROLL.left, ROLL.right - 1));
        let (key, step) = (
            self.view.key_at(pointer.y.clamp(ROLL.top, ROLL.bottom - 1)),
            self.step(),
        );
        let Some(mut drag) = self.drag.take() else {
            return;
        };
        let swept = |last: &mut u64| {
            let from = std::mem::replace(last, tick);
            from.min(tick)..from.max(tick) + 1
        };
        match &mut drag {
            Drag::Note { note, rest, hold } => {
                let to_pointer = (self.snapped(tick) + step)
                    .checked_sub(note.start)
                    .filter(|&ticks| ticks > 0);
                let mut moved = Note {
                    key: Some(key),
                    ..*note
                };
                match *hold {
                    Hold::New if self.snapped(tick) == note.start => {}
                    Hold::New => moved.ticks = to_pointer.unwrap_or(step),
                    Hold::End => {
                        moved = Note {
                            ticks: to_pointer.unwrap_or(step),
                            ..*note
                        }
                    }
                    Hold::Body(held) => {
                        let steps = ((tick as f64 - held as f64) / step as f64).round() as i64;
                        moved.start = note.start.saturating_add_signed(steps * step as i64);
                    }
                }
                if moved.key != note.key {
                    note.key = moved.key;
                    self.audition(moved, workspace);
                }
                self.part_mut().clone_from(rest);
                self.part_mut().place(moved);
                (self.cursor, self.length) = (moved.end(), Some(moved.ticks));
                self.selection = (!matches!(hold, Hold::New)).then_some(moved.start..moved.end());
            }
            Drag::Select(from) if *from == tick && self.selection.is_none() => {}
            Drag::Select(from) => {
                self.selection =
                    Some(self.snapped(tick.min(*from))..self.snapped(tick.max(*from)) + step)
            }
            Drag::Erase(last) => {
                let span = swept(last);
                self.part_mut().erase(&span);
            }
            Drag::Volume(last) => {
                let volume = (VOLUMES.bottom - 2 - pointer.y).clamp(0, MAX_VOLUME.into()) as u8;
                let notes = self.part().during(&swept(last));
                self.part_mut().notes[notes]
                    .iter_mut()
                    .for_each(|note| note.style.volume = volume);
            }
        }
        self.drag = Some(drag);
    }
}
