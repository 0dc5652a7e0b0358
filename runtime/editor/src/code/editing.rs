//! The commands that change the text.

use std::ops::Range;

use super::burst::{Burst, Kind};
use super::complete::Completion;
use super::selected::{selected_lines, span_of};
use super::words::{is_word, next_character, next_word};
use super::{CodePane, folds, indent};
use crate::action::{Action, Direction};
use crate::document::{Place, Selection};
use crate::workspace::Workspace;

/// Letters typed before completions are offered unasked.
const COMPLETE_FROM: usize = 2;

impl CodePane {
    /// Replaces `range` and puts the caret after it. Tells whether there was room.
    pub(super) fn edit(
        &mut self,
        workspace: &mut Workspace,
        range: Range<usize>,
        with: &str,
        kind: Option<Kind>,
    ) -> bool {
        let document = &mut workspace.document;
        let joined = kind.is_some_and(|kind| self.burst == Some(Burst::now(kind, document)));
        let revision = document.revision();
        if let Err(problem) = document.splice(range.clone(), with, Place::default(), joined) {
            workspace.warn(format!("Not done: {problem}"));
            return false;
        }
        document.selection = Selection::at(document.settled(range.start + with.len()));
        let begun = joined || document.revision() != revision;
        self.burst = kind
            .filter(|_| begun)
            .map(|kind| Burst::now(kind, document));
        self.goal = None;
        // A block that is being typed stays open.
        if kind.is_some() {
            document
                .lines
                .set_folded(*document.lines.run(document.caret_line()).start(), false);
        }
        true
    }

    pub(super) fn type_character(&mut self, character: char, workspace: &mut Workspace) {
        let range = workspace.document.selection.range();
        // Each word is a step of the history.
        if is_word(character) && workspace.document.text()[..range.start].ends_with(' ') {
            self.burst = None;
        }
        self.edit(workspace, range, &character.to_string(), Some(Kind::Typing));
        let document = &workspace.document;
        let line = document.caret_line();
        if document.selection.caret == document.span(line).end
            && let Some(indent) = indent::corrected(document, line)
        {
            let corrected = indent + document.line(line).trim_start();
            self.edit(
                workspace,
                document.span(line),
                &corrected,
                Some(Kind::Typing),
            );
        }
        self.completion = Completion::at(&workspace.document, COMPLETE_FROM);
    }

    pub(super) fn change(&mut self, action: Action, workspace: &mut Workspace) {
        let document = &workspace.document;
        let (range, caret) = (document.selection.range(), document.selection.caret);
        let before =
            &document.text()[document.lines.start(document.lines.at(range.start))..range.start];
        match action {
            Action::Backspace | Action::Delete | Action::DeleteWord(_) => {
                let to = match action {
                    _ if !range.is_empty() => document.selection.anchor,
                    Action::DeleteWord(way) => next_word(document, caret, way),
                    Action::Delete => next_character(document, caret, Direction::Right),
                    _ if !before.is_empty() && indent::of(before) == before => {
                        caret - before.len() + indent::outdented(before).len()
                    }
                    _ => next_character(document, caret, Direction::Left),
                };
                self.edit(
                    workspace,
                    caret.min(to)..caret.max(to),
                    "",
                    Some(Kind::Erasing),
                );
            }
            Action::Enter => self.break_line(workspace),
            Action::Indent if !document.selected().contains('\n') => {
                self.edit(
                    workspace,
                    range,
                    indent::step(indent::of(before)),
                    Some(Kind::Typing),
                );
            }
            Action::Indent => self.map_lines(workspace, |line| {
                format!("{}{line}", indent::step(indent::of(line)))
            }),
            Action::Outdent => self.map_lines(workspace, |line| {
                let indent = indent::of(line);
                format!("{}{}", indent::outdented(indent), &line[indent.len()..])
            }),
            Action::Comment => self.comment(workspace),
            Action::Duplicate => {
                let span = span_of(document, selected_lines(document));
                let copy = format!("{}{}", document.newline(), &document.text()[span.clone()]);
                self.carry(workspace, span.end..span.end, &copy, copy.len() as isize);
            }
            Action::Shove(way) => self.move_lines(way, workspace),
            _ => {}
        }
    }

    fn break_line(&mut self, workspace: &mut Workspace) {
        let document = &workspace.document;
        let mut range = document.selection.range();
        let line = document.lines.at(range.start);
        // At the end of a folded block, the new line goes under the block and not into it.
        let fold = folds::starting_at(document, line).filter(|fold| fold.folded);
        if let Some(fold) =
            fold.filter(|_| range.is_empty() && range.start == document.span(line).end)
        {
            let end = document.span(*fold.lines.end()).end;
            self.edit(workspace, end..end, document.newline(), None);
            return;
        }
        let before = &document.text()[document.lines.start(line)..range.start];
        let indent = match () {
            () if document.lines.is_continued(line) => indent::of(before).into(),
            () => indent::after(before),
        };
        // A line left with only its indentation is left empty.
        if indent::of(before) == before && !document.lines.is_continued(line) {
            range.start -= before.len();
        }
        self.edit(
            workspace,
            range,
            &format!("{}{indent}", document.newline()),
            Some(Kind::Typing),
        );
        self.burst = None;
    }

    /// An edit after which the selection is `by` bytes further on.
    fn carry(&mut self, workspace: &mut Workspace, range: Range<usize>, with: &str, by: isize) {
        let Selection { anchor, caret } = workspace.document.selection;
        if self.edit(workspace, range, with, None) {
            let [anchor, caret] =
                [anchor, caret].map(|at| workspace.document.settled(at.saturating_add_signed(by)));
            workspace.document.selection = Selection { anchor, caret };
        }
    }

    /// Changes each selected line that has something on it.
    fn map_lines(&mut self, workspace: &mut Workspace, change: impl Fn(&str) -> String) {
        let document = &workspace.document;
        let (span, selection) = (
            span_of(document, selected_lines(document)),
            document.selection,
        );
        let lines = document.text()[span.clone()].split_inclusive('\n');
        let new: String = lines
            .map(|line| {
                if line.trim().is_empty() {
                    line.into()
                } else {
                    change(line)
                }
            })
            .collect();
        if selection.is_empty() {
            let grown = new.len() as isize - span.len() as isize;
            self.carry(
                workspace,
                span.clone(),
                &new,
                grown.max(span.start as isize - selection.caret as isize),
            );
        } else if self.edit(workspace, span.clone(), &new, None) {
            workspace.document.selection.anchor = span.start;
        }
    }

    fn comment(&mut self, workspace: &mut Workspace) {
        let text = &workspace.document.text()
            [span_of(&workspace.document, selected_lines(&workspace.document))];
        let lines = || text.lines().filter(|line| !line.trim().is_empty());
        // `--[[` without its dashes would be a string.
        let is_comment = |line: &str| {
            line.trim_start().starts_with("--") && !line.trim_start().starts_with("--[")
        };
        if lines().all(is_comment) {
            self.map_lines(workspace, |line| {
                let (indent, comment) = line.split_once("--").unwrap_or((line, ""));
                format!("{indent}{}", comment.strip_prefix(' ').unwrap_or(comment))
            });
        } else {
            let column = lines()
                .map(|line| indent::of(line).len())
                .min()
                .unwrap_or(0);
            self.map_lines(workspace, |line| {
                format!("{}-- {}", &line[..column], &line[column..])
            });
        }
    }

    /// Swaps the selected lines with the row above or below.
    fn move_lines(&mut self, way: Direction, workspace: &mut Workspace) {
        let document = &workspace.document;
        let own = selected_lines(document);
        let (upper, lower) = match way {
            Direction::Up => match folds::above(document, own.0) {
                Some(first) => ((first, own.0 - 1), own),
                None => return,
            },
            _ if own.1 == document.lines.last() => return,
            _ => (
                own,
                (
                    own.1 + 1,
                    folds::below(document, own.1 + 1)
                        .map_or(document.lines.last(), |next| next - 1),
                ),
            ),
        };
        let (upper, lower, text) = (
            span_of(document, upper),
            span_of(document, lower),
            document.text(),
        );
        let swapped = [
            &text[lower.clone()],
            &text[upper.end..lower.start],
            &text[upper.clone()],
        ]
        .concat();
        let by = match way {
            Direction::Up => upper.start as isize - lower.start as isize,
            _ => (lower.end - upper.end) as isize,
        };
        self.carry(workspace, upper.start..lower.end, &swapped, by);
    }

    /// Tells whether the list took the action. Any other closes it.
    pub(super) fn act_on_completion(&mut self, action: Action, workspace: &mut Workspace) -> bool {
        let Some(mut list) = self.completion.take() else {
            return false;
        };
        match action {
            Action::Step(way @ (Direction::Up | Direction::Down)) if !workspace.shift => {
                list.step(way);
                self.completion = Some(list);
            }
            Action::Indent => self.complete(&list, workspace),
            Action::Enter if list.wanted => self.complete(&list, workspace),
            _ => return false,
        }
        true
    }

    pub(super) fn complete(&mut self, list: &Completion, workspace: &mut Workspace) {
        let caret = workspace.document.selection.caret;
        self.edit(workspace, caret..caret, list.rest(), None);
    }
}
