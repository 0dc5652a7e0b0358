//! Moving the caret and selecting, by key and by mouse.

use typein_machine::{MouseButton, Px};

use super::layout::{self, CODES, MARKS, TEXT};
use super::words::{is_word, next_character, next_word, stretch};
use super::{CodePane, Drag, folds, indent};
use crate::action::{Action, Direction};
use crate::document::{Document, Selection};
use crate::pane::Gesture;
use crate::ui::{BODY, LETTER, ROW};
use crate::workspace::Workspace;

fn next_function(document: &Document, direction: Direction) -> usize {
    let next = |&line: &usize| {
        line.checked_add_signed(direction.sign())
            .filter(|&line| line <= document.lines.last())
    };
    let starts_one = |&line: &usize| {
        document
            .line(line)
            .trim_start()
            .trim_start_matches("local ")
            .starts_with("function ")
    };
    let found = std::iter::successors(Some(document.caret_line()), next)
        .skip(1)
        .find(starts_one);
    found.map_or(document.selection.caret, |line| document.lines.start(line))
}

impl CodePane {
    /// Moves the caret; with Shift the anchor stays.
    pub(super) fn travel(&mut self, action: Action, goal: Option<Px>, workspace: &mut Workspace) {
        use Direction::{Down, Left, Right, Up};
        let document = &mut workspace.document;
        let (selection, (line, x)) = (document.selection, layout::caret(document));
        let (at, span) = (selection.caret, document.span(line));
        let page = self.rows() as isize - 1;
        let mut by_rows = |rows: isize| {
            let goal = *self.goal.insert(goal.unwrap_or(x));
            match folds::rows_from(document, line, rows) {
                to if to != line => layout::byte_at(document, to, goal),
                _ if rows < 0 => span.start,
                _ => span.end,
            }
        };
        let collapses = !selection.is_empty() && !workspace.shift;
        let caret = match action {
            Action::Step(Left) if collapses => selection.range().start,
            Action::Step(Right) if collapses => selection.range().end,
            Action::Step(way @ (Up | Down)) => by_rows(way.sign()),
            Action::Step(way) => next_character(document, at, way),
            Action::Leap(way @ (Up | Down)) => next_function(document, way),
            Action::Leap(way) => next_word(document, at, way),
            Action::Page(by) => {
                let caret = by_rows(isize::from(by) * page);
                self.scroll(document, isize::from(by) * page);
                caret
            }
            Action::Home => Some(span.start + indent::of(document.line(line)).len())
                .filter(|&first| first != at)
                .unwrap_or(span.start),
            Action::End => span.end,
            Action::Top => 0,
            _ => document.text().len(),
        };
        document.selection = Selection {
            caret,
            anchor: if workspace.shift {
                selection.anchor
            } else {
                caret
            },
        };
    }

    pub(super) fn follow_mouse(&mut self, gesture: Gesture, workspace: &mut Workspace) {
        match gesture {
            Gesture::Press {
                button: MouseButton::Left,
                clicks,
            } if BODY.contains(workspace.pointer) => self.press(clicks, workspace),
            Gesture::Press { .. } => {}
            Gesture::Drag => self.drag_to(workspace),
            Gesture::Release => self.drag = None,
            Gesture::Wheel(notches) if workspace.shift => {
                self.left = (self.left - 6 * LETTER * notches).max(0)
            }
            Gesture::Wheel(notches) => self.scroll(&workspace.document, -3 * notches as isize),
        }
    }

    fn press(&mut self, clicks: u8, workspace: &mut Workspace) {
        let (pointer, document) = (workspace.pointer, &mut workspace.document);
        let row = (pointer.y - TEXT.top) / ROW;
        if let Some(chosen) = self
            .completion
            .take()
            .and_then(|list| list.clicked(pointer))
        {
            return self.complete(&chosen, workspace);
        }
        if row >= self.rows() as Px {
            return;
        }
        self.goal = None;
        let line = self.line_at(document, pointer);
        let at = layout::byte_at(document, line, pointer.x - TEXT.left + self.left);
        let fold = folds::starting_at(document, line)
            .filter(|_| self.seen(document).nth(row as usize).is_some());
        if pointer.x >= TEXT.right {
            self.drag = Some(Drag::ScrollBar);
            return self.drag_to(workspace);
        }
        self.bar = None;
        let whole_line = Selection::of(document.lines.start(line)..document.lines.start(line + 1));
        match (pointer.x, fold) {
            (x, Some(fold)) if (MARKS..TEXT.left).contains(&x) => folds::toggle(document, &fold),
            (_, Some(fold)) if fold.folded && clicks == 2 => folds::toggle(document, &fold),
            (..CODES, _) => document.selection = whole_line,
            (CODES..MARKS, _) => {
                document.selection = Selection::at(document.lines.start(line));
                self.open_bar(Action::Proof, document);
            }
            _ if clicks == 3 => document.selection = whole_line,
            _ if clicks == 2 => {
                document.selection = Selection::of(stretch(document.text(), at, is_word))
            }
            _ => {
                document.selection = Selection {
                    caret: at,
                    anchor: if workspace.shift {
                        document.selection.anchor
                    } else {
                        at
                    },
                };
                self.drag = Some(Drag::Text);
            }
        }
    }

    fn drag_to(&mut self, workspace: &mut Workspace) {
        let (pointer, document) = (workspace.pointer, &mut workspace.document);
        match self.drag {
            Some(Drag::Text) => {
                let line = self.line_at(document, pointer);
                document.selection.caret =
                    layout::byte_at(document, line, pointer.x - TEXT.left + self.left);
            }
            Some(Drag::ScrollBar) => {
                let down = (pointer.y - TEXT.top).clamp(0, TEXT.height());
                let line = document.lines.last() as Px * down / TEXT.height();
                self.top = folds::rows_from(
                    document,
                    folds::shown_as(document, line as usize),
                    -(self.rows() as isize) / 2,
                );
            }
            None => {}
        }
    }

    /// Scrolls while a selection is dragged beyond the text.
    pub(super) fn drag_past_edge(&mut self, workspace: &mut Workspace) -> bool {
        let scrolls = self.drag == Some(Drag::Text)
            && !TEXT.contains(workspace.pointer)
            && workspace.ticks.is_multiple_of(2);
        if scrolls {
            self.drag_to(workspace);
            self.reveal(&mut workspace.document);
        }
        scrolls
    }
}
