//! The aim while no rival is near: get to one soon, and gather power on the way.

use super::route::Route;
use super::scene::{Future, Scene};
use super::search::{Aim, Plan};
use super::tune::t;
use crate::bomber::mask::Mask;

pub(super) struct Dig<'a> {
    scene: &'a Scene<'a>,
    route: &'a Route,
    rivals: Mask,
}

impl<'a> Dig<'a> {
    pub fn new(scene: &'a Scene, route: &'a Route) -> Self {
        let rivals = scene
            .rivals
            .iter()
            .map(|rival| scene.rules.cell_under(rival.at));
        Self {
            scene,
            route,
            rivals: rivals.collect(),
        }
    }
}

fn loot(index: usize) -> i32 {
    (t(4, 300) - t(5, 8) * index as i32).max(0)
}

impl Aim for Dig<'_> {
    fn nodes(&self) -> usize {
        t(3, 120) as usize
    }

    fn prey(&self) -> Mask {
        self.rivals
    }

    fn prey_after(&self, prey: &Mask, _: &Future, _: usize) -> Mask {
        *prey
    }

    fn item(&self, index: usize) -> i32 {
        t(7, 100) + t(29, 30) + loot(index)
    }

    fn bomb(&self) -> i32 {
        t(6, 8)
    }

    fn value(&self, plan: &Plan, future: &Future) -> Option<i32> {
        let (soft, doomed) = (self.scene.board.terrain.soft, future.forecast.doomed());
        let standing = soft - doomed;
        let to_go = |cell| self.route.ticks[cell] + self.route.wall * i32::from(standing.has(cell));
        let mut reach = Mask::of(plan.cell);
        let mut unmet = standing | self.rivals;
        let (mut items, mut best_loot) = (plan.items, 0);
        let mut arrival = Route::NONE;
        let ticks = &future.timeline.ticks;
        for (index, tick) in ticks.iter().enumerate().skip(plan.ticks) {
            let next = reach.neighbours();
            reach = (reach | (next & tick.open)) - tick.fatal;
            let met = next & unmet;
            if !met.is_empty() {
                unmet = unmet - met;
                arrival = met
                    .cells()
                    .map(|cell| index as i32 + to_go(cell))
                    .fold(arrival, i32::min);
            }
            if items.meets(&reach) || items.meets(&tick.fatal) {
                best_loot = best_loot.max(if items.meets(&reach) { loot(index) } else { 0 });
                items = items - reach - tick.fatal;
            }
        }
        if reach.is_empty() {
            return None;
        }
        let frontier = (reach.neighbours() - reach).cells();
        let arrival = frontier
            .map(|cell| ticks.len() as i32 + to_go(cell))
            .fold(arrival, i32::min);
        let spared = (plan.items
            - future
                .forecast
                .lost_items
                .iter()
                .map(|item| item.cell)
                .collect())
        .count();
        Some(
            best_loot + t(7, 100) * spared + t(8, 30) * (soft & doomed).count()
                - t(9, 20) * arrival,
        )
    }
}
