//! The sixteen colours, and what they look like.

use crate::floor;

/// One of the sixteen colours: an index into a [`Palette`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(u8);

impl Color {
    pub const COUNT: usize = 16;

    // What the numbers look like in the default palette.
    pub const BLACK: Self = Self(0);
    pub const NAVY: Self = Self(1);
    pub const PLUM: Self = Self(2);
    pub const FOREST: Self = Self(3);
    pub const BROWN: Self = Self(4);
    pub const SLATE: Self = Self(5);
    pub const SILVER: Self = Self(6);
    pub const WHITE: Self = Self(7);
    pub const RED: Self = Self(8);
    pub const ORANGE: Self = Self(9);
    pub const YELLOW: Self = Self(10);
    pub const GREEN: Self = Self(11);
    pub const BLUE: Self = Self(12);
    pub const LAVENDER: Self = Self(13);
    pub const PINK: Self = Self(14);
    pub const PEACH: Self = Self(15);

    /// The colour `index` modulo 16.
    #[inline]
    pub const fn new(index: u8) -> Self {
        Self(index & 15)
    }

    /// A cart's number as a colour: floored, modulo 16. NaN and infinities are 0.
    #[inline]
    pub fn from_number(number: f64) -> Self {
        // Numbers large enough for `floor` to clamp them are all multiples of 16.
        floor(number).map_or(Self::BLACK, |whole| Self::new(whole as u8))
    }

    /// 0 to 15.
    #[inline]
    pub const fn index(self) -> u8 {
        // The mask lets the compiler drop bounds checks on tables of sixteen.
        self.0 & 15
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(Self)
    }
}

impl From<u8> for Color {
    #[inline]
    fn from(index: u8) -> Self {
        Self::new(index)
    }
}

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// What each colour looks like on the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette(pub [Rgb; Color::COUNT]);

impl Palette {
    pub fn get(&self, color: Color) -> Rgb {
        self.0[usize::from(color.index())]
    }

    pub fn set(&mut self, color: Color, rgb: Rgb) {
        self.0[usize::from(color.index())] = rgb;
    }

    /// The colour that looks most like `rgb`; the lowest of equals.
    pub fn nearest(&self, rgb: Rgb) -> Color {
        // The eye tells greens apart best and blues worst.
        const WEIGHTS: [u32; 3] = [3, 4, 2];
        let distance = |color: &Color| -> u32 {
            let own = self.get(*color);
            (0..3)
                .map(|i| WEIGHTS[i] * u32::from(own[i].abs_diff(rgb[i])).pow(2))
                .sum()
        };
        Color::all().min_by_key(distance).unwrap_or_default()
    }
}

impl Default for Palette {
    fn default() -> Self {
        const DEFAULT: [u32; Color::COUNT] = [
            0x000000, 0x1b2550, 0x6b2a5c, 0x12734f, 0x9c5a38, 0x4d4f5c, 0xb4bccb, 0xffffff,
            0xe8324a, 0xf7932b, 0xffe14d, 0x4fd35a, 0x3aa5f5, 0x7a6fb0, 0xf77fb4, 0xffcfa3,
        ];
        Self(DEFAULT.map(|hex| [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]))
    }
}
