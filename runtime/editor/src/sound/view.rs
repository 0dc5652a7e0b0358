//! Which times and keys show, where, and in what colours.

use std::ops::{Range, RangeInclusive};

use typein_machine::sound::Note;
use typein_machine::{Color, Px, Rect};

use super::score::BAR;
use crate::ui::BODY;

/// The keys that MML can name: `o0 c` to `o8 b`.
pub const KEYS: RangeInclusive<u8> = 12..=119;
pub const KEY_HEIGHT: Px = 5;
const ROWS: u8 = 37;

/// Each channel's colour, and what it fades to behind another.
pub const CHANNEL_COLORS: [(Color, Color); 4] = [
    (Color::ORANGE, Color::BROWN),
    (Color::GREEN, Color::FOREST),
    (Color::BLUE, Color::LAVENDER),
    (Color::PINK, Color::PLUM),
];

pub const SLOTS: Rect = Rect::new(28, BODY.top + 1, 448, 9);
pub const RULER: Rect = Rect::new(SLOTS.left, SLOTS.bottom + 3, 336, 9);
pub const ROLL: Rect = Rect::new(
    RULER.left,
    RULER.bottom,
    RULER.width(),
    ROWS as Px * KEY_HEIGHT,
);
pub const PIANO: Rect = Rect {
    left: 4,
    right: ROLL.left - 1,
    ..ROLL
};
pub const VOLUMES: Rect = Rect::new(ROLL.left, ROLL.bottom + 2, ROLL.width(), 18);
pub const SOURCE: Rect = Rect {
    left: PIANO.left,
    top: VOLUMES.bottom + 3,
    bottom: BODY.bottom - 2,
    ..ROLL
};
pub const STYLE: Rect = Rect {
    left: ROLL.right + 7,
    top: RULER.top,
    right: SLOTS.right,
    bottom: SOURCE.bottom,
};

/// Pixels to a bar.
const ZOOMS: RangeInclusive<u64> = 24..=768;

#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The first tick that shows.
    pub left: u64,
    pub bar_width: u64,
    /// The highest key that shows.
    top: u8,
}

impl View {
    pub fn new(bar_width: u64) -> Self {
        Self {
            left: 0,
            bar_width,
            top: 84,
        }
    }

    pub fn span(&self) -> Range<u64> {
        self.left..self.tick_at(ROLL.right)
    }

    pub fn keys(&self) -> RangeInclusive<u8> {
        self.top + 1 - ROWS..=self.top
    }

    pub fn tick_at(&self, x: Px) -> u64 {
        self.left
            .saturating_add_signed((x - ROLL.left) * BAR as Px / self.bar_width as Px)
    }

    pub fn x_of(&self, tick: u64) -> Px {
        ROLL.left + (tick as Px - self.left as Px) * self.bar_width as Px / BAR as Px
    }

    pub fn key_at(&self, y: Px) -> u8 {
        playable(Px::from(self.top) - (y - ROLL.top).div_euclid(KEY_HEIGHT))
    }

    pub fn y_of(&self, key: u8) -> Px {
        ROLL.top + (Px::from(self.top) - Px::from(key)) * KEY_HEIGHT
    }

    pub fn area(&self, note: &Note) -> Rect {
        let (left, top) = (
            self.x_of(note.start),
            self.y_of(note.key.unwrap_or_default()),
        );
        Rect::new(left, top, (self.x_of(note.end()) - left).max(2), KEY_HEIGHT)
    }

    pub fn zoom(&mut self, closer: bool) {
        let width = if closer {
            self.bar_width * 2
        } else {
            self.bar_width / 2
        };
        self.bar_width = width.clamp(*ZOOMS.start(), *ZOOMS.end());
    }

    pub fn raise(&mut self, keys: Px) {
        self.top = playable(Px::from(self.top) + keys).max(KEYS.start() + ROWS - 1);
    }

    /// Puts the middle of these notes in the middle, unless all of them show.
    pub fn show_keys(&mut self, notes: &[Note]) {
        let keys = || notes.iter().filter_map(|note| note.key);
        if let Some((low, high)) = keys().min().zip(keys().max())
            && !(self.keys().contains(&low) && self.keys().contains(&high))
        {
            self.raise(Px::from(low.midpoint(high)) + Px::from(ROWS / 2) - Px::from(self.top));
        }
    }

    /// Scrolls until one `step` from `tick` shows.
    pub fn show_tick(&mut self, tick: u64, step: u64) {
        let hidden = (tick + step).saturating_sub(self.span().end);
        self.left = (self.left + hidden.next_multiple_of(step)).min(tick);
    }
}

/// The nearest key that MML can name.
pub fn playable(key: Px) -> u8 {
    key.clamp(Px::from(*KEYS.start()), Px::from(*KEYS.end())) as u8
}

/// Such as `C#4`.
pub fn key_name(key: u8) -> String {
    const NAMES: [&str; 12] = [
        "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
    ];
    format!(
        "{}{}",
        NAMES[usize::from(key % 12)],
        i16::from(key / 12) - 1
    )
}
