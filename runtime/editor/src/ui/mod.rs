//! The surface that the editors draw on. Drawing a control also notes where it is, so that the
//! mouse finds exactly what is seen.

mod icons;
mod toolbar;
mod widgets;

use std::ops::RangeInclusive;

use typein_machine::{Color, Font, Palette, Pattern, Point, Px, Rect, Screen};

use crate::action::{Action, Dial, Tab};
use crate::commands::{self, Need};
pub use icons::Icon;
pub use toolbar::Toolbar;

pub const WHOLE: Rect = Rect::new(0, 0, crate::WIDTH as Px, crate::HEIGHT as Px);
pub const TABS: Rect = Rect {
    bottom: 16,
    ..WHOLE
};
pub const TOOLS: Rect = Rect {
    top: TABS.bottom,
    bottom: 35,
    ..WHOLE
};
pub const STATUS: Rect = Rect {
    top: WHOLE.bottom - 13,
    ..WHOLE
};
pub const BODY: Rect = Rect {
    top: TOOLS.bottom,
    bottom: STATUS.top,
    ..WHOLE
};

/// The width of a letter.
pub const LETTER: Px = 6;
/// From one line of text to the next.
pub const ROW: Px = 11;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Control {
    Button(Action),
    Slider {
        dial: Dial,
        range: RangeInclusive<i32>,
        value: i32,
    },
    /// Only explains itself; the editor under it takes the mouse.
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hotspot {
    pub area: Rect,
    pub control: Control,
    /// For a control that is not a command, and so has no name.
    pub tip: Option<String>,
}

impl Hotspot {
    /// A slider's value with the pointer at `x`.
    pub fn value_at(&self, range: &RangeInclusive<i32>, x: Px) -> i32 {
        let (steps, width) = (Px::from(range.end() - range.start()), self.area.width() - 1);
        range.start() + (((x - self.area.left).clamp(0, width) * steps + width / 2) / width) as i32
    }
}

pub struct Ui {
    pub screen: Screen,
    hotspots: Vec<Hotspot>,
    /// Far away while something else has the mouse.
    pub pointer: Point,
    pub tab: Tab,
    /// Some keys never arrive, and others are shown for them.
    pub in_browser: bool,
    /// The cart's colours, for what is marked as being in them.
    pub palette: Palette,
    pub unmet: Vec<Need>,
    /// The left of the status line, in pieces of their own colours.
    pub status: Vec<(String, Color)>,
    /// Its right.
    pub position: String,
}

impl Ui {
    pub fn new() -> Self {
        let mut screen = Screen::new(crate::WIDTH, crate::HEIGHT);
        // Colour 0 is the cart's too, so sprites are drawn whole.
        screen.set_transparent(Color::BLACK, false);
        Self {
            screen,
            hotspots: Vec::new(),
            pointer: Point::default(),
            tab: Tab::Code,
            in_browser: false,
            palette: Palette::default(),
            unmet: Vec::new(),
            status: Vec::new(),
            position: String::new(),
        }
    }

    /// Forgets the controls drawn so far, since they are about to be covered.
    pub fn begin(&mut self, pointer: Point) {
        self.hotspots.clear();
        self.pointer = pointer;
    }

    pub fn hotspot(&mut self, area: Rect, control: Control, tip: Option<String>) {
        self.hotspots.push(Hotspot { area, control, tip });
    }

    pub fn hotspot_at(&self, point: Point) -> Option<&Hotspot> {
        self.hotspots
            .iter()
            .rev()
            .find(|hotspot| hotspot.area.contains(point))
    }

    pub fn hint(&mut self, text: impl Into<String>) {
        self.status = vec![(text.into(), Color::SILVER)];
    }

    /// Writes one line, and tells where it ends.
    pub fn text(&mut self, text: &str, at: impl Into<Point>, color: Color) -> Px {
        let at = at.into();
        let line = text.split('\n').next().unwrap_or_default();
        self.screen.text(Font::code(), line, at, color);
        at.x + width(line)
    }

    pub fn small_text(&mut self, text: &str, at: impl Into<Point>, color: Color) {
        self.screen.text(Font::small(), text, at, color);
    }

    pub fn centered(&mut self, text: &str, area: Rect, color: Color) {
        let at = (
            area.left + (area.width() - width(text) + 1) / 2,
            area.top + (area.height() - 9) / 2,
        );
        self.text(text, at, color);
    }

    pub fn panel(&mut self, area: Rect, ground: Color, border: Color) {
        self.screen.fill_rect(area, ground);
        self.screen.outline_rect(area, border);
    }

    /// An outline that shows on any picture.
    pub fn marker(&mut self, area: Rect, color: Color) {
        self.screen.outline_rect(area.inset(-2), Color::BLACK);
        self.screen.outline_rect(area.inset(-1), color);
    }

    /// Draws with everything outside `area` left alone.
    pub fn within(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let outer = self.screen.clip();
        self.screen.set_clip(area.intersect(outer));
        draw(self);
        self.screen.set_clip(outer);
    }

    /// Draws only every other pixel of shapes.
    pub fn dotted(&mut self, draw: impl FnOnce(&mut Self)) {
        self.screen.set_pattern(Some(Pattern::new(0x5a5a, None)));
        draw(self);
        self.screen.set_pattern(None);
    }

    /// Names the control under the pointer, and its key.
    pub fn tooltip(&mut self) {
        let Some(hotspot) = self.hotspot_at(self.pointer).cloned() else {
            return;
        };
        let command = match hotspot.control {
            Control::Button(action) => commands::for_action(self.tab, action),
            _ => None,
        };
        let name = hotspot
            .tip
            .as_deref()
            .or(command.map(|command| command.name));
        let Some(name) = name.filter(|name| !name.is_empty()) else {
            return;
        };
        let key = command.map_or(String::new(), |command| {
            format!("  {}", command.key(self.in_browser))
        });
        let (wide, tall) = (width(name) + width(&key) + 7, 14);
        let below = hotspot.area.bottom + 2;
        let top = if below + tall > WHOLE.bottom {
            hotspot.area.top - tall - 2
        } else {
            below
        };
        let area = Rect::new(
            hotspot.area.left.min(WHOLE.right - wide - 1).max(0),
            top,
            wide,
            tall,
        );
        self.panel(area, Color::BLACK, Color::YELLOW);
        let x = self.text(name, (area.left + 4, area.top + 2), Color::WHITE);
        self.text(&key, (x, area.top + 2), Color::YELLOW);
    }
}

pub fn width(text: &str) -> Px {
    Font::code().measure(text).0
}

/// `text`, cut short with dots if it is wider than `room`.
pub fn shortened(text: &str, room: Px) -> String {
    let mut used = 0;
    let widths = text
        .chars()
        .map(|c| (c, Px::from(Font::code().glyph(c).width)));
    let fitting = widths.take_while(|(_, wide)| {
        used += wide;
        used <= room
    });
    let mut shown: String = fitting.map(|(c, _)| c).collect();
    if shown.len() < text.len() {
        shown.pop();
        shown.push('…');
    }
    shown
}

/// The lines of `text` when none may be wider than `room`.
pub fn wrapped(text: &str, room: Px) -> impl Iterator<Item = &str> {
    text.lines()
        .flat_map(move |line| Font::code().wrap(line, room))
}
