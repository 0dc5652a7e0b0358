//! A sparring partner for newcomers. It comes looking for you, but lays one bomb
//! at a time, is slow to notice yours, and stops now and then to daydream.

use fastrand::Rng;

use super::board::{Board, Bomb, Buttons};
use super::geometry::Cell;
use super::risk::Risks;
use super::rules::Rules;

const ITEM: i32 = 12;
const WALL: i32 = 8;
const RIVAL_IN_BLAST: i32 = 12;
/// One daydream for this many cells walked, on average.
const CELLS_PER_DAYDREAM: i32 = 6;

#[derive(Clone, Debug)]
pub(super) struct Easy {
    rng: Rng,
    own_bomb: Option<Cell>,
    seed: u64,
    daydream: i32,
}

impl Easy {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            own_bomb: None,
            seed,
            daydream: 0,
        }
    }

    /// It sees another's bomb some time in the last third of the fuse, now and then too late.
    fn notices(&self, bomb: &Bomb, rules: &Rules) -> bool {
        let alertness = Rng::with_seed(self.seed ^ bomb.cell.id()).i32(0..=rules.fuse / 3);
        bomb.fuse <= alertness || Some(bomb.cell) == self.own_bomb
    }

    pub fn think(&mut self, board: &Board, me: usize, rules: &Rules) -> Buttons {
        let player = board.players[me];
        let here = rules.cell_under(player.at);
        self.own_bomb = self.own_bomb.filter(|&cell| board.has_bomb(cell));
        let risks = Risks::new(board, rules, |bomb| self.notices(bomb, rules));
        let threatened = risks.risky.has(here);
        let squarely = player.at == rules.position(here);
        if self.daydream > 0 {
            self.daydream -= 1;
        } else if squarely && self.rng.i32(0..CELLS_PER_DAYDREAM) == 0 {
            self.daydream = self.rng.i32(rules.pace()..3 * rules.pace());
        }
        if self.daydream > 0 && !threatened {
            return Buttons::default();
        }

        let rivals = board.rival_cells(me, rules).collect();
        let unoccupied = risks.free - rivals;
        let open = if threatened {
            unoccupied
        } else {
            unoccupied - risks.risky
        };
        let reach = risks.reach(here, &open);
        let may_lay = self.own_bomb.is_none() && !threatened;
        let appraise = |cell: Cell| {
            let blast = risks.blast(cell, player.power);
            let bomb = WALL * blast.new_walls.min(1)
                + RIVAL_IN_BLAST * i32::from(blast.cells.meets(&rivals));
            let lay = may_lay && bomb > 0 && risks.can_escape(cell, &blast, &unoccupied);
            let gap = rivals
                .cells()
                .map(|rival| rival.distance(cell))
                .min()
                .unwrap_or(0);
            let lure = if may_lay {
                bomb * i32::from(lay) - 3 * gap
            } else {
                0
            };
            let score = lure + ITEM * i32::from(risks.items.has(cell))
                - i32::from(risks.risk[cell])
                - reach.distance(cell);
            (score, cell, lay)
        };
        let best = reach.cells.iter().map(|&cell| appraise(cell)).max();
        let (_, goal, lay) = best.unwrap_or((0, here, false));
        let lay = lay && goal == here;
        if lay {
            self.own_bomb = Some(here);
        }
        let direction = player.at.heading(rules.position(reach.first_move(goal)));
        Buttons { direction, lay }
    }
}
