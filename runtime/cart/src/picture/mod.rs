//! Pictures: a cart hidden in a picture of its cartridge, and sprites to and from paint programs.
//!
//! This is all in pixels. Turning them into PNG files and back is the host's work.

mod cartridge;
mod payload;
mod sprites;

pub use cartridge::Cartridge;
pub use payload::reveal;
pub use sprites::paint;

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row after row.
    pub pixels: Vec<Rgba>,
    /// Each pixel's place in the file's own palette; empty if it has none.
    pub numbers: Vec<u8>,
}

impl Picture {
    /// No picture with more is read. The largest cart's has fewer.
    pub const MAX_PIXELS: usize = 2048 * 2048;
}
