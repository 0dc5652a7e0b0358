//! A row of controls.

use typein_machine::{Color, Px, Rect};

use super::{Icon, LETTER, TOOLS, Ui, width};
use crate::action::Action;

/// Lays controls out from left to right.
pub struct Toolbar<'a> {
    pub ui: &'a mut Ui,
    pub x: Px,
    top: Px,
}

impl<'a> Toolbar<'a> {
    const HEIGHT: Px = 15;

    /// In the row under the tabs.
    pub fn new(ui: &'a mut Ui, x: Px) -> Self {
        Self::at(ui, x, TOOLS.top + 2)
    }

    pub fn at(ui: &'a mut Ui, x: Px, top: Px) -> Self {
        Self { ui, x, top }
    }

    pub fn take(&mut self, wide: Px) -> Rect {
        self.x += wide;
        Rect::new(self.x - wide, self.top, wide, Self::HEIGHT)
    }

    pub fn icon(&mut self, icon: Icon, action: Action, chosen: bool) {
        let area = self.take(Self::HEIGHT);
        self.ui.icon_button(area, icon, action, chosen);
    }

    pub fn text(&mut self, text: &str, action: Action, chosen: bool) {
        let area = self.take(width(text) + 7);
        self.ui.text_button(area, text, action, chosen);
    }

    pub fn label(&mut self, text: &str, color: Color) {
        let area = self.take(width(text));
        self.ui.centered(text, area, color);
    }

    /// A value between two arrows, with room for `letters`.
    pub fn stepper(&mut self, value: &str, letters: Px, action: fn(i8) -> Action) {
        let area = self.take(11);
        self.ui.icon_button(area, Icon::LESS, action(-1), false);
        let area = self.take(letters * LETTER + 1);
        self.ui.centered(value, area, Color::WHITE);
        let area = self.take(11);
        self.ui.icon_button(area, Icon::MORE, action(1), false);
    }

    pub fn divider(&mut self) {
        let area = self.take(9);
        self.ui
            .screen
            .fill_rect(Rect::new(area.left + 4, area.top + 3, 1, 9), Color::SLATE);
    }
}
