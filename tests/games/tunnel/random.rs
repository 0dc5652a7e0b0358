//! The cart, the model and the solver, against each other on random levels.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::rules::{CELLS, COLUMNS, MOVES, Position, ROWS};
use super::{script, solver};
use crate::support::bundled;

/// Logs the whole state after every move that the cart makes or refuses.
const SPY: &str = "
local real_move = move
function move(dir)
  real_move(dir)
  log(cells, hero.y * COLUMNS + hero.x)
end
";

/// Levels with a room of this size in the bottom left corner, where anything may hang in the air.
fn levels(width: usize, height: usize, signs: &'static [u8]) -> impl Strategy<Value = String> {
    let size = width * height;
    (vec(select(signs), size), 0..size, 1..size).prop_map(move |(mut room, start, apart)| {
        room[start] = b'P';
        room[(start + apart) % size] = b'G';
        let mut cells = [b'#'; CELLS];
        for (row, signs) in (ROWS - height..).zip(room.chunks(width)) {
            cells[row * COLUMNS..][..width].copy_from_slice(signs);
        }
        let rows: Vec<_> = cells.chunks(COLUMNS).collect();
        String::from_utf8(rows.join(&b'/')).unwrap()
    })
}

fn small_levels() -> impl Strategy<Value = String> {
    levels(5, 4, b"_____....||||OO$#")
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_cart_and_the_model_agree_after_every_move(
        level in prop_oneof![levels(COLUMNS, ROWS, b"____....|||OOO$G#"), small_levels()],
        moves in vec(select(&MOVES[..]), 0..300),
    ) {
        let mut position = Position::new(&level);
        let mut expected = String::new();
        for &letter in &moves {
            if position.cleared() {
                break;
            }
            position = position.after(letter).unwrap_or(position);
            let signs = str::from_utf8(&position.signs).unwrap();
            expected += &format!("{signs}\t{}\n", position.player);
        }
        expected += if position.cleared() { "cleared\n" } else { "not cleared\n" };
        let args = [("level", &*level), ("moves", str::from_utf8(&moves).unwrap())];
        prop_assert_eq!(script(&(bundled("tunnel") + SPY), &args).unwrap(), expected);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_estimate_never_costs_the_solver_a_shorter_way(level in small_levels()) {
        let start = Position::new(&level);
        let breadth_first = solver::search(&start, |_| 0);
        let length = |moves: Option<String>| moves.map(|moves| moves.len());
        prop_assert_eq!(length(solver::shortest(&start)), length(breadth_first));
    }
}
