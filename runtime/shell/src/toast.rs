//! A message along the bottom of the screen, for a while.

use typein_machine::{Color, Font, Px, Rect, Screen};

use crate::paint::{self, FOOTER, SCREEN};

const MOST_LINES: usize = 6;

pub struct Toast {
    message: String,
    ticks: u32,
}

impl Toast {
    /// It stays for about as long as it takes to read.
    pub fn new(message: &str) -> Self {
        Self::lasting(message, 120 + 3 * message.len().min(120) as u32)
    }

    pub fn lasting(message: &str, ticks: u32) -> Self {
        let message = message.into();
        Self { message, ticks }
    }

    /// Returns whether its time is over.
    pub fn tick(&mut self) -> bool {
        let was_left = self.ticks;
        self.ticks = was_left.saturating_sub(1);
        was_left == 0
    }

    pub fn draw(&self, screen: &mut Screen, has_footer: bool) {
        let bottom = if has_footer {
            FOOTER.top
        } else {
            SCREEN.bottom
        };
        let (font, room) = (Font::small(), SCREEN.width() - 5);
        let lines = self.message.lines().flat_map(|line| font.wrap(line, room));
        let height: Px = lines
            .take(MOST_LINES)
            .map(|line| font.measure(line).1)
            .sum();
        let top = bottom - height - 4;
        screen.fill_rect(
            Rect {
                top,
                bottom,
                ..SCREEN
            },
            Color::BLACK,
        );
        screen.fill_rect(Rect::new(0, top, SCREEN.width(), 1), Color::LAVENDER);
        let area = Rect::new(3, top + 3, room, height);
        paint::paragraph(screen, &self.message, area, Color::WHITE);
    }
}
