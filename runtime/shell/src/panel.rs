//! A box of rows to choose from, each with the command that it gives.

use typein_machine::{Color, Font, Px, Rect, Screen};

use crate::devices::Device;
use crate::footer::{self, Hint};
use crate::nav::{Nav, moved};
use crate::paint::{self, FOOTER, SCREEN};

const WIDTH: Px = 112;
/// For a panel with a text.
const WIDE: Px = 152;
/// Where there is room. It is for a finger.
const ROW_HEIGHT: Px = 12;
/// A setting's value with its arrows. Each half is a button.
const FIELD: Px = 48;
const TITLE_HEIGHT: Px = 13;
const MARGIN: Px = 3;
const MOST_LINES: usize = 4;
const HINTS: &[Hint<Nav>] = &[
    Hint::new("↑↓", "choose", Nav::Rows(1)).on_pad("↑↓"),
    Hint::new("Enter", "select", Nav::Accept).on_pad("A"),
    Hint::new("Esc", "back", Nav::Back).on_pad("B"),
];

pub struct Panel<Command> {
    title: &'static str,
    /// Between the title and the rows.
    text: String,
    rows: Vec<Row<Command>>,
    /// What Esc gives.
    back: Command,
}

pub struct Row<Command> {
    label: String,
    command: Command,
    /// For a setting: its value, and the command that lowers it. `command` raises it.
    setting: Option<(String, Command)>,
}

impl<Command> Row<Command> {
    pub fn new(label: impl AsRef<str>, command: Command) -> Self {
        Self {
            label: label.as_ref().replace(char::is_control, " "),
            command,
            setting: None,
        }
    }

    /// A click works it anywhere on its row.
    pub fn switch(label: &str, is_on: bool, command: Command) -> Self {
        Self::new(
            format!("{label}: {}", if is_on { "on" } else { "off" }),
            command,
        )
    }

    /// `adjust` is given 1 or -1.
    pub fn setting(label: &str, value: String, adjust: impl Fn(i32) -> Command) -> Self {
        Self {
            setting: Some((value, adjust(-1))),
            ..Self::new(label, adjust(1))
        }
    }
}

impl<Command: Copy> Panel<Command> {
    pub fn new(title: &'static str, rows: Vec<Row<Command>>, back: Command) -> Self {
        Self {
            title,
            text: String::new(),
            rows,
            back,
        }
    }

    #[must_use]
    pub fn with_text(self, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { text, ..self }
    }

    pub fn navigate(&self, nav: Nav, selected: &mut usize, device: Device) -> Option<Command> {
        let nav = nav.or_hint(HINTS, device);
        if let Nav::Hover(at) | Nav::Click(at) = nav {
            *selected = (0..self.rows.len()).find(|&row| self.row(row).contains(at))?;
        }
        let row = self.rows.get(*selected)?;
        match (nav, &row.setting) {
            (Nav::Rows(by), _) => *selected = moved(*selected, by, self.rows.len()),
            (Nav::Back, _) => return Some(self.back),
            (Nav::Side(..0), Some((_, lower))) => return Some(*lower),
            (Nav::Click(at), Some((_, lower))) => {
                let from_end = self.area().right - at.x;
                let command = if from_end > FIELD / 2 {
                    *lower
                } else {
                    row.command
                };
                return (from_end <= FIELD).then_some(command);
            }
            (Nav::Side(_), Some(_)) | (Nav::Accept | Nav::Click(_), _) => return Some(row.command),
            _ => {}
        }
        None
    }

    pub fn draw(&self, screen: &mut Screen, selected: usize, device: Device) {
        let area = self.area();
        paint::panel(screen, area);
        paint::centered(screen, self.title, area, area.top + 4, Color::YELLOW);
        let (left, top) = (area.left + MARGIN + 1, area.top + TITLE_HEIGHT - 1);
        let text = Rect::new(left, top, Self::TEXT_WIDTH, self.text_height());
        paint::paragraph(screen, &self.text, text, Color::WHITE);
        for (index, row) in self.rows.iter().enumerate() {
            draw_row(screen, row, self.row(index), index == selected);
        }
        footer::draw(screen, HINTS, device);
    }

    const TEXT_WIDTH: Px = WIDE - 2 * MARGIN - 1;

    fn text_height(&self) -> Px {
        let font = Font::small();
        let lines = self
            .text
            .lines()
            .flat_map(|line| font.wrap(line, Self::TEXT_WIDTH));
        let height: Px = lines
            .take(MOST_LINES)
            .map(|line| font.measure(line).1)
            .sum();
        if height > 0 { height + 2 } else { 0 }
    }

    /// Rows close up a little if they would not fit.
    fn row_height(&self) -> Px {
        let room = FOOTER.top - TITLE_HEIGHT - self.text_height() - MARGIN;
        ROW_HEIGHT.min(room / self.rows.len().max(1) as Px)
    }

    fn area(&self) -> Rect {
        let width = if self.text.is_empty() { WIDTH } else { WIDE };
        let rows = self.rows.len() as Px * self.row_height();
        let height = TITLE_HEIGHT + self.text_height() + rows + MARGIN;
        Rect::new(
            (SCREEN.width() - width) / 2,
            (FOOTER.top - height) / 2,
            width,
            height,
        )
    }

    fn row(&self, row: usize) -> Rect {
        let (area, height) = (self.area(), self.row_height());
        let top = area.top + TITLE_HEIGHT + self.text_height() + row as Px * height;
        Rect::new(area.left + 1, top, area.width() - 2, height)
    }
}

fn draw_row<Command>(screen: &mut Screen, row: &Row<Command>, line: Rect, is_chosen: bool) {
    let (color, arrows) = match is_chosen {
        true => (Color::WHITE, Color::YELLOW),
        false => (Color::SILVER, Color::LAVENDER),
    };
    let y = line.top + (line.height() - 5) / 2;
    if is_chosen {
        screen.fill_rect(line, Color::PLUM);
        paint::text(screen, "▶", line.left + 2, y, Color::YELLOW);
    }
    let label = paint::fitted(&row.label, line.width() - 10);
    paint::text(screen, &label, line.left + 9, y, color);
    if let Some((value, _)) = &row.setting {
        let field = Rect {
            left: line.right - FIELD + 8,
            right: line.right - 6,
            ..line
        };
        paint::centered(screen, value, field, y, color);
        paint::text(screen, "◀", field.left, y, arrows);
        paint::text(screen, "▶", field.right - 5, y, arrows);
    }
}
