//! A forecast cut into ticks. A tick is the time it takes to walk one cell, so
//! "everywhere a player could be by then" advances by one flood step a tick.

use crate::bomber::forecast::{Burn, Forecast};
use crate::bomber::mask::Mask;
use crate::bomber::rules::Rules;

/// Keeps the cost of a plan bounded under rules with a very long fuse.
const MAX_TICKS: usize = 96;

#[derive(Clone, Copy, Default)]
pub(super) struct Tick {
    /// The cells that can be walked into during this tick.
    pub open: Mask,
    /// The cells where it is fatal to be at the end of this tick. That takes in the flames
    /// that would catch a player who is still arriving, or has begun to leave.
    pub fatal: Mask,
}

impl Tick {
    /// Where a player who was in one of `cells` can be, alive, after this tick.
    #[inline(always)]
    pub fn advance(&self, cells: &Mask) -> Mask {
        cells.spread(&self.open) - self.fatal
    }
}

pub(super) struct Timeline {
    pub ticks: Vec<Tick>,
    pace: i32,
    /// For how many steps either side of standing on a cell its flame can reach a player.
    exposure: i32,
    /// The step at which tick 0 ends.
    start: i32,
}

impl Timeline {
    /// Long enough for a bomb that is laid after `lead` ticks to burn out.
    pub fn new(rules: &Rules, lead: usize) -> Self {
        let pace = rules.pace();
        let bomb = (rules.fuse + rules.flame.max(rules.melt)) / pace;
        Self {
            ticks: vec![Tick::default(); (lead + bomb as usize + 2).min(MAX_TICKS)],
            pace,
            exposure: (rules.reach / rules.speed).max(pace / 2),
            start: pace,
        }
    }

    /// Lays out `forecast` so that tick 0 ends in `start` steps. `free` is open from the outset.
    pub fn fill(&mut self, forecast: &Forecast, free: &Mask, start: i32) {
        self.start = start;
        self.ticks.fill(Tick::default());
        for &(cell, last_blocked) in &forecast.openings {
            let first_open = self.first_ending_from(last_blocked) + 1;
            if let Some(tick) = self.ticks.get_mut(first_open) {
                tick.open.insert(cell);
            }
        }
        let mut open = *free;
        for tick in &mut self.ticks {
            open |= tick.open;
            tick.open = open;
        }
        self.add_flames(&forecast.burns);
        // Whoever stands there has taken the item, and so gets the flame.
        self.add_flames(&forecast.lost_items);
    }

    pub fn add_flames(&mut self, burns: &[Burn]) {
        let end = self.ticks.len();
        for blast in burns.chunk_by(|a, b| (a.first, a.last) == (b.first, b.last)) {
            let Burn { first, last, .. } = blast[0];
            // What lies beyond the last tick is brought forward into it, not forgotten.
            let from = self.first_ending_from(first - self.exposure).min(end - 1);
            let to = self.first_ending_from(last + self.exposure + 1).min(end);
            for tick in &mut self.ticks[from..to] {
                blast.iter().for_each(|burn| tick.fatal.insert(burn.cell));
            }
        }
    }

    /// The first tick that ends in `step` or later.
    fn first_ending_from(&self, step: i32) -> usize {
        ((step - self.start + self.pace - 1).max(0) / self.pace) as usize
    }
}
