//! What has the player's input.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Menu,
    /// A cart is running.
    Playing,
    /// The cart has failed or quit.
    Stopped,
    Editing,
    /// The Esc panel or the share panel is open, over the menu or a game.
    Panel,
    /// The screen for changing keys.
    Controls,
    /// Something would be lost without an answer. It covers all the others.
    Question,
}
