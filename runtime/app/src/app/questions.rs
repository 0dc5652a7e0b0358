//! The questions that come up when something would otherwise be lost.

use typein_console::Datum;
use typein_machine::Event;
use typein_shell::{Nav, Panel, Row};

use super::App;
use super::panels::{Open, offered};
use crate::command::Command;
use crate::mode::Mode;
use crate::platform::Platform;
use crate::saves::{Dispute, SaveId};
use crate::writes::Subject;

/// How long a player may go on playing before they see a question.
const STARTLED_TICKS: u32 = 45;
const LONGEST_NAME: usize = 24;

pub enum Question {
    /// Two windows have saved different values under one key.
    Dispute(SaveId),
    /// Something is in no file. With it, why the last place that was tried did not take it.
    Unsaved(Subject, Option<String>),
}

impl<P: Platform> App<P> {
    pub(super) fn ask(&mut self, kind: Question) {
        if let Some(editor) = self.editor() {
            // The keys that are down now come up elsewhere.
            editor.handle(Event::FocusLost);
        }
        self.question = Some(Open { kind, selected: 0 });
    }

    pub(super) fn drop_question(&mut self) {
        self.question = None;
        self.devices.settle(&self.settings.keys);
    }

    /// Asks what has to be asked, and drops a question that no longer arises.
    pub(super) fn update_question(&mut self) {
        let stands = match self.question.as_ref().map(|open| &open.kind) {
            Some(Question::Dispute(id)) => self.dispute(*id).is_some(),
            Some(Question::Unsaved(subject, _)) if self.closing.is_some() => {
                self.unsaved().contains(subject)
            }
            _ => true,
        };
        if !stands {
            self.drop_question();
        }
        if self.question.is_some() {
            return;
        }
        if self.closing.is_some() {
            return self.go_on_closing();
        }
        let is_playing = self.mode() == Mode::Playing;
        let mut saves = self.saves.all.iter();
        let due = saves
            .find(|(_, save)| save.dispute().is_some() && (!is_playing || save.may_interrupt()));
        if let Some((&id, _)) = due {
            self.ask(Question::Dispute(id));
            self.startled = STARTLED_TICKS;
        }
    }

    pub(super) fn navigate_question(&mut self, nav: Nav) -> Option<Command> {
        let panel = self.question_panel(&self.question.as_ref()?.kind)?;
        panel.navigate(nav, &mut self.question.as_mut()?.selected)
    }

    pub(super) fn settle_dispute(&mut self, keeps_mine: bool) {
        if let Some(Question::Dispute(id)) = self.question.as_ref().map(|open| &open.kind)
            && let Some(save) = self.saves.all.get_mut(id)
        {
            match keeps_mine {
                true => save.keep_mine(),
                false => save.keep_theirs(),
            }
            self.drop_question();
            self.writes.flush();
        }
    }

    pub(super) fn question_panel(&self, question: &Question) -> Option<Panel<Command>> {
        match question {
            Question::Dispute(id) => {
                let title = &self.saves.all.get(id)?.address.cart.title;
                Some(dispute_panel(title, &self.dispute(*id)?))
            }
            Question::Unsaved(subject, cause) => Some(self.unsaved_panel(*subject, cause.as_ref())),
        }
    }

    fn dispute(&self, id: SaveId) -> Option<Dispute<'_>> {
        self.saves.all.get(&id)?.dispute()
    }

    fn unsaved_panel(&self, subject: Subject, cause: Option<&String>) -> Panel<Command> {
        let is_closing = self.closing.is_some();
        let failure = self.writes.failures.get(&subject).filter(|_| is_closing);
        let why = match (cause, failure) {
            (Some(cause), _) => format!(". {cause}"),
            (None, Some(failure)) => format!(": {failure}"),
            (None, None) => String::new(),
        };
        let text = format!("{} could not be written{why}.", self.describe(subject));
        let own_file = Row::new("Save it in its own file", Command::SaveEdits);
        let folders = self
            .spare_folders
            .iter()
            .enumerate()
            .map(|(index, folder)| {
                let label = format!("Save in {}", folder.display());
                (true, Row::new(label, Command::SaveIn(index)))
            });
        let rest = [
            (true, Row::new("Choose a place…", Command::ChoosePlace)),
            (true, Row::new("Go back", Command::GoBack)),
            (is_closing, Row::new("Close, and lose it", Command::GiveUp)),
        ];
        let first = [(is_closing && subject == Subject::Edits, own_file)];
        let rows = offered(first.into_iter().chain(folders).chain(rest));
        Panel::new("Save it somewhere else?", rows, Command::GoBack).with_text(text)
    }
}

/// What is stored comes first, since Enter and Esc choose it.
fn dispute_panel(title: &str, dispute: &Dispute<'_>) -> Panel<Command> {
    let shown = |value: Option<&Datum>| value.map_or("nothing".into(), Datum::to_string);
    let (title, key) = (shortened(title), shortened(&dispute.key.to_string()));
    let others = match dispute.others {
        0 => String::new(),
        count => format!(" (and {count} more)"),
    };
    let rows = vec![
        Row::new(
            format!("The other one's: {}", shown(dispute.theirs)),
            Command::KeepTheirs,
        ),
        Row::new(
            format!("This one's: {}", shown(dispute.mine)),
            Command::KeepMine,
        ),
    ];
    Panel::new("Which should be kept?", rows, Command::KeepTheirs).with_text(format!(
        "Another window has saved {key}{others} for {title}, and this one has a different value."
    ))
}

/// A cart's own words may be of any length, and must leave room for the console's.
pub fn shortened(words: &str) -> String {
    let mut short: String = words.chars().take(LONGEST_NAME).collect();
    if short.len() < words.len() {
        short.push('…');
    }
    short.replace(char::is_control, " ")
}
