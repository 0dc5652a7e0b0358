//! What every part of one decision works from.

use super::timeline::Timeline;
use crate::bomber::board::{Board, Player};
use crate::bomber::forecast::{Deed, Forecast};
use crate::bomber::geometry::Cell;
use crate::bomber::mask::Mask;
use crate::bomber::rules::Rules;

/// How many ticks ahead the player plans its own moves.
pub(super) const DEPTH: usize = 7;

/// Perhaps lay a bomb, then be squarely on `goal` in `steps`, by walking or by waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub lay: bool,
    pub goal: Cell,
    pub steps: i32,
}

impl Move {
    pub fn to(goal: Cell, steps: i32) -> Self {
        Self {
            lay: false,
            goal,
            steps,
        }
    }
}

pub(super) struct Scene<'a> {
    pub board: &'a Board,
    pub rules: &'a Rules,
    pub me: Player,
    pub here: Cell,
    pub rivals: Vec<Player>,
    /// The cells under the rivals' centres.
    pub occupied: Mask,
    pub free: Mask,
    pub items: Mask,
    /// A cell that a rival has just kept the player out of.
    pub barred: Option<Cell>,
    pending: Forecast,
}

impl<'a> Scene<'a> {
    pub fn new(board: &'a Board, me: usize, rules: &'a Rules, barred: Option<Cell>) -> Self {
        Self {
            board,
            rules,
            me: board.players[me],
            here: rules.cell_under(board.players[me].at),
            rivals: board.rivals(me).copied().collect(),
            occupied: board.rival_cells(me, rules).collect(),
            free: board.free(),
            items: board.items.iter().copied().collect(),
            barred,
            pending: Forecast::pending(board, rules),
        }
    }

    /// The cells that a player is partly in and could settle on.
    pub fn footholds(&self, player: &Player) -> impl Iterator<Item = Cell> {
        let centre = self.rules.cell_under(player.at);
        let touched = self.rules.cells_touched(player.at);
        touched.filter(move |&cell| cell == centre || self.free.has(cell))
    }

    /// Laying a bomb on `cell` at the start of the tick numbered `tick`.
    pub fn lay(&self, cell: Cell, tick: usize, power: i32) -> Deed {
        let step = tick as i32 * self.rules.pace() + 1;
        Deed::Lay { cell, step, power }
    }

    /// How much work the bombs and flames add to a future, where an empty board is 3.
    pub fn clutter(&self) -> usize {
        let rays = self
            .board
            .bombs
            .iter()
            .map(|bomb| 4 + bomb.power.min(16) as usize);
        (rays.sum::<usize>() + self.board.flames.len()) / 64
    }
}

/// One possible future, in memory that is used again for the next.
pub(super) struct Future {
    pub forecast: Forecast,
    pub timeline: Timeline,
}

impl Future {
    pub fn new(scene: &Scene) -> Self {
        Self {
            forecast: scene.pending.clone(),
            timeline: Timeline::new(scene.rules, DEPTH),
        }
    }

    /// What follows from `deeds`, with tick 0 ending in `start` steps.
    pub fn suppose(&mut self, scene: &Scene, deeds: &[Deed], start: i32) {
        let mut free = scene.free;
        for deed in deeds {
            if let Deed::Lay { cell, .. } = *deed {
                free.remove(cell);
            }
        }
        self.forecast.suppose(&scene.pending, deeds);
        self.timeline.fill(&self.forecast, &free, start);
    }

    pub fn burns(&self, cell: Cell) -> bool {
        self.forecast.burns.iter().any(|burn| burn.cell == cell)
    }

    /// Adds the flames that would get further if someone took the items in their way.
    pub fn distrust_items(&mut self, scene: &Scene, deeds: &[Deed]) {
        if !self.forecast.lost_items.is_empty() {
            let takes = scene.items.cells().map(|cell| Deed::Take { cell, step: 0 });
            let deeds: Vec<Deed> = takes.chain(deeds.iter().copied()).collect();
            self.forecast.suppose(&scene.pending, &deeds);
            self.timeline.add_flames(&self.forecast.burns);
        }
    }
}
