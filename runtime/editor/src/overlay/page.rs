//! A page to read, which scrolls: the list of keys, or the reference.

use typein_machine::{Color, Px, Rect};

use crate::action::Action;
use crate::ui::{BODY, Icon, TOOLS, Ui, WHOLE};

const AREA: Rect = Rect {
    top: TOOLS.top + 2,
    bottom: BODY.bottom - 2,
    ..WHOLE.inset(4)
};
const LINE: Px = 10;

#[derive(Debug)]
struct Span {
    row: usize,
    x: Px,
    text: String,
    color: Color,
}

#[derive(Debug)]
pub struct Page {
    title: String,
    spans: Vec<Span>,
    rows: usize,
    top: usize,
}

impl Page {
    pub const WIDTH: Px = AREA.width() - 22;
    /// How many rows show at once.
    pub const ROWS: usize = ((AREA.height() - 19) / LINE) as usize;

    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            spans: Vec::new(),
            rows: 0,
            top: 0,
        }
    }

    pub fn put(&mut self, row: usize, x: Px, text: &str, color: Color) {
        self.spans.push(Span {
            row,
            x,
            text: text.into(),
            color,
        });
        self.rows = self.rows.max(row + 1);
    }

    /// Adds a row at the end.
    pub fn push(&mut self, x: Px, text: &str, color: Color) {
        self.put(self.rows, x, text, color);
    }

    /// Makes the next row that is added the first that shows.
    pub fn open_here(&mut self) {
        self.top = self.rows;
    }

    pub fn scroll(&mut self, by: isize) {
        let last = self.rows.saturating_sub(Self::ROWS).max(self.top);
        self.top = self.top.saturating_add_signed(by).min(last);
    }

    pub fn draw(&self, ui: &mut Ui) {
        ui.screen.fill_rect(
            Rect {
                top: TOOLS.top,
                ..BODY
            },
            Color::NAVY,
        );
        ui.panel(AREA, Color::BLACK, Color::LAVENDER);
        let head = Rect {
            bottom: AREA.top + 15,
            ..AREA
        };
        ui.panel(head, Color::NAVY, Color::LAVENDER);
        ui.text(&self.title, (head.left + 8, head.top + 3), Color::YELLOW);
        ui.icon_button(
            Rect {
                left: head.right - 15,
                ..head
            },
            Icon::CLOSE,
            Action::Back,
            false,
        );
        let seen = self.top..self.top + Self::ROWS;
        let inside = Rect {
            top: head.bottom,
            ..AREA.inset(1)
        };
        ui.within(inside, |ui| {
            for span in self.spans.iter().filter(|span| seen.contains(&span.row)) {
                let y = head.bottom + 3 + (span.row - self.top) as Px * LINE;
                ui.text(&span.text, (AREA.left + 8 + span.x, y), span.color);
            }
        });
        if self.rows > Self::ROWS {
            ui.scroll_bar(
                Rect {
                    left: inside.right - 6,
                    ..inside
                },
                seen,
                self.rows,
            );
        }
    }
}
