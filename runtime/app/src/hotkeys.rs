//! The keys that the console keeps for itself. The editors have a table of their own.

use typein_machine::Event;

use crate::command::Command;
use crate::mode::Mode;

/// What a hotkey's condition may look at.
#[derive(Clone, Copy)]
pub struct Situation {
    pub mode: Mode,
    pub has_game: bool,
    /// The editors are open, perhaps behind a run.
    pub has_editors: bool,
}

enum Trigger {
    /// A key by the player's layout, with nothing else held.
    Plain(&'static str),
    Ctrl(&'static str),
    Alt(&'static str),
    /// A key by its place, which does not repeat while it is held.
    Once(&'static str),
    /// Start on any pad.
    Start,
}

type Condition = fn(Situation) -> bool;

const ALWAYS: Condition = |_| true;
const OUTSIDE_EDITORS: Condition = |now| !matches!(now.mode, Mode::Editing | Mode::Question);
const PLAYING: Condition = |now| now.mode == Mode::Playing;
const TRYING_EDITS: Condition = |now| OUTSIDE_EDITORS(now) && now.has_editors;
const PLAYING_EDITS: Condition = |now| PLAYING(now) && now.has_editors;
/// In a game these keys are the cart's.
const AT_MENU: Condition = |now| OUTSIDE_EDITORS(now) && !now.has_game && !now.has_editors;

/// The first row that fits is taken.
#[rustfmt::skip]
const HOTKEYS: &[(Trigger, Condition, Command)] = &[
    (Trigger::Plain("escape"), PLAYING_EDITS,   Command::Edit),
    (Trigger::Start,           PLAYING_EDITS,   Command::Edit),
    (Trigger::Plain("escape"), PLAYING,         Command::Options),
    (Trigger::Start,           PLAYING,         Command::Options),
    (Trigger::Plain("f2"),     OUTSIDE_EDITORS, Command::Edit),
    (Trigger::Once("f3"),      OUTSIDE_EDITORS, Command::Readout),
    (Trigger::Plain("f4"),     OUTSIDE_EDITORS, Command::Share),
    (Trigger::Plain("f5"),     TRYING_EDITS,    Command::RunAgain),
    (Trigger::Ctrl("r"),       TRYING_EDITS,    Command::RunAgain),
    (Trigger::Plain("f6"),     OUTSIDE_EDITORS, Command::TakeCover),
    (Trigger::Plain("f7"),     OUTSIDE_EDITORS, Command::Rerun),
    (Trigger::Once("f8"),      OUTSIDE_EDITORS, Command::Screenshot),
    (Trigger::Once("f9"),      OUTSIDE_EDITORS, Command::Gif),
    (Trigger::Plain("f11"),    ALWAYS,          Command::Fullscreen),
    (Trigger::Alt("enter"),    ALWAYS,          Command::Fullscreen),
    (Trigger::Ctrl("c"),       AT_MENU,         Command::CopyCart),
    (Trigger::Ctrl("o"),       AT_MENU,         Command::Open),
    (Trigger::Ctrl("v"),       AT_MENU,         Command::PasteCart),
];

pub fn command_for(event: Event, now: Situation) -> Option<Command> {
    let fits =
        |(trigger, when, _): &&(Trigger, Condition, _)| trigger.is_set_off(event) && when(now);
    HOTKEYS.iter().find(fits).map(|&(.., command)| command)
}

impl Trigger {
    fn is_set_off(&self, event: Event) -> bool {
        match (self, event) {
            (Self::Plain(name), Event::Stroke(stroke)) => {
                stroke.key.name() == *name && !stroke.ctrl && !stroke.alt
            }
            (Self::Ctrl(name), Event::Stroke(stroke)) => {
                stroke.key.name() == *name && stroke.ctrl && !stroke.alt
            }
            (Self::Alt(name), Event::Stroke(stroke)) => stroke.key.name() == *name && stroke.alt,
            (Self::Once(name), Event::Key { key, down }) => key.name() == *name && down,
            (Self::Start, Event::Start) => true,
            _ => false,
        }
    }
}
