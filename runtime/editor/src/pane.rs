//! What each editor does for the frame around it.

use typein_machine::{Key, MouseButton, Point};

use crate::action::{Action, Dial};
use crate::desk::Desk;
use crate::ui::Ui;

/// What the mouse did over an editor's own area. It is at [`Desk::pointer`].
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
    fn load(&mut self, desk: &mut Desk);

    fn draw(&mut self, ui: &mut Ui, desk: &Desk);

    fn act(&mut self, action: Action, desk: &mut Desk);

    fn gesture(&mut self, gesture: Gesture, desk: &mut Desk);

    fn paste(&mut self, text: &str, desk: &mut Desk);

    /// Closes or deselects something, if there is anything.
    fn back(&mut self, desk: &mut Desk) -> bool;

    fn has_selection(&self) -> bool {
        true
    }

    /// Shows the [`Place::spot`](crate::document::Place::spot) of an edit that was undone.
    fn return_to(&mut self, _spot: Point) {}

    fn text(&mut self, _character: char, _desk: &mut Desk) {}

    /// A physical key that is no command.
    fn key(&mut self, _key: Key, _desk: &mut Desk) {}

    /// A slider is moving. A [`Gesture::Release`] follows.
    fn turn(&mut self, _dial: Dial, _value: i32) {}

    /// Tells whether it looks different now.
    fn tick(&mut self, _desk: &mut Desk) -> bool {
        false
    }

    /// It is going out of sight.
    fn hide(&mut self, _desk: &mut Desk) {}
}
