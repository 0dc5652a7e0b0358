//! The map editor.

mod draw;

use typein_cart::write;
use typein_machine::{Map, MouseButton, Point, Px, Rect, Sheet};

use crate::action::{Action, Tab, Tool};
use crate::commands::Modifier;
use crate::document::Place;
use crate::paint::chooser::{Grid, SPRITES, clamped, sprite_at};
use crate::paint::{Painter, Patch};
use crate::pane::{Gesture, Pane};
use crate::ui::{BODY, Ui};
use crate::workspace::Workspace;

const VIEW: Rect = Rect::new(4, BODY.top + 2, 336, 259);
const SHEET: Grid = Grid {
    origin: Point::new(VIEW.right + 7, VIEW.top),
    size: Sheet::SPRITE,
};
/// The whole map, two cells to a pixel.
const OVERVIEW: Rect = Rect::new(SHEET.origin.x, VIEW.bottom - 128, 128, 128);
/// The cells that fill the machine's screen.
const SCREEN: (Px, Px) = (
    typein_machine::WIDTH as Px / Sheet::SPRITE,
    typein_machine::HEIGHT as Px / Sheet::SPRITE,
);
/// Pixels that show beyond the map's edges.
const MARGIN: Px = 8;
/// Where the map's corner is at first.
const HOME: Point = Point::new(VIEW.left + MARGIN, VIEW.top + MARGIN);

#[derive(Clone, Copy, Debug)]
enum Drag {
    /// Holds this point of the view, counted from the map's corner.
    Pan(Point),
    /// From this sprite.
    Stamp(Point),
    Overview,
}

pub struct MapPane {
    painter: Painter,
    /// Where the map is on the screen, and how large.
    grid: Grid,
    lines: bool,
    drag: Option<Drag>,
}

impl Default for MapPane {
    fn default() -> Self {
        let mut painter = Painter::new(1);
        painter.confine(Map::BOUNDS);
        let grid = Grid {
            origin: HOME,
            size: 16,
        };
        Self {
            painter,
            grid,
            lines: true,
            drag: None,
        }
    }
}

impl MapPane {
    /// Puts the map's corner at `origin`, or as near as keeps the map in view.
    fn pan(&mut self, origin: Point) {
        let (inner, length) = (VIEW.inset(MARGIN), Map::SIZE * self.grid.size);
        let reach = Rect::between(
            (inner.right - length, inner.bottom - length),
            (inner.left, inner.top),
        );
        self.grid.origin = clamped(origin, reach);
    }

    fn pan_by(&mut self, step: Point, cells: (Px, Px)) {
        let Grid { origin, size } = self.grid;
        self.pan(Point::new(
            origin.x - step.x * cells.0 * size,
            origin.y - step.y * cells.1 * size,
        ));
    }

    fn center_on(&mut self, cell: Point) {
        let (middle, size) = (middle(), self.grid.size);
        self.pan(Point::new(
            middle.x - cell.x * size,
            middle.y - cell.y * size,
        ));
    }

    /// Keeps what is at `pivot` there.
    fn zoom(&mut self, closer: bool, pivot: Point) {
        let Grid { origin, size } = self.grid;
        self.grid.size = if closer { size * 2 } else { size / 2 }.clamp(2, 32);
        let moved = |origin: Px, pivot: Px| pivot - (pivot - origin) * self.grid.size / size;
        self.pan(Point::new(
            moved(origin.x, pivot.x),
            moved(origin.y, pivot.y),
        ));
    }

    fn seen(&self) -> Rect {
        let corners = [(VIEW.left, VIEW.top), (VIEW.right - 1, VIEW.bottom - 1)]
            .map(|corner| self.grid.cell_at(corner.into()));
        Rect::between(corners[0], corners[1]).intersect(Map::BOUNDS)
    }

    fn commit(&self, workspace: &mut Workspace) {
        let (old, new) = (workspace.cart.map.cells(), self.painter.cells.cells());
        let (mut map, mut spot) = (workspace.cart.map.clone(), None);
        for (index, sprite) in differences(old, new) {
            let at = spot.insert(Point::new(index % Map::SIZE, index / Map::SIZE));
            map.set(at.x, at.y, sprite);
        }
        let Some(spot) = spot else { return };
        workspace.commit(
            Place {
                tab: Tab::Map,
                spot,
            },
            write::map(workspace.document.text(), &map),
        );
    }
}

/// The index and the value of each cell of `new` that is not as in `old`. Most rows are passed whole.
fn differences<'a>(old: &'a [u8], new: &'a [u8]) -> impl Iterator<Item = (Px, u8)> + 'a {
    let rows = (0..).zip(
        old.chunks(Map::SIZE as usize)
            .zip(new.chunks(Map::SIZE as usize)),
    );
    rows.filter(|(_, (old, new))| old != new)
        .flat_map(|(y, (old, new))| {
            let cells = (y * Map::SIZE..).zip(old.iter().zip(new));
            cells
                .filter(|(_, (old, new))| old != new)
                .map(|(index, (_, new))| (index, *new))
        })
}

fn middle() -> Point {
    Point::new((VIEW.left + VIEW.right) / 2, (VIEW.top + VIEW.bottom) / 2)
}

impl Pane for MapPane {
    fn load(&mut self, workspace: &mut Workspace) {
        workspace.read();
        self.painter
            .load(Patch::new(Map::SIZE, workspace.cart.map.cells().into()));
    }

    fn draw(&mut self, ui: &mut Ui, workspace: &Workspace) {
        self.draw_all(ui, workspace);
    }

    fn act(&mut self, action: Action, workspace: &mut Workspace) {
        match action {
            Action::Step(way) if self.painter.selection().is_none() => {
                self.pan_by(way.step(), (1, 1))
            }
            Action::Leap(way) => self.pan_by(way.step(), SCREEN),
            Action::Home => self.center_on(Point::default()),
            Action::Zoom(by) => self.zoom(by > 0, HOME),
            Action::Grid => self.lines = !self.lines,
            _ => {
                self.painter.act(action, 2, workspace);
                self.commit(workspace);
            }
        }
    }

    fn gesture(&mut self, gesture: Gesture, workspace: &mut Workspace) {
        let (pointer, origin) = (workspace.pointer, self.grid.origin);
        let cell = self.grid.cell_at(pointer);
        match gesture {
            Gesture::Press { .. } if OVERVIEW.contains(pointer) => self.drag = Some(Drag::Overview),
            Gesture::Press { .. } if SHEET.area(SPRITES).contains(pointer) => {
                self.drag = Some(Drag::Stamp(SHEET.cell_at(pointer)));
                if matches!(self.painter.tool, Tool::Select | Tool::Hand | Tool::Picker) {
                    self.painter.tool = Tool::Pencil;
                    self.painter.deselect();
                }
            }
            Gesture::Press { .. } | Gesture::Wheel(_) if !VIEW.contains(pointer) => {}
            Gesture::Press {
                button: MouseButton::Right,
                ..
            } => self.painter.press(Tool::Picker, cell),
            Gesture::Press { button, .. }
                if button == MouseButton::Middle
                    || self.painter.tool == Tool::Hand
                    || workspace.holds(Modifier::Space) =>
            {
                self.drag = Some(Drag::Pan(Point::new(
                    pointer.x - origin.x,
                    pointer.y - origin.y,
                )));
            }
            Gesture::Press { .. } => self.painter.press(self.painter.tool, cell),
            // What is out of sight is not painted.
            Gesture::Drag => self
                .painter
                .drag_to(self.grid.cell_at(clamped(pointer, VIEW))),
            Gesture::Release => {
                self.drag = None;
                if self.painter.release() {
                    self.commit(workspace);
                }
            }
            Gesture::Wheel(notches) => self.zoom(notches > 0, pointer),
        }
        match self.drag {
            Some(Drag::Pan(held)) => self.pan(Point::new(pointer.x - held.x, pointer.y - held.y)),
            Some(Drag::Overview) => self.center_on(Point::new(
                2 * (pointer.x - OVERVIEW.left),
                2 * (pointer.y - OVERVIEW.top),
            )),
            Some(Drag::Stamp(first)) => {
                self.painter.brush = Patch::from_fn(
                    Rect::between(first, clamped(SHEET.cell_at(pointer), SPRITES)),
                    sprite_at,
                );
            }
            None => {}
        }
    }

    fn paste(&mut self, text: &str, workspace: &mut Workspace) {
        let Some(piece) = Patch::from_text(text, 2) else {
            return workspace
                .warn("The clipboard has no cells: rows of hex pairs, all of one length");
        };
        let corner = if VIEW.contains(workspace.pointer) {
            workspace.pointer
        } else {
            HOME
        };
        self.painter.paste(piece, self.grid.cell_at(corner));
        self.commit(workspace);
    }

    fn back(&mut self, _workspace: &mut Workspace) -> bool {
        self.painter.deselect()
    }

    fn has_selection(&self) -> bool {
        self.painter.selection().is_some()
    }

    fn return_to(&mut self, spot: Point) {
        self.painter.deselect();
        if !self.seen().contains(spot) {
            self.center_on(spot);
        }
    }
}
