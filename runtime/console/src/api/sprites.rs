//! Sprites, the sheet and the map.

use std::cell::Cell;

use mlua::Value;
use typein_machine::{Color, Flip, Px, Rect, Sheet, floor};

use super::types::Bytes;
use crate::api_error::ApiError;

declare! {
    /// The sheet is 128 pixels square: 256 sprites of 8x8, 16 to a row. The map is 256 cells
    /// square, each a sprite's number. Colour 0 of a sprite is transparent unless `palt` says
    /// otherwise. Reading outside the sheet or the map gives 0, and writing there does nothing.
    group "Sprites and the map";

    /// Draws sprite `n` with its top left corner at `x`, `y`. `w` and `h` take in neighbouring
    /// sprites, and may be fractions.
    #[example = "spr(1, 76, 48)\n--[[#sprite 1\n.88.\n8888\n8888\n.88.\n]]"]
    fn spr(n: Px, x: Px, y: Px, w: f64 = 1, h: f64 = 1, flip_x: bool = false, flip_y: bool = false) { |m|
        if let (Ok(n), Some(w), Some(h)) = (u8::try_from(n), pixels(w), pixels(h)) {
            m.screen.sprite(n, Rect::new(x, y, w, h), Flip { x: flip_x, y: flip_y });
        }
    }

    /// Draws a rectangle of the sheet, given in pixels, stretched to `w` by `h` (its own size if
    /// not given). A negative size reaches back from `x` or `y`, mirrored.
    #[example = "sset(9, 1, 8)\nsspr(8, 0, 8, 8, 48, 20, 64, 64)"]
    fn sspr(sx: Px, sy: Px, sw: Px, sh: Px, x: Px, y: Px, w: Option<Px>, h: Option<Px>, flip_x: bool = false, flip_y: bool = false) { |m|
        let (w, h) = (w.unwrap_or(sw), h.unwrap_or(sh));
        let area = Rect::new(x + w.min(0), y + h.min(0), w.abs(), h.abs());
        let flip = Flip { x: flip_x != (w < 0), y: flip_y != (h < 0) };
        m.screen.stretch_sprite(Rect::new(sx, sy, sw, sh), area, flip)
    }

    /// Draws sprite `n` with its centre at `x`, `y`, turned clockwise by `angle` and enlarged by
    /// `scale`.
    #[example = "sset(9, 1, 8)\nfunction _draw() cls() rspr(1, 80, 52, time(), 4) end"]
    fn rspr(n: Px, x: Px, y: Px, angle: f64 = 0, scale: f64 = 1, w: f64 = 1, h: f64 = 1) { |m|
        if let (Ok(n), Some(w), Some(h)) = (u8::try_from(n), pixels(w), pixels(h)) {
            let corner = Sheet::corner(n);
            m.screen.turn_sprite(Rect::new(corner.x, corner.y, w, h), (x, y), angle, scale);
        }
    }

    /// The colour of a pixel of the sheet.
    #[example = "print(sget(8, 0))"]
    fn sget(x: Px, y: Px) -> Color { |m| m.screen.sheet().get(x, y) }

    /// Sets a pixel of the sheet.
    #[example = "sset(8, 0, 10)\nspr(1, 80, 52)"]
    fn sset(x: Px, y: Px, c: Option<Color>) { |m|
        let c = m.pen(c);
        m.screen.sheet_mut().set(x, y, c)
    }

    /// Whether sprite `n` has a flag, 0 to 7. Without `flag`, all eight as the bits of a number.
    #[example = "if fget(mget(3, 4), 0) then print(\"solid\") end"]
    fn fget(n: Px, flag: Option<Px>) -> Value { |m|
        let flags = u8::try_from(n).map_or(0, |n| m.screen.sheet().flags(n));
        match flag {
            Some(flag) => Value::Boolean(flags & flag_bit(flag)? != 0),
            None => Value::Number(flags.into()),
        }
    }

    /// Turns a flag of sprite `n` on or off. Without `on`, sets all eight from the bits of `flag`.
    #[example = "fset(1, 0, true)\nprint(fget(1))"]
    fn fset(n: Px, flag: Px, on: Option<bool>) { |m|
        if let Ok(n) = u8::try_from(n) {
            let flags = match on {
                Some(true) => m.screen.sheet().flags(n) | flag_bit(flag)?,
                Some(false) => m.screen.sheet().flags(n) & !flag_bit(flag)?,
                None => flag as u8,
            };
            m.screen.sheet_mut().set_flags(n, flags);
        }
    }

    /// Draws `w` by `h` cells of the map, from cell `cx`, `cy`, with their corner at `x`, `y`. It
    /// leaves out sprite 0, and sprites that lack any of the bits in `flags`.
    #[example = "sset(8, 0, 11)\nmset(2, 3, 1)\nmap()"]
    fn map(cx: Px = 0, cy: Px = 0, x: Px = 0, y: Px = 0, w: Px = 256, h: Px = 256, flags: Px = 0) { |m|
        m.screen.map(&m.map, Rect::new(cx, cy, w, h), (x, y), flags as u8)
    }

    /// The sprite in a cell of the map.
    #[example = "print(mget(2, 3))"]
    fn mget(cx: Px, cy: Px) -> u8 { |m| m.map.get(cx, cy) }

    /// Puts sprite `n`, taken modulo 256, in a cell of the map.
    #[example = "mset(2, 3, 1)"]
    fn mset(cx: Px, cy: Px, n: Px) { |m| m.map.set(cx, cy, n as u8) }

    /// Copies a buffer of 160 * 104 bytes to the screen, a byte a pixel, row after row. It is the
    /// quickest way to set every pixel. `camera`, `clip` and `pal` play no part.
    #[example = "pixels = buffer.create(160 * 104)\nfor i = 0, 160 * 104 - 1 do\n  buffer.writeu8(pixels, i, i // 160)\nend\nsetscreen(pixels)"]
    fn setscreen(pixels: Bytes<'_>) { |m| m.screen.load(&read(pixels, m.screen.canvas().pixels())?) }

    /// Copies the screen into a buffer of 160 * 104 bytes.
    #[example = "pixels = buffer.create(160 * 104)\ngetscreen(pixels)"]
    fn getscreen(pixels: Bytes<'_>) { |m| write(pixels, m.screen.canvas().pixels())? }

    /// Copies a buffer of 128 * 128 bytes to the sheet.
    #[example = "pixels = buffer.create(128 * 128)\nbuffer.fill(pixels, 0, 9)\nsetsheet(pixels)"]
    fn setsheet(pixels: Bytes<'_>) { |m|
        let colors = read(pixels, m.screen.sheet().canvas().pixels())?;
        m.screen.sheet_mut().load(&colors)
    }

    /// Copies the sheet into a buffer of 128 * 128 bytes.
    #[example = "pixels = buffer.create(128 * 128)\ngetsheet(pixels)"]
    fn getsheet(pixels: Bytes<'_>) { |m| write(pixels, m.screen.sheet().canvas().pixels())? }
}

/// A size in sprites as one in pixels.
#[inline(always)]
fn pixels(sprites: f64) -> Option<Px> {
    if sprites == 1.0 {
        Some(Sheet::SPRITE)
    } else {
        floor(sprites * Sheet::SPRITE as f64)
    }
}

fn flag_bit(flag: Px) -> Result<u8, ApiError> {
    match flag {
        0..8 => Ok(1 << flag),
        _ => Err(format!("flags are numbered 0 to 7, not {flag}").into()),
    }
}

/// The start of `buffer`, as long as `picture`.
fn fitting<'a>(buffer: Bytes<'a>, picture: &[u8]) -> Result<Bytes<'a>, ApiError> {
    let (has, needs) = (buffer.len(), picture.len());
    buffer
        .get(..needs)
        .ok_or_else(|| format!("the buffer has {has} bytes, but needs {needs}").into())
}

fn read(buffer: Bytes<'_>, picture: &[u8]) -> Result<Vec<u8>, ApiError> {
    Ok(fitting(buffer, picture)?.iter().map(Cell::get).collect())
}

fn write(buffer: Bytes<'_>, picture: &[u8]) -> Result<(), ApiError> {
    fitting(buffer, picture)?
        .iter()
        .zip(picture)
        .for_each(|(byte, &color)| byte.set(color));
    Ok(())
}
