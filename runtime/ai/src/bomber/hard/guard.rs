//! How dangerous a move is if the rivals do their worst.
//!
//! The rivals are a cloud: every cell that one of them could have reached. They win
//! every close race, and any cell of the cloud may hold a new bomb, which may chain
//! with the real ones. A move is safe if it leaves cells that survive all of that.

use super::scene::{Future, Move, Scene};
use super::timeline::Tick;
use super::tune::t;
use crate::bomber::geometry::Cell;
use crate::bomber::mask::Mask;

/// The danger of a move that only a bomb not yet laid could punish.
pub(super) const EXPOSED: i32 = 6_000;
/// The danger of a move that is fatal whatever the rivals do.
pub(super) const DOOMED: i32 = 100_000;
/// Ticks of head start with which a race is tried again, once the fair one is lost.
const HEAD_STARTS: [usize; 4] = [1, 2, 4, usize::MAX];
const PER_HEAD_START: i32 = 4_000;

pub(super) struct Guard<'a> {
    scene: &'a Scene<'a>,
    future: Future,
    /// The bomb and timing that `future` was worked out for.
    prepared: Option<(bool, i32)>,
    bodies: Mask,
    rival_power: i32,
}

/// How a race with the cloud ends.
enum Race {
    Lost {
        ticks_lived: usize,
    },
    /// `hideouts` counts the cells that no bomb of the cloud's could touch either.
    Survived {
        hideouts: i32,
    },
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
        let danger = self.unhindered(step);
        let Scene { here, me, .. } = *self.scene;
        let retreat = self.scene.footholds(&me).find(|&cell| cell != step.goal);
        match retreat {
            Some(_) if self.scene.barred == Some(step.goal) => danger.max(DOOMED / 2),
            // A rival can get a foot in first, so being turned back has to be bearable too.
            Some(goal) if self.cloud(step.steps).has(step.goal) && danger < DOOMED / 2 => {
                if step.lay || !self.scene.free.has(here) && step.goal != here {
                    // Half-way off its own bomb, a player cannot turn back at all.
                    return danger.max(DOOMED / 3);
                }
                let steps = step.steps + t(32, 16) * self.scene.rules.pace() / 16;
                let turned_back = self.unhindered(Move {
                    goal,
                    steps,
                    ..step
                });
                danger.max((danger + turned_back.min(DOOMED / 3)) / 2)
            }
            _ => danger,
        }
    }

    fn unhindered(&mut self, step: Move) -> i32 {
        self.prepare(step);
        if self.burnt_on_the_way(step) {
            return DOOMED + 1;
        }
        let mut ticks_lived = match self.race(step.goal, self.cloud(step.steps), 0) {
            Race::Survived { hideouts: 0 } => return EXPOSED,
            Race::Survived { hideouts } => return t(0, 2400) / (hideouts + 1).pow(2),
            Race::Lost { ticks_lived } => ticks_lived,
        };
        for (tries, head_start) in (1..).zip(HEAD_STARTS) {
            match self.race(step.goal, self.bodies, head_start - 1) {
                Race::Survived { .. } => return EXPOSED + tries * PER_HEAD_START,
                Race::Lost {
                    ticks_lived: longer,
                } => ticks_lived = longer,
            }
        }
        DOOMED - 200 * ticks_lived as i32
    }

    fn prepare(&mut self, Move { lay, steps, .. }: Move) {
        if self.prepared.replace((lay, steps)) != Some((lay, steps)) {
            let bomb = lay.then(|| self.scene.lay(self.scene.here, 0, self.scene.me.power));
            self.future.suppose(self.scene, bomb.as_slice(), steps);
            self.future.distrust_items(self.scene, bomb.as_slice());
        }
    }

    /// The first move is checked step by step, since it may start anywhere between cells.
    fn burnt_on_the_way(&self, step: Move) -> bool {
        let rules = self.scene.rules;
        let burns = self.future.forecast.burns.iter();
        let near = |cell: Cell| cell.distance(step.goal) <= 2;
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

    /// Floods from `start` and from `cloud` at once. The cloud sits out `head_start` ticks.
    fn race(&self, start: Cell, cloud: Mask, head_start: usize) -> Race {
        let ticks = &self.future.timeline.ticks;
        let mut mine = Mask::of(start) - ticks[0].fatal;
        let mut hidden = mine;
        let mut cloud = cloud - mine;
        for (lived, pair) in ticks[1..].windows(2).enumerate() {
            let (tick, next) = (&pair[0], &pair[1]);
            if mine.is_empty() {
                return Race::Lost { ticks_lived: lived };
            }
            if lived >= head_start {
                cloud = cloud.spread(&(next.open - mine));
            }
            let open = tick.open - cloud;
            mine = mine.spread(&open) - tick.fatal;
            hidden = hidden.spread(&open) & mine;
            if cloud.meets(&tick.fatal) && !hidden.is_empty() {
                hidden = hidden - self.chained(&cloud, tick);
            }
            // A rival with perfect timing can use the margins of a flame, but not its middle.
            cloud = cloud - (tick.fatal & next.fatal);
        }
        match ticks.last() {
            Some(last) if !(mine - last.fatal).is_empty() => Race::Survived {
                hideouts: (hidden - cloud.rays(self.rival_power, &last.open)).count(),
            },
            _ => Race::Lost {
                ticks_lived: ticks.len(),
            },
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
        while lit.meets(&waiting) {
            let struck = lit & waiting;
            let powers = bombs.clone().filter(|&(cell, _)| struck.has(cell));
            let power = powers.map(|(_, power)| power).max().unwrap_or(0);
            waiting = waiting - struck;
            lit |= struck.rays(power, &clear);
        }
        lit
    }
}
