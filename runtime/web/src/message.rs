//! What the page and the player say to each other, as JSON. `page/messages.ts` is the other side.

use serde::{Deserialize, Serialize};
use typein_app::{Command, Surround};
use typein_convert::{Format, page};
use typein_machine::{Button, Event, Key, MouseButton, Point, Press, Px};
use typein_shell::{PadChange, Seats};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Message {
    Start(Box<Start>),
    Frame(Frame),
    Input(Input),
    /// The player has touched the screen, and may have no keys.
    Finger,
    /// Keys by their web names, and what is printed on each.
    Layout(Vec<(String, String)>),
    Button(PageButton),
    /// The name and the length of each file that follows.
    Open(Vec<(String, usize)>),
    Pasted(String),
    /// The page holds the lock on its storage.
    Write,
    Notify(String),
    /// Whether the page now fills the screen.
    Fullscreen(bool),
    /// The page cannot be seen, and frames will stop.
    Hidden,
}

#[derive(Deserialize)]
pub struct Start {
    pub contents: page::Contents,
    pub address: String,
    /// From the `#` on.
    pub fragment: String,
    /// Whether to play the page's game or its link's, or only to list it.
    pub plays: bool,
    pub is_framed: bool,
    pub seed: u32,
    pub fullscreen: bool,
}

/// The page's own buttons, by their ids.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PageButton {
    New,
    Open,
    All,
    Keep,
    Edit,
    Share,
    Source,
    Listing,
    Fullscreen,
}

impl PageButton {
    pub fn command(self) -> Command {
        match self {
            Self::New => Command::NewCart,
            Self::Open => Command::Open,
            Self::All => Command::ExportAll,
            Self::Keep => Command::KeepInCarts,
            Self::Edit => Command::Edit,
            Self::Share => Command::Share,
            Self::Source => Command::Export(Format::Text),
            Self::Listing => Command::Export(Format::Listing),
            Self::Fullscreen => Command::Fullscreen,
        }
    }
}

#[derive(Deserialize)]
pub struct Frame {
    /// When it is shown, in milliseconds.
    pub time: f64,
    /// How many physical pixels each of the screen's takes.
    pub scale: usize,
    /// Browsers allow no sound before the first key or tap.
    pub audible: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    Key(Keyboard),
    /// From a keyboard on the screen.
    Text(String),
    Pointer(Px, Px),
    /// A button as the web numbers them, and whether it is down.
    Mouse(u8, bool),
    Wheel(i32),
    /// A touch button by its name, and whether it is down.
    Touch(String, bool),
    Pad(usize, Pad),
    Pause,
    Blur,
}

/// The web's `KeyboardEvent`.
#[derive(Deserialize)]
pub struct Keyboard {
    code: String,
    key: String,
    down: bool,
    repeat: bool,
    ctrl: bool,
    shift: bool,
    alt: bool,
    mac: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Pad {
    Recognised,
    Unplugged,
    Start,
    Button(String, bool),
    Across(f32),
    Upward(f32),
}

#[derive(Serialize)]
pub struct Reply {
    /// The answer to a frame.
    pub shown: Option<Shown>,
    pub asks: Vec<Ask>,
    /// The input was of use, so the browser should not act on it too.
    pub has_taken: bool,
    /// The page should take the lock, and send `Write`.
    pub has_write: bool,
    pub is_at_risk: bool,
}

/// What a browser allows only during a key press or a click.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Ask {
    Copy(String),
    Paste,
    Pick,
}

#[derive(Serialize)]
pub struct Picture {
    /// Red, green, blue and alpha, row after row.
    pub pixels: Span,
    pub width: usize,
    /// Its width and height before it was enlarged.
    pub size: [usize; 2],
}

/// What has come of the messages since the last frame.
#[derive(Serialize)]
pub struct Shown {
    /// These two are given only when they have changed.
    pub picture: Option<Picture>,
    pub surround: Option<Surround>,
    /// For the speaker.
    pub sounds: Span,
    pub log: String,
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
    pub sign: Option<&'static str>,
    pub fullscreen: bool,
}

/// Bytes in the module's memory, which stay until the next message.
#[derive(Serialize)]
pub struct Span(usize, usize);

impl Span {
    pub fn of(bytes: &[u8]) -> Self {
        Self(bytes.as_ptr().expose_provenance(), bytes.len())
    }
}

impl Input {
    pub fn events(self, seats: &mut Seats) -> Vec<Event> {
        let event = match self {
            Self::Key(keyboard) => return keyboard.press().events(),
            Self::Text(text) => return text.chars().map(Event::Text).collect(),
            Self::Pad(id, pad) => {
                return pad
                    .change()
                    .map_or_else(Vec::new, |change| seats.change(id, change));
            }
            Self::Pointer(x, y) => Some(Event::Pointer(Point::new(x, y))),
            Self::Mouse(number, down) => {
                [MouseButton::Left, MouseButton::Middle, MouseButton::Right]
                    .get(usize::from(number))
                    .map(|&button| Event::Mouse { button, down })
            }
            Self::Wheel(notches) => Some(Event::Wheel(notches)),
            Self::Touch(name, down) => Button::from_name(&name).map(|button| Event::Pad {
                player: 0,
                button,
                down,
            }),
            Self::Pause => Some(Event::Start),
            Self::Blur => Some(Event::FocusLost),
        };
        Vec::from_iter(event)
    }
}

impl Keyboard {
    fn press(&self) -> Press<'_> {
        // A key that types nothing has a name in place of its text.
        let types = self.key.chars().count() == 1;
        Press {
            physical: Key::from_web_name(&self.code),
            logical: Key::from_web_name(&self.key),
            text: if types { &self.key } else { "" },
            down: self.down,
            repeat: self.repeat,
            ctrl: self.ctrl,
            shift: self.shift,
            alt: self.alt,
            is_mac: self.mac,
        }
    }
}

impl Pad {
    fn change(self) -> Option<PadChange> {
        Some(match self {
            Self::Recognised => PadChange::Recognised,
            Self::Unplugged => PadChange::Unplugged,
            Self::Start => PadChange::Start,
            Self::Button(name, down) => PadChange::Button(Button::from_name(&name)?, down),
            Self::Across(value) => PadChange::Across(value),
            Self::Upward(value) => PadChange::Upward(value),
        })
    }
}
