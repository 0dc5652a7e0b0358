//! Everything that a hotkey, a row of a panel or a footer can ask for.

use typein_convert::Format;
use typein_shell::Nav;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Moves about the screen that shows, as an arrow, Enter or Esc would.
    Navigate(Nav),
    /// Opens the Esc panel.
    Options,
    /// Closes a panel.
    Resume,
    /// Closes the circle, and starts the cart again.
    Restart,
    /// Starts it again at once, as the editors have it.
    RunAgain,
    /// Replays the moves from before a reload.
    Rerun,
    Menu,
    Quit,

    Controls,
    Volume(i32),
    Scale(i32),
    Fullscreen,
    Readout,

    NewCart,
    /// Opens the editors, or goes back to them.
    Edit,
    /// Opens them on the last copy of a built-in cart, or on a new one.
    EditCopy {
        is_earlier: bool,
    },
    /// Asks whether to delete the cart that the menu is on.
    OfferDelete,
    Delete,
    TakeCover,

    Share,
    /// The rest of the share panel.
    ShareMore,
    Export(Format),
    /// Lists the systems that a program can be made for, or makes one if there is only this.
    OfferPrograms,
    KeepInCarts,
    CopyCart,
    CopyLink,
    PasteCart,
    /// Asks for files to open.
    Open,
    /// All the user's carts, in one file.
    ExportAll,
    Screenshot,
    Gif,

    /// Lists the saves of other carts with this one's title and author.
    OfferSaves,
    /// By its place in that list.
    CopySave(usize),
    /// Answers for a key that two windows have both saved, or for all such keys.
    Keep {
        mine: bool,
        for_all: bool,
    },

    // Answers for work that is in no file.
    SaveEdits,
    /// By its place among the spare folders.
    SaveIn(usize),
    ChoosePlace,
    GiveUp,
    GoBack,
}
