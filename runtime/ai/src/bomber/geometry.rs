//! Cells, directions, and the finer positions that players walk on.

use std::fmt;
use std::ops::{Index, IndexMut};

/// The most cells along a side of a board.
pub const MAX_SIDE: usize = 31;

/// One more than `MAX_SIDE`: the spare row and column are always wall, so a
/// step off any edge wraps round into a wall and needs no test of its own.
pub(crate) const STRIDE: usize = MAX_SIDE + 1;
const CELLS: usize = STRIDE * STRIDE;

/// A way to walk. The numbers are those of the console's buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left = 0,
    Right = 1,
    Up = 2,
    Down = 3,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    pub(crate) fn delta(self) -> (i32, i32) {
        match self {
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Up => (0, -1),
            Self::Down => (0, 1),
        }
    }
}

/// A cell of the board, counted from 0,0 at the top left.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u16);

impl Cell {
    /// `None` if no board is large enough to have this cell.
    pub fn new(x: i32, y: i32) -> Option<Self> {
        let side = 0..MAX_SIDE as i32;
        (side.contains(&x) && side.contains(&y)).then(|| Self::wrapping(x, y))
    }

    pub(crate) fn wrapping(x: i32, y: i32) -> Self {
        Self((y * STRIDE as i32 + x).rem_euclid(CELLS as i32) as u16)
    }

    pub fn x(self) -> i32 {
        (self.index() % STRIDE) as i32
    }

    pub fn y(self) -> i32 {
        (self.index() / STRIDE) as i32
    }

    /// The neighbour, which is a wall if it lies off the board.
    pub fn toward(self, direction: Direction) -> Self {
        let (dx, dy) = direction.delta();
        Self::wrapping(i32::from(self.0) + dx, dy)
    }

    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.toward(direction))
    }

    /// The number of moves to `other` on an empty board.
    pub fn distance(self, other: Self) -> i32 {
        (self.x() - other.x()).abs() + (self.y() - other.y()).abs()
    }

    /// A number that no other cell has, to seed or hash with.
    pub(crate) fn id(self) -> u64 {
        self.0.into()
    }

    /// The remainder changes nothing, but spares every table a bounds check.
    fn index(self) -> usize {
        usize::from(self.0) % CELLS
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x(), self.y())
    }
}

/// A value for every cell.
#[derive(Clone)]
pub(crate) struct PerCell<T>([T; CELLS]);

impl<T: Copy> PerCell<T> {
    pub fn filled(value: T) -> Self {
        Self([value; CELLS])
    }
}

impl<T> Index<Cell> for PerCell<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for PerCell<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}

/// The top left corner of a player, who is one cell large, in units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub x: i32,
    pub y: i32,
}

impl Position {
    pub(crate) fn moved(self, direction: Direction, units: i32) -> Self {
        let (dx, dy) = direction.delta();
        Self {
            x: self.x + dx * units,
            y: self.y + dy * units,
        }
    }

    /// Whether `other` is at most `units` away on both axes.
    pub(crate) fn within(self, other: Self, units: i32) -> bool {
        (self.x - other.x).abs() <= units && (self.y - other.y).abs() <= units
    }

    pub(crate) fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The button that leads to `goal`. The smaller gap is closed first, which
    /// lines a player up with a corridor before entering it.
    pub fn heading(self, goal: Self) -> Option<Direction> {
        let (dx, dy) = (goal.x - self.x, goal.y - self.y);
        let across = if dx < 0 {
            Direction::Left
        } else {
            Direction::Right
        };
        let along = if dy < 0 {
            Direction::Up
        } else {
            Direction::Down
        };
        match (dx, dy) {
            (0, 0) => None,
            (_, 0) => Some(across),
            (0, _) => Some(along),
            _ if dx.abs() < dy.abs() => Some(across),
            _ => Some(along),
        }
    }
}
