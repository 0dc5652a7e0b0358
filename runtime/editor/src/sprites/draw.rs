//! Draws the sprite editor.

use typein_machine::{Color, Point, Px, Rect, Sheet};

use super::{CANVAS, RATES, SHEET, SpritePane};
use crate::action::{Action, Dial};
use crate::paint::chooser::{Grid, SPRITES, draw_pixels, draw_sheet, sprite_at};
use crate::ui::{Control, Icon, Toolbar, Ui};
use crate::workspace::Workspace;

const SWATCHES: Grid = Grid {
    origin: Point::new(CANVAS.left, CANVAS.bottom + 6),
    size: 12,
};
const MIXER: Point = Point::new(CANVAS.left, SWATCHES.origin.y + 30);
const PREVIEW: Rect = Rect::new(CANVAS.right - 32, SWATCHES.origin.y, 32, 32);
const FLAG_COLORS: [Color; 8] = [
    Color::RED,
    Color::ORANGE,
    Color::YELLOW,
    Color::GREEN,
    Color::BLUE,
    Color::LAVENDER,
    Color::PINK,
    Color::PEACH,
];

impl SpritePane {
    pub(super) fn draw_all(&self, ui: &mut Ui, workspace: &Workspace) {
        if let Some(mixed) = self.mixed {
            ui.palette = self.palette(workspace, mixed);
        }
        ui.screen.sheet_mut().load(self.painter.cells.cells());
        ui.hint("Right click picks a colour. The arrows choose a sprite.");
        self.draw_canvas(ui);
        draw_sheet(ui, SHEET, self.sprites());
        self.draw_colors(ui);
        self.draw_preview(ui, workspace.ticks);

        let mut tools = Toolbar::new(ui, CANVAS.left - 1);
        self.painter.tool.draw_buttons(&mut tools);
        tools.x = SHEET.origin.x - 1;
        tools.label(&format!("#{:<4}", sprite_at(self.corner)), Color::YELLOW);
        for size in [1, 2, 4] {
            tools.text(
                &(8 * size).to_string(),
                Action::Size(size),
                size == self.size,
            );
        }
        tools.divider();
        tools.icon(Icon::GRID, Action::Grid, self.grid);
        tools.x = SHEET.area(SPRITES).right - 8 * 12 - 36;
        tools.label("Flags ", Color::SILVER);
        let flags = workspace.cart.sheet.flags(sprite_at(self.corner));
        for (flag, color) in (0..).zip(FLAG_COLORS) {
            let area = tools.take(12);
            tools.ui.button(
                area,
                Action::Flag(flag),
                false,
                Some(format!("Flag {flag}: fget(n, {flag})")),
            );
            let lamp = Rect::new(area.left + 1, area.top + 3, 9, 9);
            let (ground, ink) = if flags >> flag & 1 == 1 {
                (color, Color::BLACK)
            } else {
                (Color::BLACK, Color::LAVENDER)
            };
            tools.ui.screen.fill_oval(lamp, ground);
            tools
                .ui
                .small_text(&flag.to_string(), (lamp.left + 3, lamp.top + 2), ink);
        }
    }

    fn draw_canvas(&self, ui: &mut Ui) {
        let (grid, pixels) = (self.canvas(), self.pixels());
        ui.screen.outline_rect(CANVAS.inset(-1), Color::LAVENDER);
        draw_pixels(ui, pixels, CANVAS);
        if self.grid {
            grid.draw_dots(ui, pixels);
            grid.draw_lines(ui, pixels, (Sheet::SPRITE, Sheet::SPRITE), Color::SLATE);
        }
        ui.within(CANVAS, |ui| self.painter.draw_marks(ui, grid, CANVAS));
        if CANVAS.contains(ui.pointer) {
            let at = grid.cell_at(ui.pointer);
            ui.position = format!(
                "{},{} colour {}",
                at.x - pixels.left,
                at.y - pixels.top,
                self.painter.cells.get(at)
            );
        }
    }

    fn draw_colors(&self, ui: &mut Ui) {
        let swatch = |color: Color| {
            SWATCHES.area(Rect::new(
                Px::from(color.index() % 8),
                Px::from(color.index() / 8),
                1,
                1,
            ))
        };
        ui.screen.outline_rect(
            SWATCHES.area(Rect::new(0, 0, 8, 2)).inset(-1),
            Color::LAVENDER,
        );
        for color in Color::all() {
            ui.screen.fill_rect(swatch(color), color);
            ui.screen.use_second_palette(swatch(color));
            let clear = if color == Color::BLACK {
                ", transparent"
            } else {
                ""
            };
            ui.hotspot(
                swatch(color),
                Control::Button(Action::Color(color)),
                Some(format!("Colour {}{clear}", color.index())),
            );
        }
        ui.marker(swatch(self.color()), Color::WHITE);
        let rgb = ui.palette.get(self.color());
        for (primary, (name, color)) in [
            ("Red", Color::RED),
            ("Green", Color::GREEN),
            ("Blue", Color::BLUE),
        ]
        .into_iter()
        .enumerate()
        {
            let area = Rect::new(MIXER.x + 1, MIXER.y + 10 * primary as Px, 80, 10);
            let tip = format!(
                "{name} of colour {}, all through the cart",
                self.color().index()
            );
            ui.slider(
                area,
                Dial::Primary(primary),
                0..=255,
                rgb[primary].into(),
                color,
                &tip,
            );
            ui.text(
                &format!("{:02x}", rgb[primary]),
                (area.right + 4, area.top + 1),
                Color::SILVER,
            );
        }
    }

    /// Plays the sprites that follow the chosen one.
    fn draw_preview(&self, ui: &mut Ui, tick: u64) {
        let size = Px::from(self.size);
        let along = self.corner.x + self.frame(tick) as Px * size;
        let corner = Sheet::corner(sprite_at(Point::new(
            along % Sheet::ACROSS,
            self.corner.y + along / Sheet::ACROSS * size,
        )));
        let pixels = Rect::new(
            corner.x,
            corner.y,
            size * Sheet::SPRITE,
            size * Sheet::SPRITE,
        );
        ui.screen.outline_rect(PREVIEW.inset(-1), Color::LAVENDER);
        draw_pixels(ui, pixels, PREVIEW);
        ui.hotspot(
            PREVIEW,
            Control::Note,
            Some("Animation: this sprite and those after it".into()),
        );
        // As large as a game shows it.
        let actual = Rect::new(PREVIEW.left - 40, PREVIEW.top, 32, 32);
        let actual = actual.inset((actual.width() - pixels.width()) / 2);
        draw_pixels(ui, pixels, actual);
        let frames = format!(
            "{} frame{}",
            self.frames,
            if self.frames == 1 { "" } else { "s" }
        );
        Toolbar::at(ui, CANVAS.right - 76, PREVIEW.bottom + 1).stepper(&frames, 9, Action::Frames);
        Toolbar::at(ui, CANVAS.right - 76, PREVIEW.bottom + 15).stepper(
            &format!("{} fps", RATES[self.rate]),
            9,
            Action::Rate,
        );
    }
}
