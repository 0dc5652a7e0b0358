//! Draws the map editor.

use typein_machine::{Color, Map, Point, Px, Rect, Sheet};

use super::{MapPane, OVERVIEW, SCREEN, SHEET, VIEW, differences};
use crate::action::{Action, Tool};
use crate::paint::chooser::{SPRITES, draw_pixels, draw_sheet, sprite_at};
use crate::paint::{Patch, points};
use crate::ui::{Control, Icon, Toolbar, Ui};
use crate::workspace::Workspace;

impl MapPane {
    pub(super) fn draw_all(&self, ui: &mut Ui, workspace: &Workspace) {
        ui.screen.sheet_mut().clone_from(&workspace.cart.sheet);
        ui.hint("Right drag picks a stamp. Sprite 0 erases.");
        ui.screen.outline_rect(VIEW.inset(-1), Color::LAVENDER);
        ui.within(VIEW, |ui| self.draw_map(ui));
        self.draw_overview(ui, &workspace.cart.sheet);
        draw_sheet(ui, SHEET, self.stamp());
        let mut tools = Toolbar::new(ui, VIEW.left - 1);
        self.painter.tool.draw_buttons(&mut tools);
        tools.divider();
        tools.icon(
            Icon::HAND,
            Action::Tool(Tool::Hand),
            self.painter.tool == Tool::Hand,
        );
        tools.icon(Icon::ZOOM_OUT, Action::Zoom(-1), false);
        tools.icon(Icon::ZOOM_IN, Action::Zoom(1), false);
        tools.icon(Icon::GRID, Action::Grid, self.lines);
        tools.x = SHEET.origin.x;
        let brush = &self.painter.brush;
        let label = match brush.cells() {
            [sprite] => format!("#{sprite}"),
            _ => format!("A stamp of {}x{}", brush.width(), brush.height()),
        };
        tools.label(&label, Color::YELLOW);
    }

    fn draw_map(&self, ui: &mut Ui) {
        let (grid, seen) = (self.grid, self.seen());
        ui.screen.fill_rect(grid.area(seen), Color::BLACK);
        ui.screen.use_second_palette(grid.area(seen));
        if self.lines && grid.size >= Sheet::SPRITE {
            grid.draw_dots(ui, seen);
        }
        let draw_tile = |ui: &mut Ui, at: Point, sprite: u8| {
            if sprite != 0 {
                draw_pixels(ui, pixels_of(sprite), grid.area(Rect::around(at, 0)));
            }
        };
        points(seen).for_each(|at| draw_tile(ui, at, self.painter.cells.get(at)));
        let (under, brush) = (grid.cell_at(ui.pointer), &self.painter.brush);
        if self.painter.tool == Tool::Pencil
            && !self.painter.is_dragging()
            && VIEW.contains(ui.pointer)
        {
            for at in points(brush.placed(under).intersect(seen)) {
                draw_tile(
                    ui,
                    at,
                    brush.get(Point::new(at.x - under.x, at.y - under.y)),
                );
            }
        }
        grid.draw_lines(ui, seen, SCREEN, Color::LAVENDER);
        ui.screen
            .outline_rect(grid.area(Map::BOUNDS).inset(-1), Color::LAVENDER);
        self.painter.draw_marks(ui, grid, VIEW);
        if VIEW.contains(ui.pointer) && seen.contains(under) {
            let (across, down) = (under.x / SCREEN.0, under.y / SCREEN.1);
            ui.position = format!(
                "{},{} sprite {} screen {across},{down}",
                under.x,
                under.y,
                self.painter.cells.get(under)
            );
        }
    }

    fn draw_overview(&self, ui: &mut Ui, sheet: &Sheet) {
        ui.panel(OVERVIEW.inset(-1), Color::BLACK, Color::LAVENDER);
        let mut colors = [None; 256];
        for (index, sprite) in differences(Map::default().cells(), self.painter.cells.cells()) {
            let at = (
                OVERVIEW.left + index % Map::SIZE / 2,
                OVERVIEW.top + index / Map::SIZE / 2,
            );
            let color =
                colors[usize::from(sprite)].get_or_insert_with(|| commonest_color(sheet, sprite));
            ui.screen.plot(at, *color);
        }
        ui.screen.use_second_palette(OVERVIEW);
        let seen = self.seen();
        let frame = Rect::between(
            (seen.left / 2, seen.top / 2),
            ((seen.right - 1) / 2, (seen.bottom - 1) / 2),
        );
        ui.screen.outline_rect(
            frame.shifted(OVERVIEW.left, OVERVIEW.top).inset(-1),
            Color::YELLOW,
        );
        ui.hotspot(
            OVERVIEW,
            Control::Note,
            Some("The whole map: click to go there".into()),
        );
    }

    /// The sprites of the sheet that the brush is, if it is a rectangle of them.
    fn stamp(&self) -> Rect {
        let brush = &self.painter.brush;
        let first = Px::from(brush.get(Point::default()));
        let area = brush.placed(Point::new(first % Sheet::ACROSS, first / Sheet::ACROSS));
        if Patch::from_fn(area.intersect(SPRITES), sprite_at) == *brush {
            area
        } else {
            Rect::default()
        }
    }
}

fn pixels_of(sprite: u8) -> Rect {
    let corner = Sheet::corner(sprite);
    Rect::new(corner.x, corner.y, Sheet::SPRITE, Sheet::SPRITE)
}

/// Leaving out the transparent one.
fn commonest_color(sheet: &Sheet, sprite: u8) -> Color {
    let mut counts = [0; Color::COUNT];
    for at in points(pixels_of(sprite)) {
        counts[usize::from(sheet.get(at.x, at.y).index())] += 1;
    }
    Color::all()
        .skip(1)
        .max_by_key(|color| counts[usize::from(color.index())])
        .unwrap_or_default()
}
