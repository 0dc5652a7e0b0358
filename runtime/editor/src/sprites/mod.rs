//! The sprite editor: pixels, flags and the palette.

mod draw;

use typein_cart::write;
use typein_machine::{Color, MouseButton, Point, Px, Rect, Sheet};

use crate::TICKS_A_SECOND;
use crate::action::{Action, Dial, Tab, Tool};
use crate::document::Place;
use crate::paint::chooser::{Grid, SPRITES, clamped, sprite_at};
use crate::paint::{Painter, Patch};
use crate::pane::{Gesture, Pane};
use crate::ui::{BODY, Ui};
use crate::workspace::Workspace;

const CANVAS: Rect = Rect::new(8, BODY.top + 3, 192, 192);
const SHEET: Grid = Grid {
    origin: Point::new(216, CANVAS.top),
    size: 16,
};
const MOST_FRAMES: u8 = 16;
/// Frames a second.
const RATES: [u8; 9] = [1, 2, 4, 6, 10, 12, 15, 20, 30];

pub struct SpritePane {
    painter: Painter,
    /// The top left sprite that is being edited, counted in sprites.
    pub corner: Point,
    /// How many sprites across and down.
    size: u8,
    grid: bool,
    /// Whether the mouse is down on the sheet.
    choosing: bool,
    /// The chosen colour, while a slider is changing it.
    mixed: Option<(usize, u8)>,
    frames: u8,
    /// An index into [`RATES`].
    rate: usize,
}

impl Default for SpritePane {
    fn default() -> Self {
        Self {
            painter: Painter::new(Color::WHITE.index()),
            // Sprite 0 is the map's blank.
            corner: Point::new(1, 0),
            size: 1,
            grid: true,
            choosing: false,
            mixed: None,
            frames: 1,
            rate: 3,
        }
    }
}

impl SpritePane {
    pub fn number(&self) -> u8 {
        (self.corner.y * 16 + self.corner.x) as u8
    }

    fn sprites(&self) -> Rect {
        Rect::new(
            self.corner.x,
            self.corner.y,
            self.size.into(),
            self.size.into(),
        )
    }

    fn pixels(&self) -> Rect {
        Grid {
            origin: Point::default(),
            size: Sheet::SPRITE,
        }
        .area(self.sprites())
    }

    fn canvas(&self) -> Grid {
        let pixels = self.pixels();
        let size = CANVAS.width() / pixels.width();
        Grid {
            origin: Point::new(
                CANVAS.left - pixels.left * size,
                CANVAS.top - pixels.top * size,
            ),
            size,
        }
    }

    fn color(&self) -> Color {
        Color::new(self.painter.brush.get(Point::default()))
    }

    fn choose(&mut self, corner: Point) {
        let spare = Px::from(self.size) - 1;
        self.corner = clamped(
            corner,
            Rect {
                right: SPRITES.right - spare,
                bottom: SPRITES.bottom - spare,
                ..SPRITES
            },
        );
        self.painter.confine(self.pixels());
    }

    /// Which of the animation's frames shows at a tick.
    fn frame(&self, tick: u64) -> u64 {
        tick * u64::from(RATES[self.rate]) / u64::from(TICKS_A_SECOND) % u64::from(self.frames)
    }

    fn place(&self) -> Place {
        Place {
            tab: Tab::Sprites,
            spot: self.corner,
        }
    }

    /// Writes the working copy, and the flags that `change` makes, into the text.
    fn commit(&self, workspace: &mut Workspace, change: impl FnOnce(&mut Sheet)) {
        let mut sheet = workspace.cart.sheet.clone();
        sheet.load(self.painter.cells.cells());
        change(&mut sheet);
        if sheet != workspace.cart.sheet {
            workspace.commit(
                self.place(),
                write::sheet(workspace.document.text(), &sheet),
            );
        }
    }
}

impl Pane for SpritePane {
    fn load(&mut self, workspace: &mut Workspace) {
        workspace.read();
        self.painter.load(Patch::new(
            Sheet::SIZE,
            workspace.cart.sheet.canvas().pixels().into(),
        ));
        self.choose(self.corner);
    }

    fn draw(&mut self, ui: &mut Ui, workspace: &Workspace) {
        self.draw_all(ui, workspace);
    }

    fn act(&mut self, action: Action, workspace: &mut Workspace) {
        match action {
            Action::Color(color) => self.painter.brush = Patch::single(color.index()),
            Action::NextColor(by) => self.act(
                Action::Color(Color::new(self.color().index().wrapping_add_signed(by))),
                workspace,
            ),
            Action::Size(size) => {
                self.size = size;
                self.choose(self.corner);
            }
            Action::Step(way) if self.painter.selection().is_none() => {
                let (step, size) = (way.step(), Px::from(self.size));
                self.choose(Point::new(
                    self.corner.x + step.x * size,
                    self.corner.y + step.y * size,
                ));
            }
            Action::Flag(flag) => self.commit(workspace, |sheet| {
                let wanted = !sheet.flags(sprite_at(self.corner)) & 1 << flag;
                for sprite in crate::paint::points(self.sprites()).map(sprite_at) {
                    sheet.set_flags(sprite, sheet.flags(sprite) & !(1 << flag) | wanted);
                }
            }),
            Action::Grid => self.grid = !self.grid,
            Action::Frames(by) => {
                self.frames = self.frames.saturating_add_signed(by).clamp(1, MOST_FRAMES)
            }
            Action::Rate(by) => {
                self.rate = self
                    .rate
                    .saturating_add_signed(by.into())
                    .min(RATES.len() - 1)
            }
            _ => {
                self.painter.act(action, 1, workspace);
                self.commit(workspace, |_| ());
            }
        }
    }

    fn gesture(&mut self, gesture: Gesture, workspace: &mut Workspace) {
        let pixel = self.canvas().cell_at(workspace.pointer);
        match gesture {
            Gesture::Press { .. } if SHEET.area(SPRITES).contains(workspace.pointer) => {
                self.choosing = true
            }
            Gesture::Press {
                button: MouseButton::Left,
                ..
            } => self.painter.press(self.painter.tool, pixel),
            Gesture::Press { .. } => self.painter.press(Tool::Picker, pixel),
            Gesture::Drag => self.painter.drag_to(pixel),
            Gesture::Release => {
                self.choosing = false;
                if let Some(palette) = self
                    .mixed
                    .take()
                    .map(|mixed| self.palette(workspace, mixed))
                {
                    workspace.commit(
                        self.place(),
                        write::palette(workspace.document.text(), &palette),
                    );
                } else if self.painter.release() {
                    self.painter.brush = Patch::single(self.color().index());
                    self.commit(workspace, |_| ());
                }
            }
            Gesture::Wheel(notches) => {
                let size = if notches > 0 {
                    self.size / 2
                } else {
                    self.size * 2
                };
                self.act(Action::Size(size.clamp(1, 4)), workspace);
            }
        }
        if self.choosing {
            self.choose(SHEET.cell_at(workspace.pointer));
        }
    }

    fn paste(&mut self, text: &str, workspace: &mut Workspace) {
        let Some(piece) = Patch::from_text(text, 1) else {
            return workspace
                .warn("The clipboard has no pixels: rows of hex digits, all of one length");
        };
        while self.size < 4 && piece.width().max(piece.height()) > self.pixels().width() {
            self.act(Action::Size(self.size * 2), workspace);
        }
        if piece.width().max(piece.height()) > self.pixels().width() {
            workspace.warn("Only 32x32 pixels fit here. A larger block can be pasted in the code.");
        }
        let area = self.painter.selection().unwrap_or(self.pixels());
        let (tool, whole) = (
            self.painter.tool,
            piece.placed(Point::new(area.left, area.top)) == self.pixels(),
        );
        self.painter.paste(piece, Point::new(area.left, area.top));
        // A whole sprite is in its place already.
        if whole {
            self.painter.deselect();
            self.painter.tool = tool;
        }
        self.commit(workspace, |_| ());
    }

    fn back(&mut self, _workspace: &mut Workspace) -> bool {
        self.painter.deselect()
    }

    fn return_to(&mut self, spot: Point) {
        self.choose(spot);
        self.painter.deselect();
    }

    fn turn(&mut self, dial: Dial, value: i32) {
        if let Dial::Primary(primary) = dial {
            self.mixed = Some((primary, value as u8));
        }
    }

    fn tick(&mut self, workspace: &mut Workspace) -> bool {
        self.frame(workspace.ticks) != self.frame(workspace.ticks - 1)
    }
}

impl SpritePane {
    /// The cart's palette, with one primary of the chosen colour changed.
    fn palette(
        &self,
        workspace: &Workspace,
        (primary, level): (usize, u8),
    ) -> typein_machine::Palette {
        let mut palette = workspace.cart.palette;
        palette.0[usize::from(self.color().index())][primary] = level;
        palette
    }
}
