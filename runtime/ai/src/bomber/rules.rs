//! The numbers of the game, and the measures that follow from them.

use super::geometry::{Cell, Position};
use crate::error::{FieldError, in_range};

/// The constants of a game. Lengths are in units and times in steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The side of a cell, and of a player.
    pub cell: i32,
    /// How far a player walks in a step.
    pub speed: i32,
    /// How long a bomb waits.
    pub fuse: i32,
    /// How long a flame lasts.
    pub flame: i32,
    /// How long a soft wall takes to melt.
    pub melt: i32,
    /// A flame kills a player who is at most this far from it on both axes.
    pub reach: i32,
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl Rules {
    /// Those of the bomber cart.
    pub const STANDARD: Self = Self {
        cell: 32,
        speed: 2,
        fuse: 300,
        flame: 30,
        melt: 30,
        reach: 28,
    };

    /// Refuses numbers with which the game cannot be played.
    pub fn check(&self) -> Result<(), FieldError> {
        in_range(format_args!("rules.cell"), self.cell, 4..=256)?;
        in_range(format_args!("rules.speed"), self.speed, 1..=self.cell / 4)?;
        in_range(format_args!("rules.fuse"), self.fuse, 1..=3600)?;
        in_range(format_args!("rules.flame"), self.flame, 1..=600)?;
        in_range(format_args!("rules.melt"), self.melt, 1..=600)?;
        in_range(format_args!("rules.reach"), self.reach, 0..=self.cell - 1)?;
        if self.cell % self.speed != 0 {
            let problem = format!("must divide rules.cell, which is {}", self.cell);
            return Err(FieldError::new("rules.speed", problem));
        }
        Ok(())
    }

    /// The steps that it takes to walk from one cell to the next.
    pub fn pace(&self) -> i32 {
        self.cell / self.speed
    }

    /// Where a player stands who is squarely on `cell`.
    pub fn position(&self, cell: Cell) -> Position {
        Position {
            x: cell.x() * self.cell,
            y: cell.y() * self.cell,
        }
    }

    /// The cell under the centre of a player.
    pub fn cell_under(&self, at: Position) -> Cell {
        let half = self.cell / 2;
        Cell::wrapping((at.x + half) / self.cell, (at.y + half) / self.cell)
    }

    /// The one, two or four cells that a player covers a part of.
    pub(crate) fn cells_touched(&self, at: Position) -> impl Iterator<Item = Cell> + use<> {
        let side = self.cell;
        let span = move |start: i32| start.div_euclid(side)..=(start + side - 1).div_euclid(side);
        span(at.y).flat_map(move |y| span(at.x).map(move |x| Cell::wrapping(x, y)))
    }

    /// The steps that it takes to get squarely onto `cell`, with nothing in the way.
    pub(crate) fn steps_to(&self, from: Position, cell: Cell) -> i32 {
        from.distance(self.position(cell)) / self.speed
    }

    /// Whether a flame in `cell` kills a player.
    pub fn burns(&self, cell: Cell, at: Position) -> bool {
        at.within(self.position(cell), self.reach)
    }
}
