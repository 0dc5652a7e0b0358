//! A box that waits for one of a few answers.

use typein_machine::{Color, Px, Rect};

use crate::action::Action;
use crate::ui::{ROW, Ui, WHOLE, shortened, width, wrapped};

const MOST_LINES: usize = 12;
const CHOICE: Px = 15;
const MARGIN: Px = 10;

#[derive(Debug)]
pub struct Question {
    title: String,
    text: String,
    choices: Vec<(String, Action)>,
    chosen: usize,
}

impl Question {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            choices: Vec::new(),
            chosen: 0,
        }
    }

    /// The first is the one that Enter gives, so it should lose nothing.
    pub fn choice(mut self, label: impl Into<String>, action: Action) -> Self {
        self.choices.push((label.into(), action));
        self
    }

    pub fn step(&mut self, by: isize) {
        let count = self.choices.len().max(1) as isize;
        self.chosen = (self.chosen as isize + by).rem_euclid(count) as usize;
    }

    pub fn answer(&self) -> Option<Action> {
        self.choices.get(self.chosen).map(|&(_, action)| action)
    }

    pub fn draw(&self, ui: &mut Ui) {
        let widest = self
            .choices
            .iter()
            .map(|(label, _)| width(label) + 12)
            .max();
        let room = widest.unwrap_or(0).clamp(288, WHOLE.width() - 4 * MARGIN);
        let lines: Vec<_> = wrapped(&self.text, room).take(MOST_LINES).collect();
        let tall = 40 + lines.len() as Px * ROW + self.choices.len() as Px * CHOICE;
        let inside = Rect::new(
            (WHOLE.width() - room) / 2,
            (WHOLE.height() - tall) / 2,
            room,
            tall,
        );
        let area = Rect {
            left: inside.left - MARGIN,
            right: inside.right + MARGIN,
            ..inside
        };
        ui.screen.fill_rect(area.inset(-2), Color::BLACK);
        ui.panel(area, Color::NAVY, Color::LAVENDER);
        ui.text(
            &shortened(&self.title, room),
            (inside.left, area.top + 8),
            Color::YELLOW,
        );
        let mut y = area.top + 25;
        for line in lines {
            ui.text(line, (inside.left, y), Color::WHITE);
            y += ROW;
        }
        y += 7;
        for (index, (label, action)) in self.choices.iter().enumerate() {
            let row = Rect::new(inside.left, y, room, CHOICE - 1);
            let ink = ui.button(row, *action, index == self.chosen, Some(String::new()));
            ui.text(&shortened(label, room - 12), (row.left + 6, y + 2), ink);
            y += CHOICE;
        }
    }
}
