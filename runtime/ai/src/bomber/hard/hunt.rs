//! The aim while a rival is near: take away its room, until it has none.

use super::route::Route;
use super::scene::{DEPTH, Future, Scene};
use super::search::{Aim, Plan};
use super::tune::t;
use crate::bomber::board::Player;
use crate::bomber::geometry::Cell;
use crate::bomber::mask::Mask;

pub(super) struct Hunt<'a> {
    scene: &'a Scene<'a>,
    route: &'a Route,
    centre: Cell,
    prey: Mask,
    /// The ticks for which the prey is taken to stay where it is.
    dawdle: usize,
    fuse: usize,
    warned: bool,
}

impl<'a> Hunt<'a> {
    pub fn new(
        scene: &'a Scene,
        route: &'a Route,
        prey: &Player,
        idle: i32,
        unchanged: &Future,
    ) -> Self {
        let centre = scene.rules.cell_under(prey.at);
        let warned = unchanged
            .forecast
            .burns
            .iter()
            .any(|burn| burn.cell == centre);
        Self {
            warned,
            scene,
            route,
            centre,
            prey: scene.footholds(prey).collect(),
            dawdle: (if warned { t(10, 0) } else { t(11, 2) } + idle / t(31, 32)) as usize,
            fuse: (scene.rules.fuse / scene.rules.pace()) as usize,
        }
    }

    fn is_threatened(&self, future: &Future) -> bool {
        future
            .forecast
            .burns
            .iter()
            .any(|burn| burn.cell == self.centre)
    }
}

/// The last few cells matter far more than the first few.
fn room(cells: &Mask) -> i32 {
    (cells.count().min(t(12, 100)) * 16).isqrt()
}

impl Aim for Hunt<'_> {
    fn nodes(&self) -> usize {
        t(13, 280) as usize
    }

    fn prey(&self) -> Mask {
        self.prey
    }

    fn prey_after(&self, prey: &Mask, future: &Future, index: usize) -> Mask {
        let ticks = &future.timeline.ticks;
        let startled = !self.warned && self.is_threatened(future);
        let must_go = ticks
            .iter()
            .skip(index)
            .take(t(33, 4) as usize)
            .any(|tick| tick.fatal.has(self.centre));
        if index < self.dawdle
            && !startled
            && !must_go
            && prey.has(self.centre)
            && *prey == self.prey
        {
            *prey
        } else {
            ticks[index].advance(prey)
        }
    }

    fn item(&self, index: usize) -> i32 {
        (t(14, 400) - 20 * index as i32).max(0)
    }

    fn bomb(&self) -> i32 {
        t(15, 10)
    }

    fn value(&self, plan: &Plan, future: &Future) -> Option<i32> {
        let ticks = &future.timeline.ticks;
        let mut mine = Mask::of(plan.cell);
        let (mut theirs, mut unopposed) = (plan.prey, plan.prey);
        let mut value = 0;
        let mut tightest = [i32::MAX; 3];
        let weigh = |[mine, theirs, unopposed]: [i32; 3]| {
            t(16, 1) * mine - t(17, 4) * theirs - t(18, 8) * unopposed
        };
        for (index, tick) in ticks.iter().enumerate().skip(plan.ticks) {
            theirs = theirs.spread(&(tick.open - mine)) - tick.fatal;
            mine = mine.spread(&(tick.open - theirs)) - tick.fatal;
            unopposed = tick.advance(&unopposed);
            if index >= DEPTH && (index - DEPTH) % 3 == 0 {
                let rooms = [&mine, &theirs, &unopposed].map(room);
                if index < self.fuse {
                    value += weigh(rooms);
                } else {
                    tightest = std::array::from_fn(|i| tightest[i].min(rooms[i]));
                }
            }
        }
        value += t(30, 3) * weigh(tightest.map(|room| room.min(100)));
        if mine.is_empty() {
            return None;
        }
        let hit = self.is_threatened(future);
        let walls = (self.scene.board.terrain.soft & future.forecast.doomed()).count();
        Some(
            value
                + t(19, 2000) * i32::from(unopposed.is_empty())
                + t(20, 200) * i32::from(theirs.is_empty())
                + t(21, 60) * i32::from(hit)
                + t(22, 5) * walls
                - t(23, 5) * self.route.ticks[plan.cell].min(20),
        )
    }
}
