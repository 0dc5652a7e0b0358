//! A lower bound on the moves that a position still needs.
//!
//! It is the exact answer to an easier game, in which rocks block nothing, and the player may
//! stand on anything that was ever there or could have fallen there, or fall through it.

use super::rules::{CELLS, COLUMNS, Cell, MOVES, Position, climbable, neighbour};

/// More moves than any stage takes.
pub const NEVER: usize = 10_000;

pub struct Estimate {
    gold: Vec<Cell>,
    /// For each piece of gold, the moves to it from each cell.
    to_gold: Vec<[usize; CELLS]>,
    to_goal: [usize; CELLS],
    /// By the set of gold that is left and the piece just taken, the moves to finish.
    tours: Vec<Vec<usize>>,
}

impl Estimate {
    pub fn new(start: &Position) -> Self {
        let gold = start.gold();
        let landings: Vec<_> = (0..CELLS).map(|cell| landings(start, cell)).collect();
        let to = |targets: &[Cell]| distances(start, &landings, targets);
        let mut estimate = Self {
            to_gold: gold.iter().map(|&piece| to(&[piece])).collect(),
            to_goal: to(&start.cells_with(b'G')),
            gold,
            tours: Vec::new(),
        };
        for left in 0..1 << estimate.gold.len() {
            let from = |&piece: &Cell| {
                let moves = landings[piece].iter().map(|&at| estimate.tour(at, left));
                moves.min().unwrap()
            };
            let tours = estimate.gold.iter().map(from).collect();
            estimate.tours.push(tours);
        }
        estimate
    }

    /// [`NEVER`] if the position is lost even in the easier game.
    pub fn moves_left(&self, position: &Position) -> usize {
        if position.cleared() {
            return 0;
        }
        let mut left = 0;
        for piece in 0..self.gold.len() {
            left |= usize::from(position.signs[self.gold[piece]] == b'$') << piece;
        }
        self.tour(position.player, left)
    }

    fn tour(&self, from: Cell, left: usize) -> usize {
        let mut best = if left == 0 { self.to_goal[from] } else { NEVER };
        for piece in 0..self.gold.len() {
            if left >> piece & 1 == 1 {
                best = best.min(self.to_gold[piece][from] + self.tours[left ^ 1 << piece][piece]);
            }
        }
        best
    }
}

/// Where a player who enters a cell might come to rest.
fn landings(start: &Position, mut cell: Cell) -> Vec<Cell> {
    let mut found = Vec::new();
    while let Some(below) = neighbour(cell, b'D') {
        let sign = start.signs[below];
        if climbable(start.signs[cell]) || climbable(sign) || sign == b'#' {
            break;
        }
        let above = (0..=cell).rev().step_by(COLUMNS).map(|at| start.signs[at]);
        let mut shaft = above.take_while(|&sign| sign != b'#' && !climbable(sign));
        if sign != b'_' || shaft.any(|sign| sign == b'O') {
            found.push(cell);
        }
        cell = below;
    }
    found.push(cell);
    found
}

/// The moves from each cell until one of the targets is entered.
fn distances(start: &Position, landings: &[Vec<Cell>], targets: &[Cell]) -> [usize; CELLS] {
    let mut leads_here = vec![Vec::new(); CELLS];
    let mut queue = std::collections::VecDeque::new();
    for cell in (0..CELLS).filter(|&cell| start.signs[cell] != b'#') {
        let allowed = |&letter: &u8| letter != b'U' || climbable(start.signs[cell]);
        let entered = MOVES.into_iter().filter(allowed);
        let entered = entered.filter_map(|letter| neighbour(cell, letter));
        for next in entered.filter(|&next| start.signs[next] != b'#') {
            if targets.contains(&next) {
                queue.push_back((cell, 1));
            }
            for &rest in &landings[next] {
                leads_here[rest].push(cell);
            }
        }
    }
    let mut moves = [NEVER; CELLS];
    while let Some((cell, count)) = queue.pop_front() {
        if moves[cell] == NEVER {
            moves[cell] = count;
            queue.extend(leads_here[cell].iter().map(|&from| (from, count + 1)));
        }
    }
    moves
}
