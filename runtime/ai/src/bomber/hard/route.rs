//! How far each cell is from the nearest rival, digging included.

use super::scene::Scene;
use crate::bomber::geometry::{Cell, PerCell};
use crate::bomber::mask::Mask;
use crate::grid::{Cost, Grid, Moves};

/// The ticks added to a bomb's life for hiding from it and coming back.
const WALL_DETOUR: i32 = 7;

pub(super) struct Route {
    /// Ticks to go, once a player is in the cell.
    pub ticks: PerCell<i32>,
    /// The ticks that it takes to get into a soft wall's cell. It errs on the long
    /// side, so that laying the bomb counts as progress.
    pub wall: i32,
}

impl Route {
    /// A rival this many ticks away is near enough to hunt.
    pub const NEAR: i32 = 12;
    pub const NONE: i32 = 100_000;

    /// The walls in `doomed` count as gone already.
    pub fn new(scene: &Scene, doomed: &Mask) -> Self {
        let Scene { board, rules, .. } = scene;
        let terrain = &board.terrain;
        let wall = (rules.fuse + rules.flame.max(rules.melt)) / rules.pace() + WALL_DETOUR;
        let cost = |(x, y)| match Cell::wrapping(x, y) {
            cell if terrain.is_floor(cell) || doomed.has(cell) => Cost::ONE,
            cell if terrain.is_soft(cell) => Cost::whole(wall as u16),
            _ => Cost::WALL,
        };
        let goals: Vec<_> = scene
            .occupied
            .cells()
            .map(|cell| (cell.x(), cell.y()))
            .collect();
        let mut ticks = PerCell::filled(Self::NONE);
        if let Ok(grid) = Grid::new((terrain.width, terrain.height), Moves::Straight, cost) {
            for ((x, y), distance) in grid.distances(&goals) {
                ticks[Cell::wrapping(x, y)] = distance as i32;
            }
        }
        Self { ticks, wall }
    }
}
