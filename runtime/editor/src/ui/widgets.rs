//! Buttons, sliders and scroll bars.

use std::ops::{Range, RangeInclusive};

use typein_machine::{Color, Px, Rect};

use super::{Control, Icon, Ui};
use crate::action::{Action, Dial};
use crate::commands;

impl Ui {
    /// Draws a button's ground, and gives the colour for what goes on it.
    pub fn button(
        &mut self,
        area: Rect,
        action: Action,
        chosen: bool,
        tip: Option<String>,
    ) -> Color {
        self.hotspot(area, Control::Button(action), tip);
        let need = commands::for_action(self.tab, action).and_then(|command| command.needs);
        let (ground, ink) = match () {
            () if need.is_some_and(|need| self.unmet.contains(&need)) => return Color::SLATE,
            () if chosen => (Color::YELLOW, Color::NAVY),
            () if area.contains(self.pointer) => (Color::LAVENDER, Color::WHITE),
            () => return Color::SILVER,
        };
        // Without its corners.
        self.screen.fill_rect(
            Rect {
                top: area.top + 1,
                bottom: area.bottom - 1,
                ..area
            },
            ground,
        );
        self.screen.fill_rect(
            Rect {
                left: area.left + 1,
                right: area.right - 1,
                ..area
            },
            ground,
        );
        ink
    }

    /// Draws it in the middle of `area`.
    pub fn icon(&mut self, icon: Icon, area: Rect, color: Color) {
        let (left, top) = (
            area.left + (area.width() - Icon::SIZE) / 2,
            area.top + (area.height() - Icon::SIZE) / 2,
        );
        for pixel in icon.pixels() {
            self.screen.plot((left + pixel.x, top + pixel.y), color);
        }
    }

    pub fn icon_button(&mut self, area: Rect, icon: Icon, action: Action, chosen: bool) {
        let ink = self.button(area, action, chosen, None);
        self.icon(icon, area, ink);
    }

    pub fn text_button(&mut self, area: Rect, text: &str, action: Action, chosen: bool) {
        let ink = self.button(area, action, chosen, None);
        self.centered(text, area, ink);
    }

    pub fn slider(
        &mut self,
        area: Rect,
        dial: Dial,
        range: RangeInclusive<i32>,
        value: i32,
        color: Color,
        tip: &str,
    ) {
        let filled = Px::from(value.clamp(*range.start(), *range.end()) - range.start());
        let x = area.left + filled * (area.width() - 1) / Px::from(range.end() - range.start());
        let rail = Rect::new(area.left, area.top + area.height() / 2 - 1, area.width(), 3);
        self.screen.fill_rect(rail, Color::BLACK);
        self.screen.fill_rect(Rect { right: x, ..rail }, color);
        let knob = if area.contains(self.pointer) {
            Color::YELLOW
        } else {
            Color::WHITE
        };
        self.screen
            .fill_rect(Rect::new(x - 1, rail.top - 2, 3, 7), knob);
        self.hotspot(
            area,
            Control::Slider { dial, range, value },
            Some(tip.into()),
        );
    }

    /// Shows which of `total` rows are `seen`.
    pub fn scroll_bar(&mut self, area: Rect, seen: Range<usize>, total: usize) {
        self.screen.fill_rect(area, Color::NAVY);
        let total = total.max(seen.end).max(1) as Px;
        let tall = (seen.len() as Px * area.height() / total).max(8);
        let top = area.top
            + seen.start as Px * (area.height() - tall) / (total - seen.len() as Px).max(1);
        self.screen.fill_rect(
            Rect::new(area.left, top, area.width(), tall).inset(1),
            Color::LAVENDER,
        );
    }
}
