//! Finds shortest solutions, and tries the obvious way.

use std::collections::{BTreeMap, HashSet};

use super::estimate::{Estimate, NEVER};
use super::rules::{MOVES, Position};

/// A shortest solution, if there is any.
pub fn shortest(start: &Position) -> Option<String> {
    let estimate = Estimate::new(start);
    search(start, |position| estimate.moves_left(position))
}

/// A*. The answer is shortest as long as no move lowers `moves_left` by more than one.
pub fn search(start: &Position, moves_left: impl Fn(&Position) -> usize) -> Option<String> {
    let mut open = BTreeMap::from([(0, vec![(start.clone(), String::new())])]);
    let mut done = HashSet::new();
    while let Some(mut best) = open.first_entry() {
        let Some((position, moves)) = best.get_mut().pop() else {
            best.remove();
            continue;
        };
        if position.cleared() {
            return Some(moves);
        }
        if !done.insert(position.clone()) {
            continue;
        }
        for letter in MOVES {
            let Some(next) = position.after(letter) else {
                continue;
            };
            let left = moves_left(&next);
            if left < NEVER {
                let mut moves = moves.clone();
                moves.push(letter.into());
                let total = moves.len() + left;
                open.entry(total).or_default().push((next, moves));
            }
        }
    }
    None
}

/// Whether always taking a shortest way to the nearest gold, and then to the goal, can clear the
/// stage, with every tie broken in the player's favour.
pub fn greedy_clears(start: &Position) -> bool {
    let gold = start.gold();
    let arrived = |position: &&Position| {
        position.cleared() || gold.iter().any(|&cell| position.signs[cell] != b'$')
    };
    let mut seen = HashSet::from([start.clone()]);
    let mut edge = vec![start.clone()];
    while !edge.is_empty() {
        let mut arrivals = edge.iter().filter(arrived).peekable();
        if arrivals.peek().is_some() {
            return arrivals.any(|position| position.cleared() || greedy_clears(position));
        }
        let steps = edge
            .iter()
            .flat_map(|at| MOVES.map(|letter| at.after(letter)));
        edge = steps
            .flatten()
            .filter(|at| seen.insert(at.clone()))
            .collect();
    }
    false
}
