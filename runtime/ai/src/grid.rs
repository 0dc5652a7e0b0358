//! Cheapest paths and distance fields on a grid of costs.

use pathfinding::prelude::{astar, dijkstra_reach};

use crate::error::{FieldError, in_range};

/// A column and a row, counted from 0.
pub type Spot = (i32, i32);

/// Costs are kept in thousandths, so that sums are exact and ties break alike everywhere.
const UNIT: u64 = 1000;
const DIAGONAL: u64 = 1414;
const MOVES: [Spot; 8] = [
    (-1, 0),
    (1, 0),
    (0, -1),
    (0, 1),
    (-1, -1),
    (1, -1),
    (-1, 1),
    (1, 1),
];

/// The price of stepping into a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost(u32);

impl Cost {
    pub const WALL: Self = Self(0);
    pub const ONE: Self = Self::whole(1);

    pub const fn whole(cost: u16) -> Self {
        Self(cost as u32 * UNIT as u32)
    }

    /// A cost from 0.001 to a million, or 0 or infinity for a wall.
    pub fn new(cost: f64) -> Option<Self> {
        if cost == 0.0 || cost == f64::INFINITY {
            return Some(Self::WALL);
        }
        let thousandths = (cost * UNIT as f64).round() as u32;
        (0.001..=1e6).contains(&cost).then_some(Self(thousandths))
    }
}

/// Which neighbours a step can lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    Straight = 4,
    /// A diagonal step costs 1.414 times as much, and never cuts a wall's corner.
    Diagonal = 8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// The cells to step into, in order: the goal is last, and the start is left out.
    pub steps: Vec<Spot>,
    pub cost: f64,
}

#[derive(Clone, Debug)]
pub struct Grid {
    width: i32,
    height: i32,
    costs: Vec<Cost>,
    moves: Moves,
}

impl Grid {
    /// The most cells along a side, which is the size of the console's map.
    pub const MAX_SIDE: i32 = 256;

    /// Asks `cost` for each cell, row by row.
    pub fn new(
        (width, height): Spot,
        moves: Moves,
        cost: impl FnMut(Spot) -> Cost,
    ) -> Result<Self, FieldError> {
        in_range(
            format_args!("the number of rows in grid"),
            height,
            1..=Self::MAX_SIDE,
        )?;
        in_range(
            format_args!("the length of grid[1]"),
            width,
            1..=Self::MAX_SIDE,
        )?;
        let spots = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let costs = spots.map(cost).collect();
        Ok(Self {
            width,
            height,
            costs,
            moves,
        })
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// The cheapest path, or `None` if there is none. It may start in a wall, but not off the grid.
    pub fn path(&self, start: Spot, goal: Spot) -> Option<Path> {
        self.index(start).and(self.index(goal))?;
        let passable = self.costs.iter().filter(|&&cost| cost != Cost::WALL);
        let cheapest = passable.map(|cost| u64::from(cost.0)).min().unwrap_or(0);
        let estimate = |&(x, y): &Spot| {
            let (dx, dy) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
            let moves = if self.moves == Moves::Straight {
                dx + dy
            } else {
                dx.max(dy)
            };
            cheapest * u64::from(moves)
        };
        let onward = |&from: &Spot| {
            self.around(from)
                .map(|(to, length)| (to, self.cost(to) * length / UNIT))
        };
        let (mut steps, cost) = astar(&start, onward, estimate, |&spot| spot == goal)?;
        steps.remove(0);
        Some(Path {
            steps,
            cost: cost as f64 / UNIT as f64,
        })
    }

    /// For every cell that has a path to one of `goals`, the cost of the cheapest.
    /// Cheaper cells come first. Goals in walls or off the grid are left out.
    pub fn distances(&self, goals: &[Spot]) -> Vec<(Spot, f64)> {
        // The search runs backwards, from an imaginary cell that lies behind every goal.
        let backward = |to: &Option<Spot>| {
            let goals = if to.is_none() { goals } else { &[] };
            let goals = goals.iter().filter(|&&goal| self.cost(goal) > 0);
            let before = (*to).into_iter().flat_map(|to| {
                let cost = self.cost(to);
                self.around(to)
                    .map(move |(from, length)| (Some(from), cost * length / UNIT))
            });
            goals.map(|&goal| (Some(goal), 0)).chain(before)
        };
        dijkstra_reach(&None, backward)
            .filter_map(|found| Some((found.node?, found.total_cost as f64 / UNIT as f64)))
            .collect()
    }

    fn index(&self, (x, y): Spot) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }

    /// 0 for a wall, and off the grid.
    fn cost(&self, spot: Spot) -> u64 {
        self.index(spot)
            .map_or(0, |index| self.costs[index].0.into())
    }

    /// The open cells one step from a cell, each with the length of that step.
    fn around(&self, (x, y): Spot) -> impl Iterator<Item = (Spot, u64)> {
        let open = |spot| self.cost(spot) > 0;
        MOVES[..self.moves as usize]
            .iter()
            .filter_map(move |&(dx, dy)| {
                let to = (x + dx, y + dy);
                if dx == 0 || dy == 0 {
                    open(to).then_some((to, UNIT))
                } else {
                    (open(to) && open((x + dx, y)) && open((x, y + dy))).then_some((to, DIAGONAL))
                }
            })
    }
}
