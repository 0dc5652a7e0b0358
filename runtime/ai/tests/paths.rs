//! Paths and distance fields, against a plain and slow relaxation.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use typein_ai::{Cost, Grid, Moves, Spot};

const WIDTH: i32 = 7;
const HEIGHT: i32 = 5;

struct Oracle {
    costs: Vec<u16>,
    moves: Moves,
}

impl Oracle {
    fn cost(&self, (x, y): Spot) -> u16 {
        let inside = (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y);
        if inside {
            self.costs[(y * WIDTH + x) as usize]
        } else {
            0
        }
    }

    /// In thousandths.
    fn step(&self, from: Spot, to: Spot) -> Option<u64> {
        let corners_open = self.cost((from.0, to.1)) > 0 && self.cost((to.0, from.1)) > 0;
        let length = match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
            (0, 1) | (1, 0) => 1000,
            (1, 1) if self.moves == Moves::Diagonal && corners_open => 1414,
            _ => return None,
        };
        Some(length * u64::from(self.cost(to))).filter(|&cost| cost > 0)
    }

    fn distances(&self, goals: &[Spot]) -> BTreeMap<Spot, u64> {
        let spots = (0..WIDTH * HEIGHT).map(|index| (index % WIDTH, index / WIDTH));
        let open: Vec<Spot> = spots.filter(|&spot| self.cost(spot) > 0).collect();
        let mut known = BTreeMap::new();
        loop {
            let best = |&from: &Spot| {
                let onward = known
                    .iter()
                    .filter_map(|(&to, rest)| Some(self.step(from, to)? + rest));
                Some((
                    from,
                    onward.chain(goals.contains(&from).then_some(0)).min()?,
                ))
            };
            let better: BTreeMap<Spot, u64> = open.iter().filter_map(best).collect();
            if better == known {
                return known;
            }
            known = better;
        }
    }

    fn grid(&self) -> Grid {
        Grid::new((WIDTH, HEIGHT), self.moves, |spot| {
            Cost::whole(self.cost(spot))
        })
        .unwrap()
    }
}

fn thousandths(cost: f64) -> u64 {
    (cost * 1000.0).round() as u64
}

fn spots() -> impl Strategy<Value = Spot> {
    (-1..=WIDTH, 0..HEIGHT)
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn fields_and_paths_are_the_cheapest(
        costs in prop::collection::vec(0..5u16, (WIDTH * HEIGHT) as usize),
        moves in prop::sample::select(&[Moves::Straight, Moves::Diagonal][..]),
        start in spots(),
        goals in prop::collection::vec(spots(), 1..4),
    ) {
        let oracle = Oracle { costs, moves };
        let field = oracle.grid().distances(&goals).into_iter();
        let field: BTreeMap<Spot, u64> = field.map(|(spot, cost)| (spot, thousandths(cost))).collect();
        prop_assert_eq!(field, oracle.distances(&goals));

        if oracle.cost(start) > 0 {
            let cheapest = oracle.distances(&goals[..1]).get(&start).copied();
            let path = oracle.grid().path(start, goals[0]);
            prop_assert_eq!(path.as_ref().map(|path| thousandths(path.cost)), cheapest);
            if let Some(path) = path {
                let cells = [&[start], &path.steps[..]].concat();
                let walked: Option<u64> = cells.windows(2).map(|pair| oracle.step(pair[0], pair[1])).sum();
                prop_assert_eq!((walked, cells.last()), (cheapest, goals.first()));
            }
        }
    }
}

#[test]
fn a_path_may_lead_out_of_a_wall() {
    let grid = Grid::new((3, 1), Moves::Straight, |(x, _)| Cost::whole(x as u16)).unwrap();
    assert_eq!(grid.path((0, 0), (2, 0)).unwrap().steps, [(1, 0), (2, 0)]);
    assert_eq!(grid.path((2, 0), (0, 0)), None);
}
