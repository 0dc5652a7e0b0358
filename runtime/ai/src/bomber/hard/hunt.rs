//! The aim while a rival is near: take away its room, until it has none.

use std::array::from_fn;

use super::route::Route;
use super::scene::{DEPTH, Future, Scene};
use super::search::{Aim, Plan};
use crate::bomber::board::Player;
use crate::bomber::geometry::Cell;
use crate::bomber::mask::Mask;

/// The worth of three kinds of room: the cells that the player would get to first, those
/// that the prey would get to first, and all that the prey could reach if left alone.
const ROOM: [i32; 3] = [1, -7, -10];
/// More cells than this are no roomier.
const AMPLE_ROOM: i32 = 60;
const TICKS_PER_SAMPLE: usize = 3;
/// How many samples the tightest moment among the plan's own blasts counts for.
const TIGHTEST: i32 = 3;
/// The prey dies even if it is left alone from here on.
const KILL: i32 = 2000;
/// The prey dies if the player wins the races to the exits.
const CUT_OFF: i32 = 200;
/// The prey will have to move.
const THREAT: i32 = 60;
const PER_TICK_AWAY: i32 = 10;
const WALL: i32 = 10;
const ITEM: i32 = 300;
const ITEM_PER_TICK: i32 = 10;
/// Weaker bombs leave gaps in a trap, so below this walls and items are worth more.
const ENOUGH_POWER: i32 = 5;
/// The prey is given another tick to dawdle for each so many steps that it has stood still.
const IDLE_STEPS_PER_TICK: i32 = 20;
/// Even a dawdler leaves this many ticks before a flame.
const NOTICE: usize = 4;

pub(super) struct Hunt<'a> {
    scene: &'a Scene<'a>,
    route: &'a Route,
    centre: Cell,
    prey: Mask,
    /// Whether a blast is coming to the prey's cell already.
    warned: bool,
    /// The ticks for which the prey is taken to stay put, unless a new bomb startles it.
    /// Against a prey that always ran at once, no threat would look worth making.
    dawdle: usize,
    greed: i32,
}

impl<'a> Hunt<'a> {
    /// `prey` has stood still for `idle` steps. `unchanged` is the future with no new bomb.
    pub fn new(
        scene: &'a Scene,
        route: &'a Route,
        prey: &Player,
        idle: i32,
        unchanged: &Future,
    ) -> Self {
        let centre = scene.rules.cell_under(prey.at);
        let warned = unchanged.burns(centre);
        Self {
            scene,
            route,
            centre,
            prey: scene.footholds(prey).collect(),
            warned,
            dawdle: (if warned { 1 } else { 3 } + idle / IDLE_STEPS_PER_TICK) as usize,
            greed: (ENOUGH_POWER - scene.me.power).max(1),
        }
    }
}

/// A square root, since the last few cells matter far more than the first few.
fn weigh(counts: [i32; 3]) -> i32 {
    let room = |count: i32| (count.min(AMPLE_ROOM) * 16).isqrt();
    counts
        .into_iter()
        .zip(ROOM)
        .map(|(count, worth)| worth * room(count))
        .sum()
}

impl Aim for Hunt<'_> {
    const NODES: usize = 280;
    /// Every bomb near a rival is one more thing for it to get wrong.
    const BOMB: i32 = 10;

    fn prey(&self) -> Mask {
        self.prey
    }

    fn prey_after(&self, prey: &Mask, future: &Future, index: usize) -> Mask {
        let ticks = &future.timeline.ticks[index..];
        let startled = !self.warned && future.burns(self.centre);
        let must_go = ticks
            .iter()
            .take(NOTICE)
            .any(|tick| tick.fatal.has(self.centre));
        if index < self.dawdle && *prey == self.prey && !startled && !must_go {
            *prey
        } else {
            ticks[0].advance(prey)
        }
    }

    fn item(&self, index: usize) -> i32 {
        self.greed * (ITEM - ITEM_PER_TICK * index as i32).max(0)
    }

    fn value(&self, plan: &Plan, future: &Future) -> Option<i32> {
        let Scene { board, rules, .. } = self.scene;
        let fuse = (rules.fuse / rules.pace()) as usize;
        let mut mine = Mask::of(plan.cell);
        let (mut theirs, mut unopposed) = (plan.prey, plan.prey);
        let mut seeking = !plan.items.is_empty();
        let mut tightest = [AMPLE_ROOM; 3];
        let mut value = 0;
        for (index, tick) in future.timeline.ticks.iter().enumerate().skip(plan.ticks) {
            theirs = theirs.spread(&(tick.open - mine)) - tick.fatal;
            mine = mine.spread(&(tick.open - theirs)) - tick.fatal;
            unopposed = tick.advance(&unopposed);
            if seeking && mine.meets(&plan.items) {
                seeking = false;
                value += self.item(index) * 3 / 4;
            }
            if index >= DEPTH && (index - DEPTH).is_multiple_of(TICKS_PER_SAMPLE) {
                let counts = [mine.count(), theirs.count(), unopposed.count()];
                // A sum over the blasts too would favour later bombs, and so put them off for ever.
                if index < fuse {
                    value += weigh(counts);
                } else {
                    tightest = from_fn(|kind| tightest[kind].min(counts[kind]));
                }
            }
        }
        let walls = (board.terrain.soft & future.forecast.doomed()).count();
        (!mine.is_empty()).then(|| {
            value
                + TIGHTEST * weigh(tightest)
                + KILL * i32::from(unopposed.is_empty())
                + CUT_OFF * i32::from(theirs.is_empty())
                + THREAT * i32::from(future.burns(self.centre))
                + WALL * self.greed * walls
                - PER_TICK_AWAY * self.route.ticks[plan.cell].min(Route::NEAR + DEPTH as i32)
        })
    }
}
