//! The aim while no rival is near: get to one soon, and gather power on the way.

use super::route::Route;
use super::scene::{DEPTH, Future, Scene};
use super::search::{Aim, Plan};
use crate::bomber::geometry::Cell;
use crate::bomber::mask::Mask;

/// For each tick until the player could be at a rival.
const PER_TICK: i32 = 20;
const WALL: i32 = 40;
/// A blast on a rival who stands still.
const HIT: i32 = 2000;
/// An item that no blast will destroy.
const ITEM_SPARED: i32 = 100;
/// What an item in the hand is worth beyond one within reach.
const ITEM_TAKEN: i32 = 60;
const ITEM_IN_REACH: i32 = 300;

pub(super) struct Dig<'a> {
    pub scene: &'a Scene<'a>,
    pub route: &'a Route,
    /// The cell of a rival who has long stood still, and is taken to stay there.
    pub rooted: Option<Cell>,
}

impl Dig<'_> {
    /// An item within reach in the tick numbered `index`. It fades to nothing before the
    /// timeline ends, or the player would stand for ever on the brink of losing sight of it.
    fn loot(&self, index: usize) -> i32 {
        let sight = DEPTH as i32 + self.scene.rules.fuse / self.scene.rules.pace();
        ITEM_IN_REACH * (sight - index as i32).max(0) / sight
    }
}

impl Aim for Dig<'_> {
    const NODES: usize = 120;
    const BOMB: i32 = -8;

    fn prey(&self) -> Mask {
        self.scene.occupied
    }

    fn prey_after(&self, prey: &Mask, _: &Future, _: usize) -> Mask {
        *prey
    }

    fn item(&self, index: usize) -> i32 {
        ITEM_SPARED + ITEM_TAKEN + self.loot(index)
    }

    /// Floods on from the plan's end. Each standing wall that the flood meets is
    /// the next place to dig, from which the route gives the rest of the way.
    fn value(&self, plan: &Plan, future: &Future) -> Option<i32> {
        let (soft, doomed) = (self.scene.board.terrain.soft, future.forecast.doomed());
        let standing = soft - doomed;
        let soonest = |cells: Mask, index: usize| {
            let to_go = |cell: Cell| {
                self.route.ticks[cell] + self.route.wall * i32::from(standing.has(cell))
            };
            index as i32 + cells.cells().map(to_go).min().unwrap_or(Route::NONE)
        };
        let mut reach = Mask::of(plan.cell);
        let mut unmet = standing | self.scene.occupied;
        let (mut items, mut best_loot) = (plan.items, 0);
        let mut arrival = Route::NONE;
        let ticks = &future.timeline.ticks;
        for (index, tick) in ticks.iter().enumerate().skip(plan.ticks) {
            let met = reach.neighbours() & unmet;
            if !met.is_empty() {
                unmet = unmet - met;
                arrival = arrival.min(soonest(met, index));
            }
            reach = tick.advance(&reach);
            if items.meets(&reach) {
                best_loot = best_loot.max(self.loot(index));
            }
            items = items - tick.fatal;
        }
        let arrival = arrival.min(soonest(reach.neighbours() - reach, ticks.len()));
        let lost = future.forecast.lost_items.iter().map(|item| item.cell);
        let spared = (plan.items - lost.collect()).count();
        let walls = (soft & doomed).count();
        let mut burns = future.forecast.burns.iter();
        let hit = self
            .rooted
            .and_then(|cell| burns.find(|burn| burn.cell == cell));
        let progress = match hit {
            Some(burn) => {
                HIT - PER_TICK * (burn.first / self.scene.rules.pace()).min(ticks.len() as i32)
            }
            None => -PER_TICK * arrival,
        };
        (!reach.is_empty()).then(|| progress + best_loot + ITEM_SPARED * spared + WALL * walls)
    }
}
