//! Find and replace.

use crate::document::{Place, Selection};
use crate::workspace::Workspace;

#[derive(Default)]
pub struct Search {
    pub needle: String,
    pub replacement: String,
    /// Whether letter case counts even for a needle in lower case. It does when replacing.
    pub exact: bool,
    /// Which match is selected, from 1, and how many there are.
    pub tally: (usize, usize),
}

/// `text` in lower case, but for the few letters whose length would change, so that places agree.
fn lowered(text: &str) -> String {
    let lower = |letter: char| {
        let lower = letter.to_lowercase().next();
        lower
            .filter(|lower| lower.len_utf8() == letter.len_utf8())
            .unwrap_or(letter)
    };
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.chars().map(lower).collect()
    }
}

impl Search {
    /// Where each match in `text` starts.
    pub fn matches(&self, text: &str) -> Vec<usize> {
        let starts = |text: &str| text.match_indices(&self.needle).map(|(at, _)| at).collect();
        match () {
            () if self.needle.is_empty() => Vec::new(),
            () if self.exact || self.needle.contains(char::is_uppercase) => starts(text),
            () => starts(&lowered(text)),
        }
    }

    /// Selects the match after the selection, the one before it, or for 0 the first that starts in
    /// it or later. It goes round at the ends.
    pub fn find_next(&mut self, workspace: &mut Workspace, by: i8) {
        let matches = self.matches(workspace.document.text());
        let range = workspace.document.selection.range();
        let from = if by > 0 { range.end } else { range.start };
        let index = matches.partition_point(|&at| at < from) + matches.len()
            - usize::from(by < 0 && !matches.is_empty());
        let Some(index) = index.checked_rem(matches.len()) else {
            self.tally = (0, 0);
            if by != 0 {
                workspace.say("Not found");
            }
            return;
        };
        self.tally = (index + 1, matches.len());
        workspace.document.selection =
            Selection::of(matches[index]..matches[index] + self.needle.len());
    }

    /// Replaces the selection if it is a match, and goes on to the next.
    pub fn replace_one(&mut self, workspace: &mut Workspace) {
        let range = workspace.document.selection.range();
        if !range.is_empty() && workspace.document.selected() == self.needle {
            if let Err(problem) =
                workspace
                    .document
                    .splice(range.clone(), &self.replacement, Place::default(), false)
            {
                return workspace.refuse(problem);
            }
            workspace.document.selection = Selection::at(
                workspace
                    .document
                    .settled(range.start + self.replacement.len()),
            );
        }
        self.find_next(workspace, 0);
    }

    pub fn replace_all(&mut self, workspace: &mut Workspace) {
        let count = self.matches(workspace.document.text()).len();
        if count == 0 {
            return workspace.say("Not found");
        }
        let room = workspace
            .document
            .has_room(count * self.needle.len(), count * self.replacement.len());
        let written = room.map(|()| {
            workspace
                .document
                .text()
                .replace(&self.needle, &self.replacement)
        });
        if workspace.commit(Place::default(), written) {
            workspace.say(format!("Replaced {count}"));
            self.tally = (0, 0);
        }
    }
}
