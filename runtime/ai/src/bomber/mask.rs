//! A set of cells as one bit each, so that a whole flood advances in a few instructions.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::geometry::{Cell, Direction, STRIDE};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mask([u32; STRIDE]);

impl Mask {
    pub const EMPTY: Self = Self([0; STRIDE]);

    pub fn of(cell: Cell) -> Self {
        Self::from_iter([cell])
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.0[cell.y() as usize] >> cell.x() & 1 != 0
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.y() as usize] |= 1 << cell.x();
    }

    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.y() as usize] &= !(1 << cell.x());
    }

    pub fn without(mut self, cell: Cell) -> Self {
        self.remove(cell);
        self
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    #[inline]
    pub fn count(&self) -> i32 {
        self.0
            .iter()
            .map(|row| row.count_ones())
            .fold(0, u32::wrapping_add) as i32
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (mut y, mut row) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while row == 0 {
                y += 1;
                row = *self.0.get(y)?;
            }
            let x = row.trailing_zeros();
            row &= row - 1;
            Some(Cell::wrapping(x as i32, y as i32))
        })
    }

    #[inline(always)]
    fn shifted(&self, direction: Direction) -> Self {
        let row = |y: usize| self.0.get(y).copied().unwrap_or(0);
        Self(match direction {
            Direction::Left => from_fn(|y| row(y) >> 1),
            Direction::Right => from_fn(|y| row(y) << 1),
            Direction::Up => from_fn(|y| row(y + 1)),
            Direction::Down => from_fn(|y| row(y.wrapping_sub(1))),
        })
    }

    /// Every cell next to one of these.
    #[inline(always)]
    pub fn neighbours(&self) -> Self {
        self.shifted(Direction::Left)
            | self.shifted(Direction::Right)
            | self.shifted(Direction::Up)
            | self.shifted(Direction::Down)
    }

    /// These cells, and those of `open` that are one move away.
    #[inline(always)]
    pub fn spread(&self, open: &Self) -> Self {
        *self | (self.neighbours() & *open)
    }

    /// These cells, and those in a straight line of at most `length` cells of `clear` from one.
    pub fn rays(&self, length: i32, clear: &Self) -> Self {
        let mut lit = *self;
        let [mut left, mut right, mut up, mut down] = [*self; 4];
        for _ in 0..length.min(STRIDE as i32) {
            left = left.shifted(Direction::Left) & *clear;
            right = right.shifted(Direction::Right) & *clear;
            up = up.shifted(Direction::Up) & *clear;
            down = down.shifted(Direction::Down) & *clear;
            lit |= left | right | up | down;
        }
        lit
    }
}

impl FromIterator<Cell> for Mask {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut mask = Self::EMPTY;
        cells.into_iter().for_each(|cell| mask.insert(cell));
        mask
    }
}

impl BitOr for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl BitOrAssign for Mask {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl Sub for Mask {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|y| self.0[y] & !other.0[y]))
    }
}
