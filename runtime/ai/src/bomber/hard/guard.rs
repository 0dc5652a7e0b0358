//! How dangerous a move is if the rivals do their worst.
//!
//! The rivals are a cloud: every cell that one of them could have a foot in. They win
//! every close race, and any cell of the cloud may hold a new bomb, which may chain
//! with the real ones. A move is safe if it leaves cells that survive all of that.

use super::scene::{Future, Move, Scene};
use super::timeline::Tick;
use crate::bomber::geometry::Cell;
use crate::bomber::mask::Mask;

/// From here up, a rival who plays well enough might make the move fatal.
pub(super) const EXPOSED: i32 = 6_000;
/// No cell is left that is out of the cloud's line of fire.
const CORNERED: i32 = 14_000;
/// A rival could hold the player in a blast just by stepping forward.
const PINNED: i32 = 33_000;
/// Walking on into a rival who will not give way.
const BARRED: i32 = 50_000;
/// Fatal whatever the rivals do. Each tick that it puts death off takes a little away.
const DOOMED: i32 = 100_000;
/// Once the fair race is lost: ticks of head start to try it with, and what needing them adds.
const HEAD_STARTS: [(usize, i32); 4] = [(0, 9_000), (1, 12_000), (3, 16_000), (usize::MAX, 20_000)];
/// A chain is followed this far: the longest trail that one player can lay under the usual rules.
const MAX_LINKS: usize = 19;

pub(super) struct Guard<'a> {
    scene: &'a Scene<'a>,
    future: Future,
    /// The power of the new bomb, if any, and the steps, that `future` was worked out for.
    prepared: Option<(Option<i32>, i32)>,
    bodies: Mask,
    rival_power: i32,
}

impl<'a> Guard<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let rivals = scene.rivals.iter();
        Self {
            scene,
            future: Future::new(scene),
            prepared: None,
            bodies: rivals
                .clone()
                .flat_map(|rival| scene.footholds(rival))
                .collect(),
            rival_power: rivals.map(|rival| rival.power).max().unwrap_or(0),
        }
    }

    /// From 0 for a move with room to spare, to about `DOOMED`.
    pub fn danger(&mut self, step: Move) -> i32 {
        let Scene {
            here,
            me,
            rules,
            free,
            barred,
            ..
        } = self.scene;
        let danger = self.unhindered(step);
        let Some(retreat) = self.scene.footholds(me).find(|&cell| cell != step.goal) else {
            return danger;
        };
        if *barred == Some(step.goal) {
            return danger.max(BARRED);
        }
        if danger >= PINNED || !self.cloud(step.steps).has(step.goal) {
            return danger;
        }
        // A rival can get a foot in first, so being turned back has to be bearable too.
        // Once half-way off a bomb, a player cannot turn back at all.
        if step.lay || !free.has(*here) && step.goal != *here {
            return PINNED;
        }
        let steps = step.steps + rules.pace() * 5 / 8;
        let turned_back = self.unhindered(Move {
            goal: retreat,
            steps,
            ..step
        });
        danger.max((danger + turned_back.min(PINNED)) / 2)
    }

    fn unhindered(&mut self, step: Move) -> i32 {
        self.prepare(step);
        if self.burnt_on_the_way(step) {
            return DOOMED + 1;
        }
        let mut danger = self.race(step.goal, self.cloud(step.steps), 0);
        for (head_start, price) in HEAD_STARTS {
            if danger <= price {
                break;
            }
            let helped = self.race(step.goal, self.bodies, head_start);
            danger = danger.min(if helped < BARRED {
                price + helped
            } else {
                helped
            });
        }
        danger
    }

    fn prepare(&mut self, step: Move) {
        let Scene {
            here, me, items, ..
        } = self.scene;
        // An item is touched in the first step toward it, in time to strengthen the bomb.
        let power = step.lay.then(|| me.power + i32::from(items.has(step.goal)));
        if self.prepared.replace((power, step.steps)) != Some((power, step.steps)) {
            let bomb = power.map(|power| self.scene.lay(*here, 0, power));
            self.future.suppose(self.scene, bomb.as_slice(), step.steps);
            self.future.distrust_items(self.scene, bomb.as_slice());
        }
    }

    /// The first move is checked step by step, since it may start anywhere between cells.
    fn burnt_on_the_way(&self, step: Move) -> bool {
        let rules = self.scene.rules;
        let near = |cell: Cell| cell.distance(step.goal) <= 2;
        let burns = self.future.forecast.burns.iter();
        let soon: Vec<_> = burns
            .filter(|burn| burn.first <= step.steps && near(burn.cell))
            .collect();
        let (mut at, goal) = (self.scene.me.at, rules.position(step.goal));
        (1..=step.steps).any(|now| {
            at = at
                .heading(goal)
                .map_or(at, |way| at.moved(way, rules.speed));
            let mut alight = soon
                .iter()
                .filter(|burn| (burn.first..=burn.last).contains(&now));
            alight.any(|burn| rules.burns(burn.cell, at))
        })
    }

    /// The cells that a rival could have a foot in after `steps`.
    fn cloud(&self, steps: i32) -> Mask {
        let Scene { rules, rivals, .. } = self.scene;
        let settled = rivals.iter().flat_map(|rival| {
            let footholds = self.scene.footholds(rival);
            footholds.filter(|&cell| rules.steps_to(rival.at, cell) < steps)
        });
        self.bodies
            | settled
                .collect::<Mask>()
                .spread(&self.future.timeline.ticks[1].open)
    }

    /// Floods from `start` and from `cloud` at once, and prices what is left to the player.
    fn race(&self, start: Cell, cloud: Mask, head_start: usize) -> i32 {
        let ticks = &self.future.timeline.ticks;
        let mut mine = Mask::of(start) - ticks[0].fatal;
        let mut hidden = mine;
        let mut cloud = cloud - mine;
        let mut lived = 0;
        while lived + 1 < ticks.len() && !mine.is_empty() {
            lived += 1;
            // A foot in a cell is nearly a move ahead, so the cloud goes by the next tick.
            let tick = &ticks[lived];
            let next = ticks.get(lived + 1).unwrap_or(tick);
            if lived > head_start {
                cloud = cloud.spread(&(next.open - mine));
            }
            let open = tick.open - cloud;
            mine = mine.spread(&open) - tick.fatal;
            hidden = hidden.spread(&open) & mine;
            // The player cannot hold a cell that is about to burn, so the cloud gains one.
            let pressing = cloud.spread(&tick.open);
            if pressing.meets(&tick.fatal) && !hidden.is_empty() {
                hidden = hidden - self.chained(&pressing, tick);
            }
            // A rival with perfect timing can use the margins of a flame, but not its middle.
            cloud = cloud - (tick.fatal & next.fatal);
        }
        let in_line = cloud.rays(self.rival_power, &ticks[lived].open);
        match [hidden - in_line, mine - in_line, mine].map(|cells| cells.count()) {
            [_, _, 0] => DOOMED - 200 * lived as i32,
            [_, 0, room] => CORNERED + 4000 / room,
            [0, cover, _] => EXPOSED + 4000 / cover,
            [hideouts, ..] => 2400 / (hideouts + 1).pow(2),
        }
    }

    /// What could burn if the cloud were full of bombs and a flame set them off now.
    fn chained(&self, cloud: &Mask, tick: &Tick) -> Mask {
        let Scene {
            board, me, here, ..
        } = self.scene;
        let clear = tick.open | board.terrain.floor;
        let mut lit = cloud.rays(self.rival_power, &clear);
        let mut waiting = board.terrain.floor - tick.open;
        let bombs = board.bombs.iter().map(|bomb| (bomb.cell, bomb.power));
        let bombs = bombs.chain([(*here, me.power)]);
        for _ in 0..MAX_LINKS {
            let struck = lit & waiting;
            if struck.is_empty() {
                break;
            }
            let powers = bombs.clone().filter(|&(cell, _)| struck.has(cell));
            let power = powers.map(|(_, power)| power).max().unwrap_or(0);
            waiting = waiting - struck;
            lit |= struck.rays(power, &clear);
        }
        lit
    }
}
