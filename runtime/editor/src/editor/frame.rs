//! Draws the tabs, the status line and whatever covers the editor that shows.

use typein_machine::{Color, Palette, Point, Rect};

use super::{Editor, TIP_DELAY};
use crate::action::{Action, Tab};
use crate::commands::Need;
use crate::overlay::Overlay;
use crate::ui::{Icon, STATUS, TABS, Toolbar, WHOLE, shortened, width};

const TAB_ICONS: [Icon; 5] = [
    Icon::CODE,
    Icon::SPRITES,
    Icon::MAP,
    Icon::EFFECTS,
    Icon::TUNES,
];
const BUTTONS: [(Icon, Action); 6] = [
    (Icon::UNDO, Action::Undo),
    (Icon::REDO, Action::Redo),
    (Icon::SAVE, Action::Save),
    (Icon::PLAY, Action::Run),
    (Icon::HELP, Action::ListKeys),
    (Icon::CLOSE, Action::Leave),
];

impl Editor {
    pub(super) fn draw(&mut self) {
        let needs = [Need::Past, Need::Future, Need::Selection];
        self.ui.unmet = needs
            .into_iter()
            .filter(|&need| !self.is_met(need))
            .collect();
        (self.ui.tab, self.ui.palette) = (self.tab, self.workspace.cart.palette);
        let elsewhere = self.workspace.overlay.is_some() || self.mouse.holds_slider();
        self.ui.begin(if elsewhere {
            Point::new(-1, -1)
        } else {
            self.workspace.pointer
        });
        self.ui.status.clear();
        self.ui.position.clear();
        self.ui.screen.clear(Color::NAVY);
        self.panes.get(self.tab).draw(&mut self.ui, &self.workspace);
        self.draw_tabs();
        self.draw_status();
        if let Some(overlay) = &self.workspace.overlay {
            self.ui.begin(self.workspace.pointer);
            match overlay {
                Overlay::Page(page) => page.draw(&mut self.ui),
                Overlay::Question(question) => {
                    // What lies behind is dimmed.
                    self.ui.palette = Palette(
                        Palette::default()
                            .0
                            .map(|rgb| rgb.map(|level| level / 5 * 2)),
                    );
                    self.ui.screen.use_second_palette(WHOLE);
                    question.draw(&mut self.ui);
                }
            }
        }
        if self
            .mouse
            .resting_since
            .is_some_and(|since| self.workspace.ticks >= since + TIP_DELAY)
        {
            self.ui.tooltip();
        }
    }

    fn draw_tabs(&mut self) {
        let modified = self.is_modified();
        self.ui.screen.fill_rect(TABS, Color::BLACK);
        self.ui.screen.fill_rect(
            Rect {
                top: TABS.bottom - 1,
                ..TABS
            },
            Color::LAVENDER,
        );
        let mut bar = Toolbar::at(&mut self.ui, 2, 0);
        for (tab, icon) in Tab::ALL.into_iter().zip(TAB_ICONS) {
            let area = bar.take(width(tab.name()) + 21);
            let mut ink = bar.ui.button(area, Action::Show(tab), false, None);
            if tab == self.tab {
                bar.ui.panel(
                    Rect {
                        bottom: TABS.bottom,
                        ..area
                    },
                    Color::NAVY,
                    Color::LAVENDER,
                );
                bar.ui.screen.fill_rect(
                    Rect::new(area.left + 1, TABS.bottom - 1, area.width() - 2, 1),
                    Color::NAVY,
                );
                ink = Color::YELLOW;
            }
            bar.ui
                .icon(icon, Rect::new(area.left + 4, area.top + 1, 9, 14), ink);
            bar.ui.text(tab.name(), (area.left + 17, area.top + 3), ink);
        }
        let room = bar.take(TABS.right - 15 * BUTTONS.len() as i64 - 2 - bar.x);
        let name = shortened(&self.name, room.width() - 16);
        let x = room.right - 4 - width(&name);
        bar.ui.text(
            &name,
            (x, 3),
            if modified {
                Color::WHITE
            } else {
                Color::LAVENDER
            },
        );
        if modified {
            bar.ui.text("●", (x - 8, 3), Color::YELLOW);
        }
        for (icon, action) in BUTTONS {
            bar.icon(icon, action, false);
        }
    }

    fn draw_status(&mut self) {
        let ui = &mut self.ui;
        ui.screen.fill_rect(STATUS, Color::NAVY);
        ui.screen.fill_rect(
            Rect {
                bottom: STATUS.top + 1,
                ..STATUS
            },
            Color::LAVENDER,
        );
        let (mut x, y) = (4, STATUS.top + 2);
        let mut right = STATUS.right - 4;
        let pieces = match &self.workspace.message {
            Some(message) => vec![(message.text.clone(), message.color)],
            None => {
                let position = std::mem::take(&mut ui.position);
                right -= width(&position);
                ui.text(&position, (right, y), Color::SILVER);
                right -= 6;
                std::mem::take(&mut ui.status)
            }
        };
        for (text, color) in pieces {
            if x < right {
                x = ui.text(&shortened(&text, right - x), (x, y), color);
            }
        }
    }
}
