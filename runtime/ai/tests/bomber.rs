//! The referee's rules, and how each level plays.
#![allow(clippy::unwrap_used)]

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use typein_ai::bomber::{
    Board, Bomb, Brain, Buttons, Cell, Direction, Level, MAX_SIDE, Outcome, Player, Position,
    Referee, Rules, Terrain,
};

const LEVELS: [Level; 3] = [Level::Easy, Level::Classic, Level::Hard];
const LAY: Buttons = Buttons {
    direction: None,
    lay: true,
};

fn walk(direction: Direction) -> Buttons {
    Buttons {
        direction: Some(direction),
        lay: false,
    }
}

/// Besides the terrain's signs: `A` to `D` for players, `$` for an item, and a digit
/// for a bomb of power 3 with that many ninths of its fuse left.
fn board(rows: &[impl AsRef<str>], rules: &Rules) -> Board {
    let (mut players, mut bombs, mut items) = (Vec::new(), Vec::new(), Vec::new());
    let mut ground = Vec::new();
    for (y, row) in (0..).zip(rows) {
        for (x, sign) in (0..).zip(row.as_ref().chars()) {
            let cell = Cell::new(x, y).unwrap();
            match sign {
                'A'..='D' => players.push((
                    sign,
                    Player {
                        at: rules.position(cell),
                        power: 3,
                        alive: true,
                    },
                )),
                '1'..='9' => {
                    let fuse = (rules.fuse * (sign as i32 - '0' as i32) / 9).max(1);
                    bombs.push(Bomb {
                        cell,
                        power: 3,
                        fuse,
                    });
                }
                '$' => items.push(cell),
                _ => {}
            }
        }
        ground.push(row.as_ref().replace(|sign| sign != '#' && sign != '+', "."));
    }
    players.sort_by_key(|&(sign, _)| sign);
    let players = players.into_iter().map(|(_, player)| player).collect();
    let terrain = Terrain::from_rows(&ground).unwrap();
    Board {
        terrain,
        players,
        bombs,
        flames: vec![],
        melting: vec![],
        items,
    }
}

fn referee(rows: &[&str]) -> Referee {
    Referee::new(board(rows, &Rules::default()), Rules::default(), 0).unwrap()
}

fn hold(referee: &mut Referee, buttons: &[Buttons], steps: usize) -> Option<Outcome> {
    (0..steps).find_map(|_| referee.step(buttons))
}

/// Players beyond the end of `levels` stand still.
fn play(referee: &mut Referee, levels: &[Level], rules: Rules, steps: usize) -> Option<Outcome> {
    let brain = |(seed, &level)| Brain::new(level, seed, rules).unwrap();
    let mut brains: Vec<Brain> = (0..).zip(levels).map(brain).collect();
    (0..steps).find_map(|_| {
        let think = |(me, brain): (usize, &mut Brain)| brain.think(referee.board(), me).unwrap();
        let buttons: Vec<Buttons> = brains.iter_mut().enumerate().map(think).collect();
        referee.step(&buttons)
    })
}

fn in_the_arena(
    levels: &[Level],
    players: usize,
    rules: Rules,
    seed: u64,
) -> (Option<Outcome>, u32) {
    let mut referee = Referee::arena(players, rules, seed).unwrap();
    (
        play(&mut referee, levels, rules, usize::MAX),
        referee.steps(),
    )
}

#[test]
fn a_bomb_kills_300_steps_after_it_is_laid() {
    let mut referee = referee(&["A....B"]);
    assert_eq!(hold(&mut referee, &[LAY], 1000), Some(Outcome::Winner(1)));
    assert_eq!(referee.steps(), 301);
}

#[test]
fn a_player_slides_round_one_corner() {
    let mut referee = referee(&["A..B", ".#.#", "...."]);
    hold(&mut referee, &[walk(Direction::Right)], 12);
    hold(&mut referee, &[walk(Direction::Down)], 13);
    assert_eq!(referee.board().players[0].at, Position { x: 0, y: 2 });
}

#[test]
fn bombs_and_players_block() {
    let mut referee = referee(&["9.A..B"]);
    hold(&mut referee, &[walk(Direction::Left); 2], 100);
    let places: Vec<i32> = referee
        .board()
        .players
        .iter()
        .map(|player| player.at.x)
        .collect();
    assert_eq!(places, [32, 64]);
}

#[test]
fn classic_bombs_where_it_dooms_most_walls_but_only_with_a_way_out() {
    let first_bomb = |rows: &[&str]| {
        let mut referee = referee(rows);
        play(&mut referee, &[Level::Classic], Rules::default(), 60);
        referee.board().bombs.first().map(|bomb| bomb.cell)
    };
    assert_eq!(
        first_bomb(&["#+#+###", ".A...#B", ".##+###"]),
        Cell::new(3, 1)
    );
    assert_eq!(first_bomb(&["A..+#B"]), None);
}

#[test]
fn hard_sees_a_chain_that_classic_walks_into() {
    // The bomb beside the only way out looks fresh, but its neighbour sets it off.
    let rows = ["A..+#B", "##.###", "##.###", "19...."];
    let mut board = board(&rows, &Rules::default());
    board.bombs[0].fuse = 80;
    board.items.push(Cell::new(5, 3).unwrap());
    let outcome = |level| {
        let mut referee = Referee::new(board.clone(), Rules::default(), 0).unwrap();
        play(&mut referee, &[level], Rules::default(), 250)
    };
    assert_eq!(outcome(Level::Classic), Some(Outcome::Winner(1)));
    assert_eq!(outcome(Level::Hard), None);
}

#[test]
fn hard_knows_that_taking_an_item_opens_a_line() {
    let mut referee = referee(&["A#####B", ".######", "$2#####", "#######"]);
    assert_eq!(
        play(&mut referee, &[Level::Hard], Rules::default(), 150),
        None
    );
}

#[test]
fn hard_walls_in_a_rival_who_would_run() {
    let mut referee = referee(&["#####.#", "B.....A", "#####.#"]);
    let outcome = play(
        &mut referee,
        &[Level::Hard, Level::Easy],
        Rules::default(),
        700,
    );
    assert_eq!(outcome, Some(Outcome::Winner(0)));
}

#[test]
fn hard_digs_straight_to_a_player_who_stands_still() {
    let rounds = (0..5).map(|seed| in_the_arena(&[Level::Hard], 2, Rules::default(), seed));
    let (outcomes, mut steps): (Vec<_>, Vec<_>) = rounds.unzip();
    assert_eq!(outcomes, [Some(Outcome::Winner(0)); 5]);
    steps.sort();
    assert!(steps[2] <= 70 * 60, "{steps:?}");
}

#[test]
fn hard_plays_by_other_rules() {
    let quick = Rules {
        cell: 8,
        speed: 1,
        fuse: 90,
        flame: 10,
        melt: 25,
        reach: 5,
    };
    let slow_fuse = Rules {
        speed: 4,
        fuse: 420,
        ..Rules::default()
    };
    for rules in [quick, slow_fuse] {
        assert_eq!(
            in_the_arena(&[Level::Hard], 2, rules, 1).0,
            Some(Outcome::Winner(0)),
            "{rules:?}"
        );
    }
}

#[test]
fn easy_comes_looking_but_loses_to_hard() {
    assert_eq!(
        in_the_arena(&[Level::Easy], 2, Rules::default(), 0).0,
        Some(Outcome::Winner(0))
    );
    assert_eq!(
        in_the_arena(&[Level::Easy, Level::Hard], 2, Rules::default(), 0).0,
        Some(Outcome::Winner(1))
    );
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let steps = |most: i32| prop_oneof![1..4, 1..=most, Just(most)];
    (1..5, 4..=64, steps(3600), steps(600), steps(600), 0..100).prop_map(
        |(speed, pace, fuse, flame, melt, reach)| {
            let cell = speed * pace;
            Rules {
                cell,
                speed,
                fuse,
                flame,
                melt,
                reach: cell * reach / 100,
            }
        },
    )
}

/// Any size, with no border, and with two to four players anywhere.
fn any_rows() -> impl Strategy<Value = Vec<String>> {
    let side = || prop_oneof![2..=MAX_SIDE, Just(MAX_SIDE)];
    (side(), side(), 2..=4usize, 0..3usize).prop_flat_map(|(width, height, players, mix)| {
        let signs: Vec<char> = ["....#+", "......#+$159", ".9"][mix].chars().collect();
        let cells = prop::collection::vec(prop::sample::select(signs), width * height - players);
        let cells =
            cells.prop_map(move |cells| ('A'..).take(players).chain(cells).collect::<Vec<_>>());
        cells
            .prop_shuffle()
            .prop_map(move |cells| cells.chunks(width).map(String::from_iter).collect())
    })
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    /// Each step also checks the board, so the referee is held to making legal ones.
    #[test]
    fn every_level_copes_with_any_board_and_rules(rules in any_rules(), rows in any_rows(), first in 0..3usize) {
        let board = board(&rows, &rules);
        let levels: Vec<Level> = LEVELS.into_iter().cycle().skip(first).take(board.players.len()).collect();
        let replay = || {
            let mut referee = Referee::new(board.clone(), rules, 5).unwrap();
            play(&mut referee, &levels, rules, 50);
            referee.board().clone()
        };
        prop_assert_eq!(replay(), replay());
    }
}
