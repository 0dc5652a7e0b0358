//! Holds a line to the code that a listing prints beside it, and offers the repair.

use typein_cart::listing::{Code, Listing};

use super::CodePane;
use crate::action::Action;
use crate::document::Selection;
use crate::overlay::Question;
use crate::workspace::Workspace;

const MOST_REPAIRS: usize = 5;

impl CodePane {
    pub(super) fn proof(&mut self, workspace: &mut Workspace) {
        let typed = self
            .bar
            .as_mut()
            .map(|bar| std::mem::take(&mut bar.typed))
            .unwrap_or_default();
        let code: Code = match typed.trim().parse() {
            Ok(code) => code,
            Err(error) => return workspace.warn(format!("Not a code: {error}")),
        };
        let number = workspace.document.caret_line() + 1;
        let listing = Listing::new(workspace.document.text());
        if listing.code(number) == Some(code) {
            // So that a page of codes can be typed one after another.
            if let Some(next) = (number + 1..=listing.line_count())
                .find(|&next| listing.code(next) != Some(Code::NOTHING))
            {
                workspace.document.selection =
                    Selection::at(workspace.document.lines.start(next - 1));
            }
            return workspace.say(format!("✓ Line {number} is right"));
        }
        self.repairs = typein_advice::repairs(&listing, number, code);
        self.repairs.truncate(MOST_REPAIRS);
        let mut about = String::new();
        if let Some(other) = listing.find_near(number, code) {
            about = format!(
                "Line {other} has that code, so a line above may be missing or doubled.\n\n"
            );
        }
        about += &match self.repairs.first() {
            None => "No single slip explains it. Compare the line with the page, or type it again."
                .into(),
            Some(best) => {
                let typed = workspace.document.line(number - 1).trim();
                format!(
                    "You typed\n{}\nWith one slip mended, it has that code:",
                    pointing(typed, best.trim())
                )
            }
        };
        let mut question = Question::new(
            format!("Line {number} does not have the code {code}"),
            about,
        );
        for (index, repair) in self.repairs.iter().enumerate() {
            question = question.choice(repair.trim(), Action::Repair(index));
        }
        workspace.ask(question.choice("Leave it as it is", Action::Back));
    }

    pub(super) fn repair(&mut self, index: usize, workspace: &mut Workspace) {
        let line = workspace.document.caret_line();
        if let Some(repair) = std::mem::take(&mut self.repairs).get(index)
            && self.edit(workspace, workspace.document.span(line), repair, None)
        {
            workspace.say(format!("✓ Line {} is mended", line + 1));
        }
    }
}

/// The part of `typed` where it first differs from `mended`, over an arrow to the place.
fn pointing(typed: &str, mended: &str) -> String {
    const SHOWN: usize = 44;
    let same = typed
        .chars()
        .zip(mended.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let first = same.saturating_sub(SHOWN - 8);
    let part: String = typed.chars().skip(first).take(SHOWN).collect();
    format!(" {part}\n {}↑", " ".repeat(same - first))
}
