//! What each editor does for the frame around it.

use typein_machine::{Key, MouseButton, Point};

use crate::action::{Action, Dial};
use crate::ui::Ui;
use crate::workspace::Workspace;

/// What the mouse did over an editor's own area. It is at [`Workspace::pointer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// `clicks` is 2 for a double click.
    Press {
        button: MouseButton,
        clicks: u8,
    },
    Drag,
    Release,
    Wheel(i64),
}

pub trait Pane {
    /// Called when it comes into sight, and after every change to the text.
    fn load(&mut self, workspace: &mut Workspace);

    fn draw(&mut self, ui: &mut Ui, workspace: &Workspace);

    fn act(&mut self, action: Action, workspace: &mut Workspace);

    fn gesture(&mut self, gesture: Gesture, workspace: &mut Workspace);

    fn paste(&mut self, text: &str, workspace: &mut Workspace);

    /// Closes or deselects something, if there is anything.
    fn back(&mut self, workspace: &mut Workspace) -> bool;

    fn has_selection(&self) -> bool {
        true
    }

    /// Shows the [`Place::spot`](crate::document::Place::spot) of an edit that was undone.
    fn return_to(&mut self, _spot: Point) {}

    fn text(&mut self, _character: char, _workspace: &mut Workspace) {}

    /// A physical key that is no command.
    fn key(&mut self, _key: Key, _workspace: &mut Workspace) {}

    /// A slider is moving. A [`Gesture::Release`] follows.
    fn turn(&mut self, _dial: Dial, _value: i32) {}

    /// Tells whether it looks different now.
    fn tick(&mut self, _workspace: &mut Workspace) -> bool {
        false
    }

    /// It is going out of sight.
    fn hide(&mut self, _workspace: &mut Workspace) {}
}
