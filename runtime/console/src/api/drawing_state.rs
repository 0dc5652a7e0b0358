//! The state that drawing calls share.

use typein_machine::{Color, Pattern, Px, Rect};

declare! {
    /// Each setting lasts, from step to step too, until it is changed. Called with no arguments,
    /// each function puts its setting back as it was at the start.
    group "Drawing state";

    /// Moves all later drawing, and `pget`, so that `x`, `y` is at the top left of the screen.
    #[example = "camera(-80, -52)\ncircfill(0, 0, 9, 8)\ncamera()"]
    fn camera(x: Px = 0, y: Px = 0) { |m| m.screen.set_camera((x, y)) }

    /// Keeps later drawing inside a rectangle of the screen. The camera does not move it.
    #[example = "clip(0, 0, 80, 104)\ncircfill(80, 52, 30, 9)\nclip()"]
    fn clip(x: Px = 0, y: Px = 0, w: Px = 160, h: Px = 104) { |m| m.screen.set_clip(Rect::new(x, y, w, h)) }

    /// Sets the colour for later calls that give none.
    #[example = "color(11)\nprint(\"green\")"]
    fn color(c: Color = 7) { |m| m.pen(Some(c)); }

    /// Makes later drawing use colour `to` wherever it would use `from`. `pal()` also puts
    /// transparency back.
    #[example = "pal(8, 12)\ncircfill(80, 52, 9, 8)\npal()"]
    fn pal(from: Option<Color>, to: Option<Color>) { |m|
        if let Some(from) = from {
            m.screen.swap_color(from, to.unwrap_or(from));
        } else {
            m.screen.reset_swaps();
            m.screen.reset_transparency();
        }
    }

    /// Sets whether sprites and the map leave colour `c` undrawn.
    #[example = "palt(0, false)\npalt(14, true)\nspr(1, 80, 52)\npalt()"]
    fn palt(c: Option<Color>, transparent: bool = true) { |m|
        match c {
            Some(c) => m.screen.set_transparent(c, transparent),
            None => m.screen.reset_transparency(),
        }
    }

    /// Sets a 4x4 pattern for later shapes, from the 16 bits of `pattern`, the top left one
    /// highest. Where a bit is set, shapes draw colour `c`, or nothing if it is not given.
    #[example = "fillp(0b1010010110100101)\nrectfill(0, 0, 159, 103, 1)\nfillp()"]
    fn fillp(pattern: Px = 0, c: Option<Color>) { |m|
        let bits = pattern as u16;
        m.screen.set_pattern((bits != 0).then(|| Pattern::new(bits, c)))
    }

    /// Changes what colour `c` looks like, everywhere and at once. Red, green and blue run from 0
    /// to 255. `setrgb(c)` puts that colour back as the cart has it.
    #[example = "setrgb(0, 40, 0, 60)"]
    fn setrgb(c: Option<Color>, red: Option<Px>, green: Option<Px>, blue: Option<Px>) { |m|
        match (c, [red, green, blue]) {
            (None, _) => m.palette = m.cart_palette,
            (Some(c), [None, None, None]) => m.palette.set(c, m.cart_palette.get(c)),
            (Some(c), [Some(red), Some(green), Some(blue)]) => {
                m.palette.set(c, [red, green, blue].map(|level| level.clamp(0, 255) as u8));
            }
            _ => return Err("needs all three of red, green and blue".into()),
        }
    }

    /// The red, green and blue of colour `c`.
    #[example = "red, green, blue = getrgb(9)"]
    fn getrgb(c: Color) -> (u8, u8, u8) { |m| m.palette.get(c).into() }
}
