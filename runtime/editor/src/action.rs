//! Everything that a key or a button can ask for.

use typein_machine::{Color, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Code,
    Sprites,
    Map,
    Effects,
    Tunes,
}

impl Tab {
    pub const ALL: [Self; 5] = [
        Self::Code,
        Self::Sprites,
        Self::Map,
        Self::Effects,
        Self::Tunes,
    ];

    pub fn name(self) -> &'static str {
        ["Code", "Sprites", "Map", "Effects", "Tunes"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub fn step(self) -> Point {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize].into()
    }

    /// -1 for up and left, 1 for down and right.
    pub fn sign(self) -> isize {
        let step = self.step();
        (step.x + step.y) as isize
    }
}

/// What a drag does in the sprite and map editors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Pencil,
    Fill,
    Line,
    Rectangle,
    FullRectangle,
    Ellipse,
    FullEllipse,
    Picker,
    Select,
    /// Moves the view.
    Hand,
}

/// One of the numbers of a note's style.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Volume,
    Gate,
    Attack,
    Decay,
    Sustain,
    Release,
    Slide,
    Vibrato,
    Rate,
    Delay,
}

/// Each editor gives its own meaning to those that several share, such as `Copy` and `Step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Show(Tab),
    NextTab(i8),
    Run,
    Rerun,
    Save,
    Undo,
    Redo,
    ListKeys,
    /// Lists all the mistakes that show without running.
    Check,
    /// Brings art in from a file.
    Import,
    Share,
    /// Closes whatever is open, or else leaves.
    Back,
    Leave,

    // Answers to questions.
    SaveAndLeave,
    Discard,
    Overwrite,
    SaveCopy,
    SaveElsewhere,
    Reload,
    ShowProblem,
    Repair(usize),

    Copy,
    Cut,
    Paste,
    SelectAll,
    Delete,
    Backspace,
    Enter,
    Step(Direction),
    /// A larger step: a word, a screen, an octave.
    Leap(Direction),
    /// Moves what is there, not the place.
    Shove(Direction),
    Home,
    End,
    Page(i8),
    Zoom(i8),

    Top,
    Bottom,
    DeleteWord(Direction),
    Indent,
    Outdent,
    Comment,
    Duplicate,
    Complete,
    Help,
    Find,
    FindNext(i8),
    Replace,
    ReplaceOne,
    ReplaceAll,
    GoToLine,
    Proof,
    Fold,
    FoldAll,

    Tool(Tool),
    FlipAcross,
    FlipDown,
    Rotate,
    Grid,
    Color(Color),
    NextColor(i8),
    Size(u8),
    Flag(u8),
    Frames(i8),
    Rate(i8),

    Play,
    PlayFromCursor,
    Loop,
    Channel(u8),
    Voice(u8),
    Tempo(i8),
    Division(i8),
    EndHere,
    EditAsText,
}

/// What a key or a pad's button means to a question or a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Navigation {
    Step(i8),
    Page(i8),
    Accept,
    Close,
    /// A key that opens a page also closes one.
    ClosePage,
}

/// A number that a slider sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    /// Red, green or blue of the chosen colour.
    Primary(usize),
    Sound(Setting),
}
