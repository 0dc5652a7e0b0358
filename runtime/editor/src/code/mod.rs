//! The code editor, which shows the cart's whole text.

mod bar;
mod burst;
mod colors;
mod complete;
mod draw;
mod editing;
mod folds;
mod help;
mod indent;
mod layout;
mod motion;
mod proof;
mod scroll;
mod search;
mod selected;
mod words;

use typein_cart::Problem;
use typein_machine::{Point, Px};

use crate::action::Action;
use crate::document::Selection;
use crate::overlay::Overlay;
use crate::pane::{Gesture, Pane};
use crate::request::Request;
use crate::ui::Ui;
use crate::workspace::Workspace;
use burst::Burst;
use complete::Completion;

/// Ticks for which the caret is lit, and then dark.
const BLINK: u64 = 30;
/// It stays lit after this many, so that a window left alone draws nothing.
const BLINKING: u64 = 20 * BLINK;
/// Ticks without a key after which the cart is checked for mistakes.
const CHECK_DELAY: u64 = 45;
/// In a larger cart, that check could hold up the next key.
const LARGEST_CHECKED: usize = 128 * 1024;

/// What the mouse has hold of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Drag {
    Text,
    ScrollBar,
}

/// The fields that are open beside the tools.
#[derive(Debug)]
struct Bar {
    /// The command that opened it.
    purpose: Action,
    /// A line's number, or its code.
    typed: String,
    /// Whether keys go to the replacement.
    second: bool,
    /// Whether the field is selected, so that a key replaces it.
    fresh: bool,
}

impl Bar {
    fn searches(&self) -> bool {
        matches!(self.purpose, Action::Find | Action::Replace)
    }
}

#[derive(Default)]
pub struct CodePane {
    /// The first line that shows.
    top: usize,
    /// Pixels scrolled to the right.
    left: Px,
    /// The column, in pixels, that moving up and down keeps to.
    goal: Option<Px>,
    burst: Option<Burst>,
    drag: Option<Drag>,
    bar: Option<Bar>,
    search: search::Search,
    completion: Option<Completion>,
    /// What the caret's line may have been, by its printed code.
    repairs: Vec<String>,
    /// The first mistake in the text as it stands, once it has been checked.
    mistake: Option<Problem>,
    checked: bool,
    /// A mistake that is being shown in full, and how many lines there were when it was found.
    banner: Option<(Problem, usize)>,
    /// Ticks since the last key or click.
    idle: u64,
}

impl Pane for CodePane {
    fn load(&mut self, workspace: &mut Workspace) {
        (self.mistake, self.checked, self.idle) = (None, false, 0);
        self.banner
            .take_if(|(_, lines)| *lines != workspace.document.lines.last());
        self.reveal(&mut workspace.document);
    }

    fn draw(&mut self, ui: &mut Ui, workspace: &Workspace) {
        self.draw_all(ui, &workspace.document);
    }

    fn act(&mut self, action: Action, workspace: &mut Workspace) {
        self.idle = 0;
        if self.act_on_completion(action, workspace) || self.act_on_bar(action, workspace) {
            return self.reveal(&mut workspace.document);
        }
        let document = &mut workspace.document;
        let goal = self.goal.take();
        match action {
            Action::SelectAll => {
                return document.selection = Selection::of(0..document.text().len());
            }
            Action::Copy | Action::Cut => {
                let range = selected::selection_or_line(document);
                workspace
                    .requests
                    .push(Request::Copy(document.text()[range.clone()].into()));
                if action == Action::Copy {
                    return;
                }
                self.edit(workspace, range, "", None);
            }
            Action::Fold => return folds::toggle_at_caret(workspace),
            Action::FoldAll => folds::toggle_all(document),
            Action::Help => workspace.overlay = Some(Overlay::Page(help::reference(document))),
            Action::Complete => self.completion = Completion::at(document, 0),
            Action::Repair(index) => self.repair(index, workspace),
            Action::ShowProblem => self.show_problem(workspace),
            Action::FindNext(by) => self.search.find_next(workspace, by),
            Action::ReplaceOne
            | Action::ReplaceAll
            | Action::Replace
            | Action::Find
            | Action::GoToLine
            | Action::Proof => {
                self.open_bar(action, document);
            }
            Action::Step(_)
            | Action::Leap(_)
            | Action::Page(_)
            | Action::Home
            | Action::End
            | Action::Top
            | Action::Bottom => {
                self.travel(action, goal, workspace);
            }
            _ => self.change(action, workspace),
        }
        self.reveal(&mut workspace.document);
    }

    fn gesture(&mut self, gesture: Gesture, workspace: &mut Workspace) {
        self.idle = 0;
        self.follow_mouse(gesture, workspace);
    }

    fn paste(&mut self, text: &str, workspace: &mut Workspace) {
        if self.bar.is_some() {
            return self.type_in_bar(text.lines().next().unwrap_or_default(), workspace);
        }
        match typein_cart::unicode(text.as_bytes()) {
            Ok(text) => {
                let text = text
                    .replace("\r\n", "\n")
                    .replace('\n', workspace.document.newline());
                self.completion = None;
                self.edit(workspace, workspace.document.selection.range(), &text, None);
            }
            Err(_) => workspace.warn("What is on the clipboard is not text"),
        }
    }

    fn back(&mut self, workspace: &mut Workspace) -> bool {
        let selection = &mut workspace.document.selection;
        self.completion.take().is_some()
            || self.bar.take().is_some()
            || self.banner.take().is_some()
            || !std::mem::replace(selection, Selection::at(selection.caret)).is_empty()
    }

    fn return_to(&mut self, _spot: Point) {
        self.completion = None;
    }

    fn text(&mut self, character: char, workspace: &mut Workspace) {
        self.idle = 0;
        match self.bar {
            Some(_) => self.type_in_bar(&character.to_string(), workspace),
            None => self.type_character(character, workspace),
        }
    }

    fn tick(&mut self, workspace: &mut Workspace) -> bool {
        self.idle += 1;
        let due = self.idle == CHECK_DELAY && workspace.document.text().len() <= LARGEST_CHECKED;
        let found = due && self.check(workspace);
        found
            | self.drag_past_edge(workspace)
            | (self.idle <= BLINKING && self.idle.is_multiple_of(BLINK))
    }

    fn hide(&mut self, _workspace: &mut Workspace) {
        (self.completion, self.banner) = (None, None);
    }
}

impl CodePane {
    /// Looks for a mistake without running anything, and tells whether it found a new one.
    fn check(&mut self, workspace: &mut Workspace) -> bool {
        if std::mem::replace(&mut self.checked, true) {
            return false;
        }
        workspace.read();
        let in_data = workspace.problems.first().cloned();
        let (text, caret) = (
            workspace.document.text(),
            workspace.document.selection.caret,
        );
        self.mistake = in_data.or_else(|| typein_advice::check::while_typing(text, caret));
        self.mistake.is_some()
    }

    fn show_problem(&mut self, workspace: &mut Workspace) {
        let problem = workspace.problem.take().or_else(|| {
            self.check(workspace);
            self.mistake
                .clone()
                .or(self.banner.take().map(|(problem, _)| problem))
        });
        let Some(problem) = problem else {
            return workspace.say("No mistake shows without running the cart");
        };
        let document = &mut workspace.document;
        let line = problem
            .line
            .checked_sub(1)
            .map(|line| line.min(document.lines.last()));
        let column = problem.columns.as_ref().map(|columns| columns.start);
        self.banner = Some((problem, document.lines.last()));
        self.bar = None;
        if let Some(line) = line {
            let column = column.unwrap_or(indent::of(document.line(line)).len());
            let span = document.span(line);
            document.selection = Selection::at(document.settled(span.end.min(span.start + column)));
            self.center(document);
        }
    }

    fn caret_is_lit(&self) -> bool {
        self.idle >= BLINKING || (self.idle / BLINK).is_multiple_of(2)
    }
}
