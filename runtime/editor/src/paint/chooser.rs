//! Cells on the screen, and the sheet drawn on them to choose sprites from.

use typein_machine::{Color, Flip, Point, Px, Rect, Sheet};

use crate::ui::Ui;

/// Cells of `size` pixels, laid out from a corner on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// Where cell 0, 0 would be.
    pub origin: Point,
    pub size: Px,
}

impl Grid {
    pub fn cell_at(self, point: Point) -> Point {
        Point::new(
            (point.x - self.origin.x).div_euclid(self.size),
            (point.y - self.origin.y).div_euclid(self.size),
        )
    }

    /// Where some cells are on the screen.
    pub fn area(self, cells: Rect) -> Rect {
        let Self { origin, size } = self;
        Rect::new(
            origin.x + cells.left * size,
            origin.y + cells.top * size,
            cells.width() * size,
            cells.height() * size,
        )
    }

    /// A faint line between each two of `cells`.
    pub fn draw_dots(self, ui: &mut Ui, cells: Rect) {
        ui.dotted(|ui| self.draw_lines(ui, cells, (1, 1), Color::NAVY));
    }

    /// Lines between `cells`, every so many across and down from cell 0, 0.
    pub fn draw_lines(self, ui: &mut Ui, cells: Rect, every: (Px, Px), color: Color) {
        for x in (cells.left + 1..cells.right).filter(|x| x % every.0 == 0) {
            let area = self.area(Rect { left: x, ..cells });
            ui.screen.fill_rect(
                Rect {
                    right: area.left + 1,
                    ..area
                },
                color,
            );
        }
        for y in (cells.top + 1..cells.bottom).filter(|y| y % every.1 == 0) {
            let area = self.area(Rect { top: y, ..cells });
            ui.screen.fill_rect(
                Rect {
                    bottom: area.top + 1,
                    ..area
                },
                color,
            );
        }
    }
}

/// The sheet, counted in sprites.
pub const SPRITES: Rect = Rect::new(0, 0, Sheet::ACROSS, Sheet::ACROSS);

pub fn sprite_at(cell: Point) -> u8 {
    (cell.y * Sheet::ACROSS + cell.x) as u8
}

/// The point of `area` that is nearest to `point`.
pub fn clamped(point: Point, area: Rect) -> Point {
    Point::new(
        point.x.min(area.right - 1).max(area.left),
        point.y.min(area.bottom - 1).max(area.top),
    )
}

/// Draws `pixels` of the sheet over `area` in the cart's own colours.
pub fn draw_pixels(ui: &mut Ui, pixels: Rect, area: Rect) {
    ui.screen.stretch_sprite(pixels, area, Flip::NONE);
    ui.screen.use_second_palette(area);
}

/// Draws the sheet on `grid`, with a mark around the sprites that are `chosen`.
pub fn draw_sheet(ui: &mut Ui, grid: Grid, chosen: Rect) {
    let area = grid.area(SPRITES);
    ui.screen.outline_rect(area.inset(-1), Color::LAVENDER);
    draw_pixels(ui, Rect::new(0, 0, Sheet::SIZE, Sheet::SIZE), area);
    // So that an empty sheet shows where its sprites are.
    for cell in super::points(Rect {
        left: 1,
        top: 1,
        ..SPRITES
    }) {
        let corner = grid.area(Rect::around(cell, 0));
        if ui.screen.pixel((corner.left, corner.top)) == Color::BLACK {
            ui.screen.plot((corner.left, corner.top), Color::NAVY);
        }
    }
    if area.contains(ui.pointer) {
        let cell = grid.cell_at(ui.pointer);
        ui.screen
            .outline_rect(grid.area(Rect::around(cell, 0)), Color::LAVENDER);
        ui.position = format!("sprite {}", sprite_at(cell));
    }
    if !chosen.is_empty() {
        ui.marker(grid.area(chosen), Color::YELLOW);
    }
}
