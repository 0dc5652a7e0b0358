//! All of a cart's mistakes at once, on a page.

use typein_advice::check::{MOST_PROBLEMS, check};
use typein_cart::Problem;
use typein_machine::{Color, Px};

use super::Editor;
use crate::action::Action;
use crate::overlay::{Overlay, Page};
use crate::ui::{LETTER, wrapped};

/// Room for a line's number.
const MARGIN: Px = 11 * LETTER;

impl Editor {
    /// Lists some mistakes, over the first of them.
    pub fn show_problems(&mut self, title: &str, problems: &[Problem]) {
        let Some(first) = problems.first() else {
            return;
        };
        self.workspace.problem = Some(first.clone());
        self.act(Action::ShowProblem);
        let (mut page, mut row) = (Page::new(title), 0);
        for problem in problems.iter().take(MOST_PROBLEMS) {
            if problem.line > 0 {
                page.put(row, 0, &format!("Line {}", problem.line), Color::PINK);
            }
            let hint = problem.hint.as_deref().unwrap_or_default();
            for (words, color) in [(&*problem.message, Color::WHITE), (hint, Color::YELLOW)] {
                for line in wrapped(words, Page::WIDTH - MARGIN) {
                    page.put(row, MARGIN, line, color);
                    row += 1;
                }
            }
            row += 1;
        }
        self.workspace.overlay = Some(Overlay::Page(page));
    }

    /// What `typein check` does.
    pub(super) fn check(&mut self) {
        let findings = check(self.text());
        let title = match findings.problems.len() {
            0 => return self.notify("No problems found"),
            1 => "1 problem".into(),
            count if findings.cut_short => format!("The first {count} problems"),
            count => format!("{count} problems"),
        };
        self.show_problems(&title, &findings.problems);
    }
}
