//! Which cells each tool touches, and its button. Shapes come from the machine's rasteriser, so
//! that they look as a cart would draw them.

use typein_machine::{Color, Point, Rect, Screen};

use super::patch::{Patch, points};
use crate::action::{Action, Tool};
use crate::ui::{Icon, Toolbar};

impl Tool {
    /// The cells within `bounds` that a drag from `from` to `to` paints.
    pub(super) fn touched(self, cells: &Patch, bounds: Rect, from: Point, to: Point) -> Vec<Point> {
        const MARK: Color = Color::new(2);
        let span = Rect::between(from, to);
        let reach = if self == Self::Fill {
            bounds
        } else {
            span.intersect(bounds)
        };
        if reach.is_empty() {
            return Vec::new();
        }
        let mut stencil = Screen::new(reach.width() as usize, reach.height() as usize);
        stencil.set_camera((reach.left, reach.top));
        match self {
            Self::Fill => {
                stencil.load(
                    Patch::from_fn(reach, |at| u8::from(cells.get(at) == cells.get(from))).cells(),
                );
                stencil.flood(from, MARK);
            }
            Self::Pencil | Self::Line => stencil.line(from, to, MARK),
            Self::Rectangle => stencil.outline_rect(span, MARK),
            Self::FullRectangle => stencil.fill_rect(span, MARK),
            Self::Ellipse => stencil.outline_oval(span, MARK),
            Self::FullEllipse => stencil.fill_oval(span, MARK),
            Self::Picker | Self::Select | Self::Hand => {}
        }
        points(reach)
            .filter(|&at| stencil.pixel(at) == MARK)
            .collect()
    }

    /// The buttons that the sprite and map editors share, with this tool chosen.
    pub fn draw_buttons(self, tools: &mut Toolbar) {
        for (icon, tool) in [
            (Icon::PENCIL, Self::Pencil),
            (Icon::FILL, Self::Fill),
            (Icon::LINE, Self::Line),
            (Icon::RECTANGLE, Self::Rectangle),
            (Icon::FULL_RECTANGLE, Self::FullRectangle),
            (Icon::ELLIPSE, Self::Ellipse),
            (Icon::FULL_ELLIPSE, Self::FullEllipse),
            (Icon::PICKER, Self::Picker),
            (Icon::SELECT, Self::Select),
        ] {
            tools.icon(icon, Action::Tool(tool), tool == self);
        }
        tools.divider();
        tools.icon(Icon::FLIP_ACROSS, Action::FlipAcross, false);
        tools.icon(Icon::FLIP_DOWN, Action::FlipDown, false);
        tools.icon(Icon::ROTATE, Action::Rotate, false);
    }
}
