//! The way out to the host, which alone has files, a clipboard and sound.

use typein_machine::sound::SoundCommand;

/// What the editors ask of their host.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Run [`Editor::text`](crate::Editor::text).
    Run,
    /// Run it, and replay the last run's moves.
    Rerun,
    /// Save it, unless the file has changed on disk.
    Save,
    /// Save it, whatever is on disk.
    Overwrite,
    /// Save it as a new file in the user's folder, and go on with that.
    SaveCopy,
    /// Ask the user for another place, save it there as a new file, and go on with that.
    /// In a browser, download it.
    SaveElsewhere,
    /// Give what the file holds now to [`Editor::reload`](crate::Editor::reload).
    Reload,
    /// Ask for a file of art, and give the result to [`Editor::take_art`](crate::Editor::take_art).
    Import,
    /// Open the share panel.
    Share,
    Copy(String),
    /// Give the clipboard's text to [`Editor::paste`](crate::Editor::paste).
    Paste,
    Sound(SoundCommand),
    /// Close the editors. Whatever is unsaved has been given up.
    Leave,
}
