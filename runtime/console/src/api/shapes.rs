//! Points, lines and filled shapes.

use typein_machine::{Color, Point, Px, Rect};

declare! {
    /// The screen is 160 pixels wide and 104 tall, with 0, 0 at the top left. Coordinates are
    /// rounded down, and a call with a NaN or infinite one draws nothing. A colour is rounded down
    /// and taken modulo 16; if it is left out, the last one given is used again, white at first.
    /// Corners and ends are included.
    group "Shapes";

    /// Fills the whole screen, and sends `print` back to the top.
    #[example = "cls(1)"]
    fn cls(c: Color = 0) { |m|
        m.screen.clear(c);
        m.terminal.reset(c)
    }

    /// Sets one pixel.
    #[example = "pset(80, 52, 8)"]
    fn pset(x: Px, y: Px, c: Option<Color>) { |m|
        let c = m.pen(c);
        m.screen.plot((x, y), c)
    }

    /// The colour of one pixel; 0 off the screen.
    #[example = "cls(3)\nprint(pget(80, 52))"]
    fn pget(x: Px, y: Px) -> Color { |m| m.screen.pixel((x, y)) }

    /// Draws a line.
    #[example = "line(0, 0, 159, 103, 12)"]
    fn line(x0: Px, y0: Px, x1: Px, y1: Px, c: Option<Color>) { |m|
        let c = m.pen(c);
        m.screen.line((x0, y0), (x1, y1), c)
    }

    /// Draws the outline of a rectangle, given two opposite corners.
    #[example = "rect(0, 0, 159, 103, 7)"]
    fn rect(x0: Px, y0: Px, x1: Px, y1: Px, c: Option<Color>) { |m|
        let c = m.pen(c);
        m.screen.outline_rect(Rect::between((x0, y0), (x1, y1)), c)
    }

    /// Fills a rectangle, given two opposite corners.
    #[example = "rectfill(10, 10, 49, 29, 9)"]
    fn rectfill(x0: Px, y0: Px, x1: Px, y1: Px, c: Option<Color>) { |m|
        let c = m.pen(c);
        m.screen.fill_rect(Rect::between((x0, y0), (x1, y1)), c)
    }

    /// Draws the outline of a circle of radius `r`.
    #[example = "circ(80, 52, 30, 14)"]
    fn circ(x: Px, y: Px, r: Px = 4, c: Option<Color>) { |m|
        let c = m.pen(c);
        m.screen.outline_oval(Rect::around((x, y), r), c)
    }

    /// Fills a circle of radius `r`. Radius 0 is one pixel; a negative one is nothing.
    #[example = "circfill(80, 52, 30, 10)"]
    fn circfill(x: Px, y: Px, r: Px = 4, c: Option<Color>) { |m|
        let c = m.pen(c);
        m.screen.fill_oval(Rect::around((x, y), r), c)
    }

    /// Draws the outline of the oval that fits a rectangle.
    #[example = "oval(20, 30, 139, 73, 11)"]
    fn oval(x0: Px, y0: Px, x1: Px, y1: Px, c: Option<Color>) { |m|
        let c = m.pen(c);
        m.screen.outline_oval(Rect::between((x0, y0), (x1, y1)), c)
    }

    /// Fills the oval that fits a rectangle.
    #[example = "ovalfill(20, 30, 139, 73, 3)"]
    fn ovalfill(x0: Px, y0: Px, x1: Px, y1: Px, c: Option<Color>) { |m|
        let c = m.pen(c);
        m.screen.fill_oval(Rect::between((x0, y0), (x1, y1)), c)
    }

    /// Draws the outline of a triangle.
    #[example = "tri(80, 10, 20, 90, 140, 90, 7)"]
    fn tri(x0: Px, y0: Px, x1: Px, y1: Px, x2: Px, y2: Px, c: Option<Color>) { |m|
        let c = m.pen(c);
        m.screen.outline_triangle([(x0, y0), (x1, y1), (x2, y2)].map(Point::from), c)
    }

    /// Fills a triangle, outline included.
    #[example = "trifill(80, 10, 20, 90, 140, 90, 2)"]
    fn trifill(x0: Px, y0: Px, x1: Px, y1: Px, x2: Px, y2: Px, c: Option<Color>) { |m|
        let c = m.pen(c);
        m.screen.fill_triangle([(x0, y0), (x1, y1), (x2, y2)].map(Point::from), c)
    }

    /// Fills a triangle from the sprite sheet. Each corner shows the sheet's pixel `u`, `v`; the
    /// sheet repeats in every direction.
    #[example = "sset(1, 1, 8)\ntritex(0, 0, 99, 0, 0, 99, 0, 0, 7, 0, 0, 7)"]
    fn tritex(x0: Px, y0: Px, x1: Px, y1: Px, x2: Px, y2: Px, u0: f64, v0: f64, u1: f64, v1: f64, u2: f64, v2: f64) { |m|
        let corners = [(x0, y0), (x1, y1), (x2, y2)].map(Point::from);
        m.screen.texture_triangle(corners, [[u0, v0], [u1, v1], [u2, v2]])
    }

    /// Fills the patch of one colour around `x`, `y`, like a paint bucket.
    #[example = "circ(80, 52, 20, 7)\nfill(80, 52, 12)"]
    fn fill(x: Px, y: Px, c: Option<Color>) { |m|
        let c = m.pen(c);
        m.screen.flood((x, y), c)
    }
}
