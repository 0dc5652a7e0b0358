//! The pieces that the console's screens are drawn from.

use std::borrow::Cow;

use typein_machine::{Color, Font, HEIGHT, Px, Rect, Screen, WIDTH};

pub const SCREEN: Rect = Rect::new(0, 0, WIDTH as Px, HEIGHT as Px);
/// The bar of keys along the bottom.
pub const FOOTER: Rect = Rect {
    top: SCREEN.bottom - 9,
    ..SCREEN
};

pub fn text(screen: &mut Screen, text: &str, x: Px, y: Px, color: Color) {
    screen.text(Font::small(), text, (x, y), color);
}

pub fn width(text: &str) -> Px {
    Font::small().measure(text).0
}

pub fn centered(screen: &mut Screen, line: &str, within: Rect, y: Px, color: Color) {
    text(
        screen,
        line,
        within.left + (within.width() - width(line) + 1) / 2,
        y,
        color,
    );
}

/// `line`, cut short with an ellipsis if it is wider than `room`.
pub fn fitted(line: &str, room: Px) -> Cow<'_, str> {
    let cut = |room: Px| {
        let mut used = 0;
        line.char_indices().find_map(|(at, character)| {
            used += Px::from(Font::small().glyph(character).width);
            (used > room).then_some(at)
        })
    };
    match cut(room).and(cut(room - width("…"))) {
        Some(end) => format!("{}…", line[..end].trim_end()).into(),
        None => line.into(),
    }
}

/// Wraps `words` into `area`, with an ellipsis if they do not fit. Returns the top of the next line.
pub fn paragraph(screen: &mut Screen, words: &str, area: Rect, color: Color) -> Px {
    let font = Font::small();
    let mut lines = words
        .lines()
        .flat_map(|line| font.wrap(line, area.width()))
        .peekable();
    let mut y = area.top;
    while let Some(line) = lines.next_if(|_| y + font.height() <= area.bottom) {
        let next = y + font.measure(line).1;
        let is_cut = next + font.height() > area.bottom && lines.peek().is_some();
        let line = if is_cut {
            format!("{line}…")
        } else {
            line.into()
        };
        text(screen, &fitted(&line, area.width()), area.left, y, color);
        y = next;
    }
    y
}

pub fn panel(screen: &mut Screen, area: Rect) {
    screen.fill_rect(area.shifted(2, 2), Color::BLACK);
    screen.fill_rect(area, Color::NAVY);
    screen.outline_rect(area, Color::LAVENDER);
}
