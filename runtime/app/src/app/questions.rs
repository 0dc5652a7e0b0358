//! The questions that come up when something would otherwise be lost.

use typein_console::Datum;
use typein_machine::Event;
use typein_shell::{Nav, Panel, Row};

use super::App;
use super::panels::{Open, offered};
use crate::command::Command;
use crate::platform::Platform;
use crate::saves::{Dispute, SaveId};
use crate::writes::Subject;

/// A question takes no answer until the keys have been left alone for this long, since the player
/// may still be playing.
pub const STARTLED_TICKS: u32 = 45;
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
        let mut saves = self.saves.all.iter();
        let due = saves.find(|(_, save)| save.dispute().is_some() && save.may_interrupt());
        if let Some((&id, _)) = due {
            self.ask(Question::Dispute(id));
            self.startled = STARTLED_TICKS;
        }
    }

    pub(super) fn navigate_question(&mut self, nav: Nav) -> Option<Command> {
        let panel = self.question_panel(&self.question.as_ref()?.kind)?;
        panel.navigate(
            nav,
            &mut self.question.as_mut()?.selected,
            self.devices.in_hand,
        )
    }

    /// The question stays for as long as there are more keys to ask about.
    pub(super) fn settle_dispute(&mut self, keeps_mine: bool, for_all: bool) {
        if let Some(Open {
            kind: Question::Dispute(id),
            selected,
        }) = &mut self.question
            && let Some(save) = self.saves.all.get_mut(id)
        {
            save.settle(keeps_mine, for_all);
            *selected = 0;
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
        let own_file = Row::new("Save in the cart's own file", Command::SaveEdits);
        let folders = self
            .spare_folders
            .iter()
            .enumerate()
            .map(|(index, folder)| {
                let label = format!("Save in {}", folder.label);
                (true, Row::new(label, Command::SaveIn(index)))
            });
        let rest = [
            (true, Row::new("Choose a place…", Command::ChoosePlace)),
            (true, Row::new("Go back", Command::GoBack)),
            (is_closing, Row::new("Close, and lose it", Command::GiveUp)),
        ];
        let first = [(
            subject == Subject::Edits
                && self
                    .workbench
                    .as_ref()
                    .is_some_and(|bench| !bench.has_failed),
            own_file,
        )];
        let rows = offered(first.into_iter().chain(folders).chain(rest));
        Panel::new("Where should it be saved?", rows, Command::GoBack).with_text(text)
    }
}

/// What is stored comes first, since Enter chooses it.
fn dispute_panel(title: &str, dispute: &Dispute<'_>) -> Panel<Command> {
    let mut name = shortened(&dispute.key.to_string());
    let (mut mine, mut theirs) = (dispute.mine, dispute.theirs);
    // Two tables would look alike in a row, so it shows the first place where they differ.
    while let (Some(Datum::Table(one)), Some(Datum::Table(other))) = (mine, theirs)
        && let Some(key) =
            (one.keys().chain(other.keys())).find(|key| one.get(key) != other.get(key))
    {
        name = format!(
            "{} (in its {})",
            shortened(&dispute.key.to_string()),
            shortened(&key.to_string())
        );
        (mine, theirs) = (one.get(key), other.get(key));
    }
    let shown = |value: Option<&Datum>| value.map_or("nothing".into(), Datum::to_string);
    let row = |label: String, mine: bool, for_all: bool| {
        (
            !for_all || dispute.others > 0,
            Row::new(label, Command::Keep { mine, for_all }),
        )
    };
    let count = dispute.others + 1;
    let rows = [
        row(format!("The other window: {}", shown(theirs)), false, false),
        row(format!("This window: {}", shown(mine)), true, false),
        row(
            format!("The other window, for all {count} keys"),
            false,
            true,
        ),
        row(format!("This window, for all {count} keys"), true, true),
    ];
    let text = format!(
        "Another window or tab has saved a different {name} for {}.",
        shortened(title)
    );
    Panel::new("Whose should be kept?", offered(rows), Command::GoBack).with_text(text)
}

/// A cart's own words may be of any length, and must leave room for the console's.
pub fn shortened(words: &str) -> String {
    let mut short: String = words.chars().take(LONGEST_NAME).collect();
    if short.len() < words.len() {
        short.push('…');
    }
    short.replace(char::is_control, " ")
}
