//! Whole-pixel coordinates, and the one place where fractions become them.

/// A coordinate or length in pixels. It is wide so that a shape may reach far
/// off the screen and still cross it in the right place.
pub type Px = i64;

/// Coordinates stay within this, so sums of a few cannot overflow.
const REACH: f64 = (1u64 << 56) as f64;

/// Adding this leaves a double's nearest whole number in its low bits.
const ROUNDER: f64 = (3u64 << 51) as f64;

/// The nearest whole number, for `|number| < 2^51`. A cast would saturate, and
/// `f64::round` is a library call on baseline x86-64; both cost more than a pixel.
#[inline(always)]
pub(crate) fn nearest(number: f64) -> Px {
    ((number + ROUNDER).to_bits() as i64).wrapping_sub(ROUNDER.to_bits() as i64)
}

/// Rounds down, so -0.5 is -1. NaN and the infinities are nowhere.
#[inline(always)]
pub fn floor(number: f64) -> Option<Px> {
    if number.abs() < (1u64 << 50) as f64 {
        Some(nearest(number) - Px::from((number + ROUNDER) - ROUNDER > number))
    } else {
        floor_far(number)
    }
}

#[cold]
fn floor_far(number: f64) -> Option<Px> {
    number
        .is_finite()
        .then(|| number.floor().clamp(-REACH, REACH) as Px)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: Px,
    pub y: Px,
}

impl Point {
    pub const fn new(x: Px, y: Px) -> Self {
        Self { x, y }
    }
}

impl From<(Px, Px)> for Point {
    #[inline]
    fn from((x, y): (Px, Px)) -> Self {
        Self { x, y }
    }
}

/// A rectangle of pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: Px,
    pub top: Px,
    pub right: Px,
    pub bottom: Px,
}

impl Rect {
    /// Empty if a length is not positive.
    #[inline]
    pub const fn new(x: Px, y: Px, width: Px, height: Px) -> Self {
        Self {
            left: x,
            top: y,
            right: x + width,
            bottom: y + height,
        }
    }

    /// The rectangle that includes both corners, given in any order.
    #[inline]
    pub fn between(a: impl Into<Point>, b: impl Into<Point>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self {
            left: a.x.min(b.x),
            top: a.y.min(b.y),
            right: a.x.max(b.x) + 1,
            bottom: a.y.max(b.y) + 1,
        }
    }

    /// The square that a circle fits in; empty if the radius is negative.
    #[inline]
    pub fn around(center: impl Into<Point>, radius: Px) -> Self {
        let Point { x, y } = center.into();
        Self::new(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)
    }

    #[inline]
    pub const fn width(self) -> Px {
        self.right - self.left
    }

    #[inline]
    pub const fn height(self) -> Px {
        self.bottom - self.top
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    #[inline]
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let Point { x, y } = point.into();
        x >= self.left && x < self.right && y >= self.top && y < self.bottom
    }

    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline]
    pub const fn shifted(self, dx: Px, dy: Px) -> Self {
        Self::new(self.left + dx, self.top + dy, self.width(), self.height())
    }

    /// Smaller by `margin` on every side; larger if it is negative.
    pub const fn inset(self, margin: Px) -> Self {
        Self {
            left: self.left + margin,
            top: self.top + margin,
            right: self.right - margin,
            bottom: self.bottom - margin,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_agrees_with_the_standard_library() {
        let far = (1u64 << 50) as f64;
        for size in [
            0.0,
            1e-300,
            0.5,
            1.0,
            1.5,
            2.5,
            159.999,
            1e10 + 0.5,
            far - 0.5,
            far + 0.5,
        ] {
            for number in [size, -size] {
                assert_eq!(floor(number), Some(number.floor() as Px), "{number}");
            }
        }
        assert_eq!(floor(-1e300), Some(-(1 << 56)));
        assert_eq!(
            [f64::NAN, f64::INFINITY, f64::NEG_INFINITY].map(floor),
            [None; 3]
        );
    }
}
