//! The fields beside the tools: find, replace, go to a line, and a printed code.

use typein_machine::{Color, Px, Rect};

use super::{Bar, CodePane};
use crate::action::{Action, Direction};
use crate::document::{Document, Selection};
use crate::ui::{Control, Icon, Toolbar, width};
use crate::workspace::Workspace;

/// In bytes.
const LONGEST_FIELD: usize = 120;

impl CodePane {
    pub(super) fn open_bar(&mut self, action: Action, document: &Document) {
        let purpose = match action {
            Action::ReplaceOne | Action::ReplaceAll => Action::Replace,
            other => other,
        };
        let bar = Bar {
            purpose,
            typed: String::new(),
            second: false,
            fresh: true,
        };
        if bar.searches() {
            let selected = document.selected();
            if (1..=LONGEST_FIELD).contains(&selected.len()) && !selected.contains(['\r', '\n']) {
                self.search.needle = selected.into();
            }
            self.search.exact = purpose == Action::Replace;
            self.search.tally = (0, self.search.matches(document.text()).len());
        }
        self.bar = Some(bar);
    }

    /// The field that keys go to; emptied if it was selected.
    fn field(&mut self) -> Option<&mut String> {
        let bar = self.bar.as_mut()?;
        let fresh = std::mem::take(&mut bar.fresh);
        let field = match () {
            () if bar.second => &mut self.search.replacement,
            () if bar.searches() => &mut self.search.needle,
            () => &mut bar.typed,
        };
        if fresh {
            field.clear();
        }
        Some(field)
    }

    pub(super) fn type_in_bar(&mut self, text: &str, workspace: &mut Workspace) {
        if let Some(field) = self.field() {
            field.extend(
                text.chars()
                    .filter(|&c| c == '\t' || !c.is_control())
                    .take(LONGEST_FIELD),
            );
            field.truncate(field.floor_char_boundary(LONGEST_FIELD));
        }
        match &self.bar {
            Some(bar) if bar.searches() && !bar.second => self.search.find_next(workspace, 0),
            Some(bar) if bar.purpose == Action::Proof && bar.typed.chars().count() >= 3 => {
                self.proof(workspace)
            }
            _ => return,
        }
        self.center(&mut workspace.document);
    }

    /// Tells whether the bar took the action. One that is meant for the text closes it.
    pub(super) fn act_on_bar(&mut self, action: Action, workspace: &mut Workspace) -> bool {
        let Some(bar) = &mut self.bar else {
            return false;
        };
        let replacing = bar.purpose == Action::Replace;
        match action {
            Action::Backspace | Action::Delete => {
                self.field().and_then(String::pop);
                self.type_in_bar("", workspace);
            }
            Action::SelectAll | Action::DeleteWord(_) => bar.fresh = true,
            Action::Indent | Action::Outdent if bar.searches() => {
                (bar.purpose, bar.second, bar.fresh) = (Action::Replace, !bar.second, true);
                self.search.exact = true;
            }
            Action::ReplaceOne if replacing => self.search.replace_one(workspace),
            Action::ReplaceAll if replacing => self.search.replace_all(workspace),
            Action::Enter if bar.second => self.search.replace_one(workspace),
            Action::Enter if bar.searches() => self
                .search
                .find_next(workspace, if workspace.shift { -1 } else { 1 }),
            Action::FindNext(by) => self.search.find_next(workspace, by),
            Action::Enter if bar.purpose == Action::Proof => self.proof(workspace),
            Action::Enter => match bar.typed.trim().parse::<usize>() {
                Ok(number) => {
                    let lines = &workspace.document.lines;
                    workspace.document.selection =
                        Selection::at(lines.start(number.saturating_sub(1).min(lines.last())));
                    self.bar = None;
                }
                Err(_) => workspace.warn("Type the number of a line"),
            },
            // The next code may be on any line.
            Action::Step(Direction::Up | Direction::Down) | Action::Repair(_)
                if bar.purpose == Action::Proof =>
            {
                return false;
            }
            _ => {
                self.bar = None;
                return false;
            }
        }
        self.center(&mut workspace.document);
        true
    }

    pub(super) fn draw_bar(&self, tools: &mut Toolbar, document: &Document) {
        let Some(bar) = &self.bar else {
            return;
        };
        tools.divider();
        match bar.purpose {
            Action::Find | Action::Replace => {
                let replacing = bar.purpose == Action::Replace;
                self.draw_field(
                    tools,
                    "Find ",
                    &self.search.needle,
                    if replacing { 100 } else { 220 },
                    !bar.second,
                );
                tools.stepper("", 0, Action::FindNext);
                if replacing {
                    self.draw_field(tools, " with ", &self.search.replacement, 100, bar.second);
                    tools.icon(Icon::CHECK, Action::ReplaceOne, false);
                    tools.text("All", Action::ReplaceAll, false);
                }
                tools.ui.position = match self.search.tally {
                    (_, 0) if self.search.needle.is_empty() => String::new(),
                    (_, 0) => "not found".into(),
                    (0, count) => format!("{count} found"),
                    (index, count) => format!("{index} of {count}"),
                };
                tools.ui.hint(match () {
                    () if bar.second => "Enter replaces one, Ctrl+Shift+Enter all. Case counts.",
                    () => "Enter finds the next. Tab goes to the replacement.",
                });
            }
            Action::Proof => {
                let label = format!("The printed code of line {} ", document.caret_line() + 1);
                self.draw_field(tools, &label, &bar.typed, 28, true);
                tools
                    .ui
                    .hint("Type the three characters that the listing has beside this line.");
            }
            _ => self.draw_field(tools, "Go to line ", &bar.typed, 52, true),
        }
    }

    fn draw_field(&self, tools: &mut Toolbar, label: &str, text: &str, wide: Px, focused: bool) {
        tools.label(label, Color::SILVER);
        let (area, ui) = (tools.take(wide), &mut *tools.ui);
        ui.panel(
            area,
            Color::BLACK,
            if focused {
                Color::YELLOW
            } else {
                Color::LAVENDER
            },
        );
        if !focused {
            ui.hotspot(area, Control::Button(Action::Indent), Some(String::new()));
        }
        let end = (area.left + 3 + width(text)).min(area.right - 3);
        let shown = Rect::new(end - width(text), area.top + 2, width(text), 11);
        ui.within(area.inset(1), |ui| {
            if focused && self.bar.as_ref().is_some_and(|bar| bar.fresh) {
                ui.screen.fill_rect(shown, Color::PLUM);
            }
            ui.text(text, (shown.left, shown.top + 1), Color::WHITE);
            if focused && self.caret_is_lit() {
                ui.screen
                    .fill_rect(Rect::new(end, shown.top, 1, 11), Color::YELLOW);
            }
        });
    }
}
