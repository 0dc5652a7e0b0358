//! Painting, selecting and moving, as both the sprite editor and the map editor do them.

pub mod chooser;
mod patch;
mod tool;

use typein_machine::{Color, Point, Rect};

use crate::action::{Action, Tool};
use crate::request::Request;
use crate::ui::Ui;
use crate::workspace::Workspace;
use chooser::{Grid, clamped};
pub use patch::{Patch, points};

/// A selection that has been lifted, so that what it passes over comes back.
#[derive(Debug)]
struct Floating {
    piece: Patch,
    corner: Point,
    under: Patch,
}

#[derive(Debug)]
struct Drag {
    tool: Tool,
    start: Point,
    last: Point,
    /// Whether it carries the selection.
    carries: bool,
    before: Patch,
}

/// A working copy of the sheet or the map. Its owner saves it after each gesture or command.
#[derive(Debug, Default)]
pub struct Painter {
    pub cells: Patch,
    /// Nothing outside it changes.
    bounds: Rect,
    pub tool: Tool,
    /// What is painted: one colour, or a stamp of tiles.
    pub brush: Patch,
    selection: Option<Rect>,
    floating: Option<Floating>,
    drag: Option<Drag>,
}

impl Painter {
    pub fn new(brush: u8) -> Self {
        Self {
            brush: Patch::single(brush),
            ..Self::default()
        }
    }

    pub fn load(&mut self, cells: Patch) {
        if cells != self.cells {
            (self.cells, self.floating, self.drag) = (cells, None, None);
        }
    }

    pub fn confine(&mut self, bounds: Rect) {
        if bounds != self.bounds {
            self.bounds = bounds;
            self.deselect();
        }
    }

    pub fn selection(&self) -> Option<Rect> {
        self.selection
    }

    pub fn deselect(&mut self) -> bool {
        self.floating = None;
        self.selection.take().is_some()
    }

    /// What commands work on: the selection, or else everything.
    fn target(&self) -> Rect {
        self.selection.unwrap_or(self.bounds)
    }

    pub fn press(&mut self, tool: Tool, at: Point) {
        if !self.bounds.contains(at) {
            return;
        }
        let carries = tool == Tool::Select
            && self
                .selection
                .is_some_and(|selection| selection.contains(at));
        if !carries && tool != Tool::Picker {
            self.floating = None;
            self.selection.take_if(|_| tool == Tool::Select);
        }
        self.drag = Some(Drag {
            tool,
            start: at,
            last: at,
            carries,
            before: self.cells.clone(),
        });
        self.drag_to(at);
    }

    pub fn drag_to(&mut self, at: Point) {
        let Some(mut drag) = self.drag.take() else {
            return;
        };
        let (limit, last) = (self.target(), std::mem::replace(&mut drag.last, at));
        match drag.tool {
            Tool::Select if drag.carries => self.shift(Point::new(at.x - last.x, at.y - last.y)),
            Tool::Select if at == drag.start && self.selection.is_none() => {}
            Tool::Select => {
                self.selection = Some(Rect::between(drag.start, clamped(at, self.bounds)))
            }
            Tool::Picker => {
                self.brush = self
                    .cells
                    .part(Rect::between(drag.start, clamped(at, self.bounds)))
            }
            Tool::Pencil => {
                // Whole stamps, side by side from where the stroke began.
                let snap = |at: i64, start: i64, size: i64| at - (at - start).rem_euclid(size);
                for at in Tool::Pencil.touched(&self.cells, self.bounds, last, at) {
                    let corner = Point::new(
                        snap(at.x, drag.start.x, self.brush.width()),
                        snap(at.y, drag.start.y, self.brush.height()),
                    );
                    self.cells.cover(
                        points(self.brush.placed(corner).intersect(limit)),
                        &self.brush,
                        corner,
                    );
                }
            }
            tool => {
                self.cells.clone_from(&drag.before);
                self.cells.cover(
                    tool.touched(&drag.before, limit, drag.start, at),
                    &self.brush,
                    drag.start,
                );
            }
        }
        self.drag = Some(drag);
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Ends a drag, and tells whether there was one.
    pub fn release(&mut self) -> bool {
        let dragged = self.drag.take().is_some();
        if dragged && self.tool == Tool::Picker {
            self.tool = Tool::Pencil;
        }
        dragged
    }

    /// Carries out a command that is the same in both editors. A cell is `digits` long as text.
    pub fn act(&mut self, action: Action, digits: usize, workspace: &mut Workspace) {
        match action {
            Action::Tool(tool) => self.tool = tool,
            Action::SelectAll => {
                (self.selection, self.floating, self.tool) = (Some(self.bounds), None, Tool::Select)
            }
            Action::Copy | Action::Cut => {
                let target = self.target();
                workspace
                    .requests
                    .push(Request::Copy(self.cells.part(target).to_text(digits)));
                workspace.say(format!("Copied {}x{}", target.width(), target.height()));
                if action == Action::Cut {
                    self.clear();
                }
            }
            Action::Delete => self.clear(),
            Action::FlipAcross => self.reshape(|piece| piece.rearranged(|at| (-1 - at.x, at.y))),
            Action::FlipDown => self.reshape(|piece| piece.rearranged(|at| (at.x, -1 - at.y))),
            Action::Rotate => self.reshape(Patch::turned),
            Action::Shove(way) => self
                .reshape(|piece| piece.rearranged(|at| (at.x - way.step().x, at.y - way.step().y))),
            Action::Step(way) => self.shift(way.step()),
            _ => {}
        }
    }

    /// Puts `piece` down selected, so that it can be moved into place.
    pub fn paste(&mut self, piece: Patch, corner: Point) {
        let corner = clamped(corner, self.bounds);
        self.tool = Tool::Select;
        self.put_down(Floating {
            piece,
            corner,
            under: self.cells.clone(),
        });
    }

    fn clear(&mut self) {
        self.cells = self.lift().under;
        self.selection = None;
    }

    fn shift(&mut self, by: Point) {
        if self.selection.is_some() {
            let mut floating = self.lift();
            floating.corner = Point::new(floating.corner.x + by.x, floating.corner.y + by.y);
            self.put_down(floating);
        }
    }

    fn reshape(&mut self, change: impl Fn(&Patch) -> Patch) {
        let selected = self.selection.is_some();
        let mut floating = self.lift();
        floating.piece = change(&floating.piece);
        self.put_down(floating);
        if !selected {
            self.deselect();
        }
    }

    fn lift(&mut self) -> Floating {
        self.floating.take().unwrap_or_else(|| {
            let (target, mut under) = (self.target(), self.cells.clone());
            let corner = Point::new(target.left, target.top);
            under.cover(points(target), &Patch::single(0), corner);
            Floating {
                piece: self.cells.part(target),
                corner,
                under,
            }
        })
    }

    fn put_down(&mut self, mut floating: Floating) {
        // Some of it stays within reach.
        let Rect { left, top, .. } = self.bounds;
        let reach = Rect {
            left: left + 1 - floating.piece.width(),
            top: top + 1 - floating.piece.height(),
            ..self.bounds
        };
        floating.corner = clamped(floating.corner, reach);
        let area = floating
            .piece
            .placed(floating.corner)
            .intersect(self.bounds);
        self.cells.clone_from(&floating.under);
        self.cells
            .cover(points(area), &floating.piece, floating.corner);
        (self.selection, self.floating) = (Some(area), Some(floating));
    }

    /// Marks the selection, and the cells that a click would paint if the pointer is in `view`.
    pub fn draw_marks(&self, ui: &mut Ui, grid: Grid, view: Rect) {
        let at = grid.cell_at(ui.pointer);
        if view.contains(ui.pointer) && self.bounds.contains(at) && self.tool != Tool::Hand {
            let cells = match &self.drag {
                Some(drag) if drag.tool == Tool::Picker => Rect::between(drag.start, at),
                None if self.tool == Tool::Pencil => self.brush.placed(at),
                _ => Rect::around(at, 0),
            };
            ui.marker(grid.area(cells).inset(1), Color::WHITE);
        }
        if let Some(selection) = self.selection {
            let area = grid.area(selection);
            ui.screen.set_pattern(Some(typein_machine::Pattern::new(
                0xc639,
                Some(Color::BLACK),
            )));
            ui.screen.outline_rect(area, Color::YELLOW);
            ui.screen.outline_rect(area.inset(1), Color::YELLOW);
            ui.screen.set_pattern(None);
            ui.hint(format!(
                "{}x{} selected. Drag it, or move it with the arrows.",
                selection.width(),
                selection.height()
            ));
        }
    }
}
