//! The bar of keys along the bottom of a screen.

use typein_machine::{Color, Point, Px, Rect, Screen};

use crate::devices::Device;
use crate::paint::{FOOTER, text, width};

/// A key and its meaning, and the command that a click on them gives.
pub struct Hint<Command> {
    key: &'static str,
    /// Without one, the hint is left out for a pad.
    button: Option<&'static str>,
    meaning: &'static str,
    command: Command,
}

impl<Command: Copy> Hint<Command> {
    pub const fn new(key: &'static str, meaning: &'static str, command: Command) -> Self {
        Self {
            key,
            button: None,
            meaning,
            command,
        }
    }

    #[must_use]
    pub const fn on_pad(mut self, button: &'static str) -> Self {
        self.button = Some(button);
        self
    }
}

pub fn draw<Command>(screen: &mut Screen, hints: &[Hint<Command>], device: Device) {
    screen.fill_rect(FOOTER, Color::BLACK);
    for (key, hint, area) in placed(hints, device) {
        let (x, y) = (area.left, area.top + 2);
        text(screen, key, x, y, Color::YELLOW);
        text(screen, hint.meaning, x + width(key) + 2, y, Color::SILVER);
    }
}

pub fn command_at<Command: Copy>(
    hints: &[Hint<Command>],
    device: Device,
    at: Point,
) -> Option<Command> {
    // With a margin, for a finger.
    let found = placed(hints, device).find(|(.., area)| area.inset(-2).contains(at));
    found.map(|(_, hint, _)| hint.command)
}

/// Each hint that shows, with what it names and where it goes.
fn placed<Command>(
    hints: &[Hint<Command>],
    device: Device,
) -> impl Iterator<Item = (&'static str, &Hint<Command>, Rect)> {
    let shown = hints.iter().filter_map(move |hint| {
        let key = match device {
            Device::Keyboard => hint.key,
            Device::Pad => hint.button?,
        };
        Some((key, hint, width(key) + 2 + width(hint.meaning)))
    });
    let used: Px = shown.clone().map(|(.., size)| size).sum();
    let gap = (FOOTER.width() - used) / (shown.clone().count() as Px + 1);
    shown.scan(gap + 1, move |x, (key, hint, size)| {
        let area = Rect::new(*x, FOOTER.top, size, FOOTER.height());
        *x = area.right + gap;
        Some((key, hint, area))
    })
}
