//! The commands that work in every editor.

use typein_machine::{Color, Px};

use super::Editor;
use crate::action::{Action, Tab};
use crate::commands::{self, Command, Need};
use crate::document::Place;
use crate::overlay::{Overlay, Page, Question};
use crate::request::Request;
use crate::ui::{LETTER, width};

impl Editor {
    pub(super) fn is_met(&mut self, need: Need) -> bool {
        match need {
            Need::Past => self.workspace.document.has_past(),
            Need::Future => self.workspace.document.has_future(),
            Need::Selection => self.panes.get(self.tab).has_selection(),
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        let need = commands::for_action(self.tab, action).and_then(|command| command.needs);
        if need.is_some_and(|need| !self.is_met(need)) {
            return;
        }
        let covered = self.workspace.overlay.take().is_some();
        // An answer to a failed save still leads out, but nothing else does.
        self.leave_when_saved &= covered
            && matches!(
                action,
                Action::Save | Action::Overwrite | Action::SaveCopy | Action::SaveElsewhere
            );
        match action {
            Action::Show(tab) => self.show(tab),
            Action::NextTab(by) => {
                let next = (self.tab as i8 + by).rem_euclid(Tab::ALL.len() as i8);
                self.show(Tab::ALL[next as usize]);
            }
            Action::Run => self.go(Request::Run),
            Action::Rerun => self.go(Request::Rerun),
            Action::Save => self.workspace.requests.push(Request::Save),
            Action::Overwrite => self.workspace.requests.push(Request::Overwrite),
            Action::SaveCopy => self.workspace.requests.push(Request::SaveCopy),
            Action::SaveElsewhere => self.workspace.requests.push(Request::SaveElsewhere),
            Action::Check => self.check(),
            Action::Import => self.workspace.requests.push(Request::Import),
            Action::Share => self.go(Request::Share),
            Action::Paste => self.workspace.requests.push(Request::Paste),
            Action::SaveAndLeave => {
                self.leave_when_saved = true;
                self.workspace.requests.push(Request::Save);
            }
            Action::Undo => {
                let place = self.workspace.document.undo();
                self.return_to(place);
            }
            Action::Redo => {
                let place = self.workspace.document.redo();
                self.return_to(place);
            }
            Action::ListKeys => {
                self.workspace.overlay = Some(Overlay::Page(key_list(self.tab, self.ui.in_browser)))
            }
            Action::Back if covered => {}
            // Esc also ends a run, so one press too many must not close the editors.
            Action::Back => {
                if !self.panes.get(self.tab).back(&mut self.workspace) {
                    self.ask_to_leave();
                }
            }
            Action::Leave if self.is_modified() => self.ask_to_leave(),
            Action::Leave | Action::Discard => self.go(Request::Leave),
            Action::Reload => self.workspace.requests.push(Request::Reload),
            Action::ShowProblem => {
                self.show(Tab::Code);
                self.panes.get(Tab::Code).act(action, &mut self.workspace);
            }
            _ => self.panes.get(self.tab).act(action, &mut self.workspace),
        }
        self.changed();
        if let Some(next) = self.workspace.next.take() {
            self.act(next);
        }
    }

    fn show(&mut self, tab: Tab) {
        if tab != self.tab {
            self.panes.get(self.tab).hide(&mut self.workspace);
            self.tab = tab;
            self.changed();
        }
    }

    /// Makes a request after which the editors are out of sight, and see no key come up.
    fn go(&mut self, request: Request) {
        self.let_go();
        self.panes.get(self.tab).hide(&mut self.workspace);
        self.workspace.requests.push(request);
    }

    fn return_to(&mut self, place: Option<Place>) {
        if let Some(Place { tab, spot }) = place {
            self.show(tab);
            self.panes.get(tab).return_to(spot);
        }
    }

    fn ask_to_leave(&mut self) {
        let title = "Leave the editors?";
        let question = if self.is_modified() {
            Question::new(
                title,
                format!("{} has changes that are not saved.", self.name),
            )
            .choice("Save and leave", Action::SaveAndLeave)
            .choice("Leave, and lose the changes", Action::Discard)
        } else {
            Question::new(title, "There are no changes to save.").choice("Leave", Action::Leave)
        };
        self.workspace
            .ask(question.choice("Go on editing", Action::Back));
    }
}

/// What a running game adds, and the host carries out.
const IN_A_GAME: [(&str, &str); 2] = [("Back from a game", "Esc"), ("Take a game's cover", "F6")];

fn key_list(tab: Tab, in_browser: bool) -> Page {
    const KEYS: Px = 16 * LETTER;
    let entry = |command: &Command| (command.name, command.key(in_browser));
    let own = commands::of(tab)
        .map(entry)
        .chain(commands::gestures(tab).iter().copied());
    let sections: [(Px, &str, Vec<_>); 2] = [
        (
            0,
            tab.name(),
            own.filter(|(name, _)| !name.is_empty()).collect(),
        ),
        (
            1,
            "Every editor",
            commands::EVERYWHERE
                .iter()
                .map(entry)
                .chain(IN_A_GAME)
                .collect(),
        ),
    ];
    let mut page = Page::new("Keys");
    let mut rows = [0; 2];
    for (column, title, entries) in sections {
        let (x, row) = (
            KEYS + column * (Page::WIDTH / 2),
            &mut rows[column as usize],
        );
        page.put(*row, x + LETTER, title, Color::BLUE);
        for (name, key) in entries {
            *row += 1;
            page.put(*row, x + LETTER, name, Color::SILVER);
            page.put(*row, x - width(key), key, Color::YELLOW);
        }
        *row += 2;
    }
    page
}
