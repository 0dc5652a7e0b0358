//! The well-known scoring player: every step, walk toward the best cell.

use super::board::{Board, Buttons};
use super::geometry::{Cell, Position};
use super::mask::Mask;
use super::risk::Risks;
use super::rules::Rules;

const PER_CELL_WALKED: i32 = 5;
const ITEM: i32 = 1000;
const PER_WALL: i32 = 30;
const PER_STRESS_POINT: i32 = 10;
const STRESS_DISTANCE: i32 = 5;
/// For this many steps after laying, an opponent's cell counts as solid.
const WARY_STEPS: u8 = 60;

#[derive(Clone, Debug, Default)]
pub(super) struct Classic {
    /// Where it stood when it last tried to walk.
    pushed_from: Option<Position>,
    /// Added to the weight of stress on its own cell.
    impatience: u16,
    wary: u8,
}

/// An opponent, and how hard pressed it is.
struct Opponent {
    cell: Cell,
    surroundings: Mask,
    stress: i32,
}

impl Opponent {
    fn new(cell: Cell, free: &Mask, risky: &Mask) -> Self {
        let surroundings = (0..STRESS_DISTANCE).fold(Mask::of(cell), |near, _| near.spread(free));
        let stress = 100 * (surroundings & *risky).count() / surroundings.count();
        Self {
            cell,
            surroundings,
            stress,
        }
    }

    fn stress_added(&self, bomb: Cell, blast: &Mask, risks: &Risks) -> i32 {
        if !self.surroundings.meets(blast) {
            return 0;
        }
        let after = Self::new(
            self.cell,
            &risks.free.without(bomb),
            &(risks.risky | *blast),
        );
        (after.stress - self.stress).max(0)
    }
}

impl Classic {
    pub fn think(&mut self, board: &Board, me: usize, rules: &Rules) -> Buttons {
        let at = board.players[me].at;
        self.impatience = match self.pushed_from {
            Some(before) if before == at => self.impatience.saturating_add(1),
            _ => self.impatience.saturating_sub(1),
        };
        let (next, lay) = self.choose(board, me, rules);
        let direction = at.heading(rules.position(next));
        self.pushed_from = direction.map(|_| at);
        self.wary = if lay {
            WARY_STEPS
        } else {
            self.wary.saturating_sub(1)
        };
        Buttons { direction, lay }
    }

    /// The cell to walk to, and whether to lay a bomb.
    fn choose(&self, board: &Board, me: usize, rules: &Rules) -> (Cell, bool) {
        let player = board.players[me];
        let here = rules.cell_under(player.at);
        let risks = Risks::new(board, rules, |_| true);
        let opponents: Vec<Opponent> = board
            .rival_cells(me, rules)
            .map(|cell| Opponent::new(cell, &risks.free, &risks.risky))
            .collect();
        let unoccupied = risks.free - opponents.iter().map(|opponent| opponent.cell).collect();
        let reach = risks.reach(
            here,
            if self.wary > 0 {
                &unoccupied
            } else {
                &risks.free
            },
        );
        let targets = opponents
            .iter()
            .fold(Mask::EMPTY, |all, one| all | one.surroundings);
        let promising = risks.in_line_with(targets, player.power) & risks.free;

        let (mut best, mut best_score, mut by_bomb) = (here, i32::MIN, false);
        for &cell in &reach.cells {
            let plain = ITEM * i32::from(risks.items.has(cell))
                - i32::from(risks.risk[cell])
                - PER_CELL_WALKED * reach.distance(cell);
            if plain > best_score {
                (best, best_score, by_bomb) = (cell, plain, false);
            }
            if !promising.has(cell) {
                continue;
            }
            let blast = risks.blast(cell, player.power);
            let stress = opponents
                .iter()
                .map(|one| one.stress_added(cell, &blast.cells, &risks));
            let weight = PER_STRESS_POINT + i32::from(self.impatience) * i32::from(cell == here);
            let score = plain + PER_WALL * blast.new_walls + weight * stress.sum::<i32>();
            // The way out is the dear part, so it is sought only for a new best.
            if score > best_score && risks.can_escape(cell, &blast, &unoccupied) {
                (best, best_score, by_bomb) = (cell, score, true);
            }
        }
        (reach.first_move(best), by_bomb && best == here)
    }
}
