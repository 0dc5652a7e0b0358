//! When and where flames will be, chains and melting walls included.
//!
//! Steps are counted from now: 1 is the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::Board;
use super::geometry::{Cell, Direction, PerCell};
use super::mask::Mask;
use super::rules::Rules;

/// A flame in `cell` kills from step `first` to step `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burn {
    pub cell: Cell,
    pub first: i32,
    pub last: i32,
}

/// Something that a player means to do in a coming step.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Lay { cell: Cell, step: i32, power: i32 },
    Take { cell: Cell, step: i32 },
}

/// What a ray meets in a cell. Whatever is going away carries the last step in
/// which it still stops rays, so the order of bursts within a step cannot matter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Obstacle {
    Hard,
    Soft,
    Item,
    Bomb { power: u8, due: u16 },
    Remains { until: u16 },
}

const NOTHING: Obstacle = Obstacle::Remains { until: 0 };

/// The future of a board on which nobody does anything more. It is exact until
/// a melting wall leaves an item, which no player can foresee.
#[derive(Clone)]
pub struct Forecast {
    rules: Rules,
    obstacles: PerCell<Obstacle>,
    fuses: BinaryHeap<Reverse<(u16, Cell)>>,
    pub(crate) burns: Vec<Burn>,
    /// Each bomb and doomed wall, with the last step in which it blocks the way.
    pub(crate) openings: Vec<(Cell, i32)>,
    /// Items that a ray destroys, as the flame that would be there without them.
    pub(crate) lost_items: Vec<Burn>,
}

impl Forecast {
    /// The board must have passed [`Board::check`].
    pub fn new(board: &Board, rules: &Rules) -> Self {
        let mut forecast = Self::pending(board, rules);
        forecast.run(&[]);
        forecast
    }

    /// Every flame, present and to come.
    pub fn burns(&self) -> &[Burn] {
        &self.burns
    }

    /// The present, with no bomb burst yet: the start that many plans share.
    pub(crate) fn pending(board: &Board, rules: &Rules) -> Self {
        let mut obstacles = PerCell::filled(Obstacle::Hard);
        board
            .terrain
            .floor
            .cells()
            .for_each(|cell| obstacles[cell] = NOTHING);
        board
            .terrain
            .soft
            .cells()
            .for_each(|cell| obstacles[cell] = Obstacle::Soft);
        board
            .items
            .iter()
            .for_each(|&cell| obstacles[cell] = Obstacle::Item);
        let flames = board.flames.iter();
        let mut forecast = Self {
            rules: *rules,
            obstacles,
            fuses: BinaryHeap::new(),
            burns: flames
                .map(|flame| Burn {
                    cell: flame.cell,
                    first: 1,
                    last: flame.left,
                })
                .collect(),
            openings: Vec::new(),
            lost_items: Vec::new(),
        };
        for wall in &board.melting {
            forecast.melt(wall.cell, wall.left);
        }
        for bomb in &board.bombs {
            forecast.light(bomb.cell, bomb.power, bomb.fuse);
        }
        forecast
    }

    /// Becomes the future of `pending` with `deeds` done, which are in order of time.
    pub(crate) fn suppose(&mut self, pending: &Self, deeds: &[Deed]) {
        // Field by field, so that the lists keep their memory.
        self.obstacles.clone_from(&pending.obstacles);
        self.fuses.clone_from(&pending.fuses);
        self.burns.clone_from(&pending.burns);
        self.openings.clone_from(&pending.openings);
        self.lost_items.clear();
        self.run(deeds);
    }

    /// The walls that will melt, and the bombs.
    pub(crate) fn doomed(&self) -> Mask {
        self.openings.iter().map(|&(cell, _)| cell).collect()
    }

    fn run(&mut self, deeds: &[Deed]) {
        for &deed in deeds {
            match deed {
                Deed::Lay { cell, step, power } => {
                    self.burst_before(step);
                    self.openings.retain(|&(opened, _)| opened != cell);
                    self.light(cell, power, step + self.rules.fuse - 1);
                }
                Deed::Take { cell, step } => {
                    self.burst_before(step);
                    if self.obstacles[cell] == Obstacle::Item {
                        self.obstacles[cell] = NOTHING;
                    }
                }
            }
        }
        self.burst_before(i32::MAX);
    }

    fn light(&mut self, cell: Cell, power: i32, due: i32) {
        let (power, due) = (power.try_into().unwrap_or(u8::MAX), due as u16);
        self.obstacles[cell] = Obstacle::Bomb { power, due };
        self.fuses.push(Reverse((due, cell)));
    }

    /// Walls go before bombs burst, so a wall stops no ray in its last step.
    fn melt(&mut self, cell: Cell, gone: i32) {
        self.obstacles[cell] = Obstacle::Remains {
            until: (gone - 1) as u16,
        };
        self.openings.push((cell, gone));
    }

    fn burst_before(&mut self, end: i32) {
        while let Some(&Reverse((step, cell))) = self.fuses.peek()
            && i32::from(step) < end
        {
            self.fuses.pop();
            // A bomb that was set off early has left its old entry behind.
            if let Obstacle::Bomb { power, due } = self.obstacles[cell]
                && due == step
            {
                self.burst(cell, power, step);
            }
        }
    }

    fn burst(&mut self, origin: Cell, power: u8, step: u16) {
        let now = i32::from(step);
        let (first, last) = (now + 1, now + self.rules.flame);
        let spent = Obstacle::Remains { until: step };
        self.obstacles[origin] = spent;
        self.openings.push((origin, now));
        self.burns.push(Burn {
            cell: origin,
            first,
            last,
        });
        for direction in Direction::ALL {
            let mut cell = origin;
            for _ in 0..power {
                cell = cell.toward(direction);
                match self.obstacles[cell] {
                    Obstacle::Remains { until } if until < step => {
                        self.burns.push(Burn { cell, first, last });
                        continue;
                    }
                    Obstacle::Soft => self.melt(cell, now + self.rules.melt),
                    Obstacle::Item => {
                        self.obstacles[cell] = spent;
                        self.lost_items.push(Burn { cell, first, last });
                    }
                    Obstacle::Bomb { power, due } if due > step + 1 => {
                        self.light(cell, power.into(), first);
                    }
                    _ => {}
                }
                break;
            }
        }
    }
}
