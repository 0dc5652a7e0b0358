//! A beam search over the player's own next few moves and bombs.

use std::cmp::Reverse;

use fastrand::Rng;

use super::scene::{DEPTH, Future, Move, Scene};
use crate::bomber::forecast::Deed;
use crate::bomber::geometry::Cell;
use crate::bomber::mask::Mask;

/// Of two plans that come to the same, this prefers the shorter.
const PER_TICK: i32 = 6;
/// On a longer timeline a plan is dearer to weigh, so fewer are.
const USUAL_TICKS: usize = 32;

/// What a search is for.
pub(super) trait Aim {
    /// How many plans it may weigh on an uncluttered board.
    const NODES: usize;
    /// What laying a bomb is worth in itself.
    const BOMB: i32;

    /// Where the rival that matters is now.
    fn prey(&self) -> Mask;

    /// Where that rival could be after the tick numbered `index`.
    fn prey_after(&self, prey: &Mask, future: &Future, index: usize) -> Mask;

    /// What taking an item in the tick numbered `index` is worth.
    fn item(&self, index: usize) -> i32;

    /// What it is worth to have got this far, or `None` if the player could not survive it.
    fn value(&self, plan: &Plan, future: &Future) -> Option<i32>;
}

/// A few ticks of walking and laying.
#[derive(Clone)]
pub(super) struct Plan {
    pub cell: Cell,
    pub ticks: usize,
    pub prey: Mask,
    /// The items that it has not taken.
    pub items: Mask,
    power: i32,
    deeds: Vec<Deed>,
    /// Tells sets of deeds apart, whatever their order.
    signature: u64,
    first: Option<Move>,
    /// What its moves have gained and risked so far.
    earned: i32,
    score: i32,
}

impl Plan {
    fn record(&mut self, deed: Deed) {
        let (Deed::Lay { cell, .. } | Deed::Take { cell, .. }) = deed;
        let kind = u64::from(matches!(deed, Deed::Lay { .. }));
        self.signature ^= Rng::with_seed(cell.id() << 1 | kind).u64(..);
        self.deeds.push(deed);
    }
}

/// The first move of the best plan. Each of `openings` comes with what it costs to begin so.
pub(super) fn best_move<A: Aim>(scene: &Scene, aim: &A, openings: &[(Move, i32)]) -> Option<Move> {
    let mut future = Future::new(scene);
    let effort = future.timeline.ticks.len().max(USUAL_TICKS) * (3 + scene.clutter());
    let per_tick = A::NODES * USUAL_TICKS * 3 / effort / DEPTH;
    let mut beam = vec![Plan {
        cell: scene.here,
        ticks: 0,
        prey: aim.prey(),
        items: scene.items,
        power: scene.me.power,
        deeds: Vec::new(),
        signature: 0,
        first: None,
        earned: 0,
        score: 0,
    }];
    let mut best: Option<(i32, Option<Move>)> = None;
    for _ in 0..DEPTH {
        let mut search = Layer {
            scene,
            aim,
            openings,
            plans: Vec::new(),
            seen: Vec::new(),
        };
        for mut plan in beam {
            if search.seen.len() > per_tick {
                break;
            }
            let has_room = search.extend(&plan, false, &mut future);
            if has_room {
                plan.record(scene.lay(plan.cell, plan.ticks, plan.power));
                plan.earned += A::BOMB;
                search.extend(&plan, true, &mut future);
            }
        }
        beam = search.plans;
        beam.sort_by_key(|plan| Reverse(plan.score));
        if let Some(leader) = beam.first()
            && best.is_none_or(|(score, _)| leader.score > score)
        {
            best = Some((leader.score, leader.first));
        }
    }
    best?.1
}

/// The plans of one length.
struct Layer<'a, A> {
    scene: &'a Scene<'a>,
    aim: &'a A,
    openings: &'a [(Move, i32)],
    plans: Vec<Plan>,
    seen: Vec<(Cell, u64)>,
}

impl<A: Aim> Layer<'_, A> {
    /// Adds each way to go on from `plan`, and says whether its cell has room for a bomb.
    fn extend(&mut self, plan: &Plan, lay: bool, future: &mut Future) -> bool {
        let steps = self.scene.rules.pace();
        future.suppose(self.scene, &plan.deeds, steps);
        let tick = &future.timeline.ticks[plan.ticks];
        let prey = self.aim.prey_after(&plan.prey, future, plan.ticks);
        let onward = plan.cell.neighbours().into_iter();
        let onward = onward.filter(|&cell| tick.open.has(cell) && !plan.prey.has(cell));
        for goal in onward
            .chain([plan.cell])
            .filter(|&cell| !tick.fatal.has(cell))
        {
            let step = Move { lay, goal, steps };
            let cost = match self.openings.iter().find(|(opening, _)| *opening == step) {
                _ if plan.ticks > 0 => 0,
                Some(&(_, cost)) => cost,
                None => continue,
            };
            if self.seen.contains(&(goal, plan.signature)) {
                continue;
            }
            self.seen.push((goal, plan.signature));
            let mut next = Plan {
                cell: goal,
                ticks: plan.ticks + 1,
                prey: prey.without(goal),
                first: plan.first.or(Some(step)),
                earned: plan.earned - cost - PER_TICK,
                ..plan.clone()
            };
            let touched = plan.ticks as i32 * steps + 1;
            let mut lost = future.forecast.lost_items.iter();
            if plan.items.has(goal) && !lost.any(|item| item.cell == goal && item.first <= touched)
            {
                next.record(Deed::Take {
                    cell: goal,
                    step: touched,
                });
                next.items.remove(goal);
                next.power += 1;
                next.earned += self.aim.item(plan.ticks);
            }
            if let Some(value) = self.aim.value(&next, future) {
                next.score = next.earned + value;
                self.plans.push(next);
            }
        }
        tick.open.has(plan.cell)
    }
}
