//! The panel that Esc opens: over a game it is the pause screen.

use typein_machine::{Color, Point, Px, Rect, Screen};

use crate::Settings;
use crate::nav::{Nav, moved};
use crate::paint::{self, SCREEN};

const WIDTH: Px = 92;
const ROW_HEIGHT: Px = 8;
const TITLE_HEIGHT: Px = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Resume,
    Restart,
    Controls,
    Volume,
    Scale,
    Fullscreen,
    Menu,
    Quit,
    /// One of the host's own, by its label.
    Host(&'static str),
}

pub struct Options {
    title: &'static str,
    items: Vec<Item>,
    selected: usize,
}

impl Options {
    pub fn new(title: &'static str, items: Vec<Item>) -> Self {
        Self {
            title,
            items,
            selected: 0,
        }
    }

    /// Changes settings itself; any other item that is chosen is for the caller to carry out.
    pub fn navigate(&mut self, nav: Nav, settings: &mut Settings) -> Option<Item> {
        if let Nav::Hover(at) | Nav::Click(at) = nav {
            self.selected = (0..self.items.len()).find(|&row| self.row(row).contains(at))?;
        }
        let by = match nav {
            Nav::Rows(by) => {
                self.selected = moved(self.selected, by, self.items.len());
                return None;
            }
            Nav::Back => return Some(Item::Resume),
            Nav::Side(by) => by,
            Nav::Click(Point { x, .. }) if x < self.area().right - 24 => -1,
            Nav::Accept | Nav::Click(_) => 1,
            _ => return None,
        };
        match self.items[self.selected] {
            Item::Volume => settings.volume.adjust(by),
            Item::Scale => settings.scale.adjust(by),
            Item::Fullscreen => settings.fullscreen ^= true,
            item => return (!matches!(nav, Nav::Side(_))).then_some(item),
        }
        None
    }

    pub fn draw(&self, screen: &mut Screen, settings: &Settings) {
        let area = self.area();
        paint::panel(screen, area);
        paint::centered(screen, self.title, area, area.top + 4, Color::YELLOW);
        for (row, item) in self.items.iter().enumerate() {
            let (line, chosen) = (self.row(row), row == self.selected);
            let color = if chosen { Color::WHITE } else { Color::SILVER };
            if chosen {
                screen.fill_rect(line, Color::PLUM);
                paint::text(screen, "▶", line.left + 2, line.top + 1, Color::YELLOW);
            }
            let (label, value) = match item {
                Item::Resume => ("Resume", None),
                Item::Restart => ("Restart", None),
                Item::Controls => ("Controls", None),
                Item::Volume => ("Volume", Some(settings.volume.get().to_string())),
                Item::Scale => ("Scale", Some(format!("{}x", settings.scale.get()))),
                Item::Fullscreen => (
                    "Full screen",
                    Some(if settings.fullscreen { "on" } else { "off" }.into()),
                ),
                Item::Menu => ("Menu", None),
                Item::Quit => ("Quit", None),
                Item::Host(label) => (*label, None),
            };
            paint::text(screen, label, line.left + 9, line.top + 1, color);
            if let Some(value) = value {
                let field = Rect {
                    left: line.right - 30,
                    right: line.right - 2,
                    ..line
                };
                paint::centered(screen, &value, field, line.top + 1, color);
                let arrows = if chosen {
                    Color::YELLOW
                } else {
                    Color::LAVENDER
                };
                paint::text(screen, "◀", field.left, line.top + 1, arrows);
                paint::text(screen, "▶", field.right - 5, line.top + 1, arrows);
            }
        }
        paint::footer(
            screen,
            &[("↑↓", "choose"), ("Enter", "select"), ("Esc", "back")],
        );
    }

    fn area(&self) -> Rect {
        let height = TITLE_HEIGHT + self.items.len() as Px * ROW_HEIGHT + 3;
        Rect::new(
            (SCREEN.width() - WIDTH) / 2,
            (paint::FOOTER.top - height) / 2,
            WIDTH,
            height,
        )
    }

    fn row(&self, row: usize) -> Rect {
        let area = self.area();
        Rect::new(
            area.left + 1,
            area.top + TITLE_HEIGHT + row as Px * ROW_HEIGHT,
            WIDTH - 2,
            ROW_HEIGHT,
        )
    }
}
