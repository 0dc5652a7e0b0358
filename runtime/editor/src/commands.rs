//! The commands: each action's name, keys and condition. Key presses, hover tips and the list of
//! keys all come from these tables.

use typein_machine::{Key, Stroke};

use crate::action::Direction::{Down, Left, Right, Up};
use crate::action::{Action, Navigation, Tab, Tool};

#[derive(Clone, Copy, Debug)]
pub struct Command {
    pub action: Action,
    /// Empty for what needs no telling, such as that Left goes left.
    pub name: &'static str,
    /// Parted by spaces, the usual one first.
    keys: &'static str,
    pub needs: Option<Need>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Past,
    Future,
    /// Something to cut, flip or turn.
    Selection,
}

impl Command {
    const fn needs(mut self, need: Need) -> Self {
        self.needs = Some(need);
        self
    }

    /// The one to show.
    pub fn key(&self, in_browser: bool) -> &'static str {
        let works = |keys: &&str| !in_browser || !BROWSERS_OWN.contains(keys);
        self.keys.split(' ').find(works).unwrap_or_default()
    }

    fn answers(&self, stroke: Stroke) -> bool {
        self.keys.split(' ').any(|keys| {
            let name = keys.rsplit('+').next().unwrap_or_default();
            is_named(stroke.key, name)
                && ["Ctrl+", "Shift+", "Alt+"].map(|held| keys.contains(held))
                    == [stroke.ctrl, stroke.shift, stroke.alt]
        })
    }
}

const fn command(action: Action, name: &'static str, keys: &'static str) -> Command {
    Command {
        action,
        name,
        keys,
        needs: None,
    }
}

/// No page is ever given these.
const BROWSERS_OWN: [&str; 5] = [
    "Ctrl+W",
    "Ctrl+Tab",
    "Ctrl+Shift+Tab",
    "Ctrl+PageDown",
    "Ctrl+PageUp",
];

// Alt goes only with keys that type nothing, since on some layouts Alt+5 is a bracket.
#[rustfmt::skip]
pub const EVERYWHERE: &[Command] = &[
    command(Action::Run, "Run", "F5 Ctrl+R"),
    command(Action::Rerun, "Run, and replay", "F7"),
    command(Action::Save, "Save", "Ctrl+S"),
    command(Action::Undo, "Undo", "Ctrl+Z").needs(Need::Past),
    command(Action::Redo, "Redo", "Ctrl+Y Ctrl+Shift+Z").needs(Need::Future),
    command(Action::Copy, "Copy", "Ctrl+C Ctrl+Insert").needs(Need::Selection),
    command(Action::Cut, "Cut", "Ctrl+X Shift+Delete").needs(Need::Selection),
    command(Action::Paste, "Paste", "Ctrl+V Shift+Insert"),
    command(Action::SelectAll, "Select all", "Ctrl+A"),
    command(Action::Show(Tab::Code), "Code", "Ctrl+1"),
    command(Action::Show(Tab::Sprites), "Sprites", "Ctrl+2"),
    command(Action::Show(Tab::Map), "Map", "Ctrl+3"),
    command(Action::Show(Tab::Effects), "Effects", "Ctrl+4"),
    command(Action::Show(Tab::Tunes), "Tunes", "Ctrl+5"),
    command(Action::NextTab(1), "Next editor", "Ctrl+Tab Ctrl+PageDown Alt+PageDown"),
    command(Action::NextTab(-1), "Previous editor", "Ctrl+Shift+Tab Ctrl+PageUp Alt+PageUp"),
    command(Action::Check, "Check the cart", "Ctrl+B"),
    command(Action::Import, "Import art", "Ctrl+O"),
    command(Action::Share, "Share", "F4"),
    command(Action::ListKeys, "List the keys", "F1"),
    command(Action::Back, "Close, or deselect", "Esc"),
    command(Action::Leave, "Leave the editors", "Ctrl+W F10"),
];

#[rustfmt::skip]
const ARROWS: &[Command] = &[
    command(Action::Step(Left), "", "Left"),
    command(Action::Step(Right), "", "Right"),
    command(Action::Step(Up), "", "Up"),
    command(Action::Step(Down), "", "Down"),
];

#[rustfmt::skip]
const CODE: &[Command] = &[
    command(Action::Find, "Find", "Ctrl+F"),
    command(Action::FindNext(1), "Find the next", "Ctrl+G"),
    command(Action::FindNext(-1), "Find the previous", "Ctrl+Shift+G"),
    command(Action::Replace, "Find and replace", "Ctrl+H Ctrl+Shift+F"),
    command(Action::ReplaceOne, "Replace this one", "Ctrl+Enter"),
    command(Action::ReplaceAll, "Replace all", "Ctrl+Shift+Enter"),
    command(Action::GoToLine, "Go to a line", "Ctrl+L"),
    command(Action::ShowProblem, "Go to the mistake", "Ctrl+J"),
    command(Action::Proof, "Check a printed code", "Ctrl+P"),
    command(Action::Complete, "Complete the name", "Ctrl+Space"),
    command(Action::Help, "Help on the name", "F12 Ctrl+U"),
    command(Action::Comment, "Comment out, or in", "Ctrl+K Ctrl+/"),
    command(Action::Duplicate, "Duplicate lines", "Ctrl+D"),
    command(Action::Shove(Up), "Move lines up", "Alt+Up"),
    command(Action::Shove(Down), "Move lines down", "Alt+Down"),
    command(Action::Indent, "Indent, or complete", "Tab"),
    command(Action::Outdent, "Outdent", "Shift+Tab"),
    command(Action::Fold, "Fold this block", "Ctrl+E"),
    command(Action::FoldAll, "Fold all blocks", "Ctrl+Shift+E"),
    command(Action::Leap(Up), "Previous function", "Ctrl+Up"),
    command(Action::Leap(Down), "Next function", "Ctrl+Down"),
    command(Action::Leap(Left), "", "Ctrl+Left Alt+Left"),
    command(Action::Leap(Right), "", "Ctrl+Right Alt+Right"),
    command(Action::DeleteWord(Left), "", "Ctrl+Backspace Alt+Backspace"),
    command(Action::DeleteWord(Right), "", "Ctrl+Delete"),
    command(Action::Top, "", "Ctrl+Home"),
    command(Action::Bottom, "", "Ctrl+End"),
    command(Action::Home, "", "Home"),
    command(Action::End, "", "End"),
    command(Action::Page(-1), "", "PageUp"),
    command(Action::Page(1), "", "PageDown"),
    command(Action::Enter, "", "Enter"),
    command(Action::Backspace, "", "Backspace"),
    command(Action::Delete, "", "Delete"),
];

#[rustfmt::skip]
const PAINTING: &[Command] = &[
    command(Action::Tool(Tool::Pencil), "Pencil", "P"),
    command(Action::Tool(Tool::Fill), "Fill", "F"),
    command(Action::Tool(Tool::Line), "Line", "L"),
    command(Action::Tool(Tool::Rectangle), "Rectangle", "R"),
    command(Action::Tool(Tool::FullRectangle), "Filled rectangle", "Shift+R"),
    command(Action::Tool(Tool::Ellipse), "Ellipse", "E"),
    command(Action::Tool(Tool::FullEllipse), "Filled ellipse", "Shift+E"),
    command(Action::Tool(Tool::Picker), "Pick", "I"),
    command(Action::Tool(Tool::Select), "Select and move", "S"),
    command(Action::FlipAcross, "Flip left to right", "H").needs(Need::Selection),
    command(Action::FlipDown, "Flip top to bottom", "V").needs(Need::Selection),
    command(Action::Rotate, "Turn clockwise", "T").needs(Need::Selection),
    command(Action::Delete, "Clear", "Delete Backspace").needs(Need::Selection),
    command(Action::Grid, "Show the grid", "G"),
];

#[rustfmt::skip]
const SPRITES: &[Command] = &[
    command(Action::Size(1), "8x8 pixels", "1"),
    command(Action::Size(2), "16x16 pixels", "2"),
    command(Action::Size(4), "32x32 pixels", "3"),
    command(Action::NextColor(-1), "Previous colour", "Z"),
    command(Action::NextColor(1), "Next colour", "X"),
    command(Action::Frames(-1), "Fewer frames", "Shift+A"),
    command(Action::Frames(1), "More frames", "A"),
    command(Action::Rate(-1), "Animate slower", "Shift+D"),
    command(Action::Rate(1), "Animate faster", "D"),
    command(Action::Shove(Left), "", "Shift+Left"),
    command(Action::Shove(Right), "", "Shift+Right"),
    command(Action::Shove(Up), "", "Shift+Up"),
    command(Action::Shove(Down), "", "Shift+Down"),
];

#[rustfmt::skip]
const MAP: &[Command] = &[
    command(Action::Tool(Tool::Hand), "Pan", "M"),
    command(Action::Zoom(1), "Zoom in", "PageUp Equal"),
    command(Action::Zoom(-1), "Zoom out", "PageDown Minus"),
    command(Action::Home, "The first screen", "Home"),
    command(Action::Leap(Left), "", "Shift+Left"),
    command(Action::Leap(Right), "", "Shift+Right"),
    command(Action::Leap(Up), "", "Shift+Up"),
    command(Action::Leap(Down), "", "Shift+Down"),
];

// No plain letter is a command here: the letters are the piano.
#[rustfmt::skip]
const SOUND: &[Command] = &[
    command(Action::Play, "Play, or stop", "Space"),
    command(Action::PlayFromCursor, "Play from the cursor", "Shift+Space"),
    command(Action::Loop, "Loop", "Ctrl+L"),
    command(Action::Page(-1), "Previous sound", "PageUp"),
    command(Action::Page(1), "Next sound", "PageDown"),
    command(Action::Tempo(-1), "Slower", "Alt+Down"),
    command(Action::Tempo(1), "Faster", "Alt+Up"),
    command(Action::Division(-1), "Longer steps", "Ctrl+Right"),
    command(Action::Division(1), "Shorter steps", "Ctrl+Left"),
    command(Action::Zoom(1), "Zoom in", "Alt+Right Equal"),
    command(Action::Zoom(-1), "Zoom out", "Alt+Left Minus"),
    command(Action::Leap(Up), "An octave up", "Ctrl+Up"),
    command(Action::Leap(Down), "An octave down", "Ctrl+Down"),
    command(Action::Backspace, "Erase a step back", "Backspace"),
    command(Action::Delete, "Erase", "Delete"),
    command(Action::EndHere, "End at the cursor", "Ctrl+End"),
    command(Action::EditAsText, "Edit as text", "Ctrl+E"),
    command(Action::Home, "", "Home"),
    command(Action::End, "", "End"),
];

#[rustfmt::skip]
const TUNES: &[Command] = &[
    command(Action::Indent, "Next channel", "Tab"),
    command(Action::Outdent, "Previous channel", "Shift+Tab"),
];

/// While a question or a page is open, whatever is held with them.
const OVERLAY: &[(Navigation, &str)] = &[
    (Navigation::Step(-1), "Up Left"),
    (Navigation::Step(1), "Down Right Tab"),
    (Navigation::Page(-1), "PageUp"),
    (Navigation::Page(1), "PageDown"),
    (Navigation::Accept, "Enter"),
    (Navigation::Close, "Esc"),
    (Navigation::ClosePage, "F1 F12"),
];

/// A key that changes what the mouse or another key does while it is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Shift,
    Ctrl,
    Space,
}

impl Modifier {
    pub fn is(self, key: Key) -> bool {
        let name = match self {
            Self::Shift => "Shift",
            Self::Ctrl => "Ctrl",
            Self::Space => "Space",
        };
        is_named(key, name)
    }
}

/// Whether the tables here call `key` by this name.
fn is_named(key: Key, name: &str) -> bool {
    let name = match name {
        "Esc" => "escape",
        "/" => "slash",
        other => other,
    };
    name.eq_ignore_ascii_case(key.name())
}

/// The commands that one editor adds to [`EVERYWHERE`].
pub fn of(tab: Tab) -> impl Iterator<Item = &'static Command> {
    let tables: &[&[Command]] = match tab {
        Tab::Code => &[CODE, ARROWS],
        Tab::Sprites => &[PAINTING, SPRITES, ARROWS],
        Tab::Map => &[PAINTING, MAP, ARROWS],
        Tab::Effects => &[SOUND, ARROWS],
        Tab::Tunes => &[SOUND, TUNES, ARROWS],
    };
    tables.iter().copied().flatten()
}

/// What the mouse and the unnamed keys do in one editor, for the list of keys.
pub fn gestures(tab: Tab) -> &'static [(&'static str, &'static str)] {
    match tab {
        Tab::Code => &[("Check a printed code", "Click the code")],
        Tab::Sprites => &[
            ("Pick a colour", "Right click"),
            ("Choose a sprite", "Arrows"),
            ("Roll the pixels", "Shift+Arrows"),
        ],
        Tab::Map => &[
            ("Pick a stamp", "Right drag"),
            ("Pan", "Space+drag"),
            ("Zoom", "Wheel"),
            ("The next screen", "Shift+Arrows"),
        ],
        Tab::Effects | Tab::Tunes => &[
            ("Enter notes", "Z to M, Q to P"),
            ("Select", "Shift+drag"),
            ("Transpose selection", "Up, Down"),
            ("Erase", "Right drag"),
            ("Scroll along", "Shift+Wheel"),
        ],
    }
}

fn all(tab: Tab) -> impl Iterator<Item = &'static Command> {
    of(tab).chain(EVERYWHERE)
}

/// The command for a key press. Shift, where it makes no command of its own, is left for the editor
/// to read, as it does to select.
pub fn for_stroke(tab: Tab, stroke: Stroke) -> Option<&'static Command> {
    let find = |stroke| all(tab).find(|command| command.answers(stroke));
    find(stroke).or_else(|| {
        find(Stroke {
            shift: false,
            ..stroke
        })
    })
}

pub fn for_action(tab: Tab, action: Action) -> Option<&'static Command> {
    all(tab).find(|command| command.action == action)
}

pub fn for_overlay(key: Key) -> Option<Navigation> {
    OVERLAY
        .iter()
        .find(|(_, names)| names.split(' ').any(|name| is_named(key, name)))
        .map(|&(navigation, _)| navigation)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_exists_and_has_one_meaning() {
        let strokes: Vec<_> = Key::all()
            .flat_map(|key| {
                (0..8).map(move |held| Stroke {
                    key,
                    ctrl: held & 1 > 0,
                    shift: held & 2 > 0,
                    alt: held & 4 > 0,
                })
            })
            .collect();
        for tab in Tab::ALL {
            let mut taken = Vec::new();
            for command in all(tab) {
                let own: Vec<_> = strokes
                    .iter()
                    .filter(|&&stroke| command.answers(stroke))
                    .collect();
                assert_eq!(own.len(), command.keys.split(' ').count(), "{command:?}");
                assert!(
                    !own.iter().any(|stroke| taken.contains(stroke)),
                    "{command:?}"
                );
                assert_ne!(command.key(true), "", "{command:?} has no key in a browser");
                taken.extend(own);
            }
        }
    }
}
