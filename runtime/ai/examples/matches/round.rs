//! Plays one round, and notes what the table needs.

use std::collections::BTreeMap;
use std::time::Duration;

use cpu_time::ThreadTime;
use typein_ai::FieldError;
use typein_ai::bomber::{Board, Cell, Outcome, Referee, Rules};

use crate::players::Contestant;

/// A round as the first-named contestant saw it.
pub struct Round {
    pub won: bool,
    pub lost: bool,
    /// It died in a flame from a bomb that it had laid.
    pub own_bomb: bool,
    pub steps: u32,
    pub thinking: Vec<Duration>,
}

/// Seats `names[0]` at `seat` and the others after it. `watch` sees the board before each step.
pub fn play(
    names: &[&str],
    seed: u64,
    seat: usize,
    mut watch: impl FnMut(&Referee),
) -> Result<Round, FieldError> {
    let rules = Rules::default();
    let mut referee = Referee::arena(names.len(), rules, seed)?;
    let mut names = names.to_vec();
    names.rotate_right(seat);
    let seeds = (0..).map(|index| seed.wrapping_mul(4) + index);
    let contestants = names
        .iter()
        .zip(seeds)
        .map(|(name, seed)| Contestant::new(name, seed));
    let mut contestants = contestants.collect::<Result<Vec<_>, _>>()?;
    let mut thinking = Vec::new();
    let mut blame = Blame::default();
    let mut own_bomb = false;
    loop {
        watch(&referee);
        let before = referee.board().clone();
        let alive = before.players[seat].alive;
        let mut buttons = Vec::new();
        for (index, contestant) in contestants.iter_mut().enumerate() {
            // The thread's own CPU time, which other programs on the machine do not add to.
            let start = (index == seat && alive).then(ThreadTime::now);
            buttons.push(contestant.think(&before, index)?);
            thinking.extend(start.map(|start| start.elapsed()));
        }
        let outcome = referee.step(&buttons);
        let me = referee.board().players[seat];
        if alive && !me.alive {
            let mut flames = before
                .flames
                .iter()
                .filter(|flame| rules.burns(flame.cell, me.at));
            own_bomb = flames.any(|flame| blame.is_mine(flame.cell, referee.steps()));
        }
        blame.follow(
            &before,
            &referee,
            buttons[seat].lay.then(|| rules.cell_under(me.at)),
        );
        if let Some(outcome) = outcome {
            watch(&referee);
            let won = outcome == Outcome::Winner(seat);
            let lost = !won && outcome != Outcome::Draw;
            return Ok(Round {
                won,
                lost,
                own_bomb,
                steps: referee.steps(),
                thinking,
            });
        }
    }
}

/// Which bombs and flames are the first-named contestant's.
#[derive(Default)]
struct Blame {
    bombs: Vec<Cell>,
    /// The step in which each cell was last set alight by one of them.
    lit: BTreeMap<Cell, u32>,
}

impl Blame {
    fn follow(&mut self, before: &Board, referee: &Referee, laid: Option<Cell>) {
        let after = referee.board();
        for bomb in before
            .bombs
            .iter()
            .filter(|bomb| bomb.fuse == 1 && self.bombs.contains(&bomb.cell))
        {
            let fresh = after
                .flames
                .iter()
                .filter(|flame| flame.left == Rules::default().flame);
            let in_line = |cell: &Cell| cell.x() == bomb.cell.x() || cell.y() == bomb.cell.y();
            for cell in fresh.map(|flame| flame.cell).filter(in_line) {
                if cell.distance(bomb.cell) <= bomb.power {
                    self.lit.insert(cell, referee.steps());
                }
            }
        }
        self.bombs
            .extend(laid.filter(|&cell| !before.has_bomb(cell)));
        self.bombs.retain(|&cell| after.has_bomb(cell));
    }

    fn is_mine(&self, cell: Cell, step: u32) -> bool {
        self.lit
            .get(&cell)
            .is_some_and(|lit| step - lit <= Rules::default().flame as u32)
    }
}
