//! Holds the `ai` crate to the real bomber cart: its forecast of flames, its
//! referee, and the strength of its players. Also runs the path finding example.

use std::collections::BTreeMap;
use std::fmt::Write;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use typein_ai::bomber::{
    Board, Bomb, Buttons, Cell, Direction, Fading, Forecast, Player, Referee, Rules, Terrain,
};

use crate::support::{bundled, play, project};

/// Small, so that rays, bombs and players meet often.
const WIDTH: i32 = 9;
const HEIGHT: i32 = 7;
const PLAYERS: usize = 3;

/// Steps the cart's rules with the buttons in `SCRIPT`, and logs the board as `describe` does.
const DRIVER: &str = r#"
local function listed(list, fields)
  local latest, cells = {}, {}
  for _, thing in list do
    local cell = `{thing.x},{thing.y}`
    if not latest[cell] or thing.left > latest[cell].left then latest[cell] = thing end
  end
  for cell, thing in latest do
    for _, field in fields do cell ..= `:{thing[field]}` end
    add(cells, cell)
  end
  table.sort(cells)
  return table.concat(cells, " ")
end

function _init()
  new_round(#START.players)
  for i, player in START.players do
    for field, value in player do board.players[i][field] = value end
  end
  for _, list in {"cells", "bombs", "flames", "melting", "items"} do board[list] = START[list] end
  for _, turn in SCRIPT do
    for _ = 1, turn.steps do
      local players = {}
      for i, p in board.players do p.dir, p.lay = turn[i].dir, turn[i].lay end
      step_round()
      for _, p in board.players do add(players, `{p.x},{p.y}:{p.power}:{p.alive}`) end
      log(table.concat(board.cells, " "), table.concat(players, " "), listed(board.bombs, {"power", "fuse"}),
        listed(board.melting, {"left"}), listed(board.items, {}), listed(board.flames, {"left"}))
    end
  end
  quit()
end
"#;

/// Everyone's buttons, and for how many steps they are held.
type Turn = (Vec<Buttons>, usize);

fn listed(entries: impl Iterator<Item = String>) -> String {
    let mut entries: Vec<String> = entries.collect();
    entries.sort();
    entries.join(" ")
}

/// Each cell once, with the longest of its times.
fn fading(list: &[Fading]) -> String {
    let mut sorted = list.to_vec();
    sorted.sort();
    let longest: BTreeMap<Cell, i32> = sorted.iter().map(|one| (one.cell, one.left)).collect();
    listed(
        longest
            .iter()
            .map(|(cell, left)| format!("{cell:?}:{left}")),
    )
}

fn describe(board: &Board) -> String {
    let players = board
        .players
        .iter()
        .map(|p| format!("{},{}:{}:{}", p.at.x, p.at.y, p.power, p.alive));
    [
        board.terrain.to_string().trim().replace('\n', " "),
        players.collect::<Vec<_>>().join(" "),
        listed(
            board
                .bombs
                .iter()
                .map(|b| format!("{:?}:{}:{}", b.cell, b.power, b.fuse)),
        ),
        fading(&board.melting),
        listed(board.items.iter().map(|item| format!("{item:?}"))),
        fading(&board.flames),
    ]
    .join("\t")
}

fn lua_list<T>(entries: impl IntoIterator<Item = T>, entry: impl Fn(T) -> String) -> String {
    format!(
        "{{{}}}",
        entries
            .into_iter()
            .map(entry)
            .collect::<Vec<_>>()
            .join(", ")
    )
}

fn lua_board(board: &Board) -> String {
    let thing =
        |cell: Cell, rest: String| format!("{{x = {}, y = {}, {rest}}}", cell.x(), cell.y());
    let fading = |one: &Fading| thing(one.cell, format!("left = {}", one.left));
    format!(
        "{{cells = {}, players = {}, bombs = {}, flames = {}, melting = {}, items = {}}}",
        lua_list(board.terrain.to_string().lines(), |row| format!("{row:?}")),
        lua_list(&board.players, |p| format!(
            "{{x = {}, y = {}, power = {}}}",
            p.at.x, p.at.y, p.power
        )),
        lua_list(&board.bombs, |b| thing(
            b.cell,
            format!("power = {}, fuse = {}", b.power, b.fuse)
        )),
        lua_list(&board.flames, fading),
        lua_list(&board.melting, fading),
        lua_list(&board.items, |&item| thing(item, String::new())),
    )
}

/// The cart's board after each step.
fn in_the_cart(board: &Board, script: &[Turn], item_percent: u32) -> Vec<String> {
    let script = lua_list(script, |(buttons, steps)| {
        let mut turn = format!("{{steps = {steps}");
        for held in buttons {
            let dir = held
                .direction
                .map_or("nil".into(), |way| (way as u8).to_string());
            write!(turn, ", {{dir = {dir}, lay = {}}}", held.lay).unwrap();
        }
        turn + "}"
    });
    let (cart, start) = (bundled("bomber"), lua_board(board));
    let source = format!(
        "{cart}\nITEM_CHANCE, START, SCRIPT = {item_percent} / 100, {start}, {script}\n{DRIVER}"
    );
    play(&source, "", 1)
        .unwrap()
        .log
        .lines()
        .map(String::from)
        .collect()
}

/// Crowded boards, with and without pillars. Fuses come in few lengths, so that many coincide.
fn boards(longest_fuse: i32) -> impl Strategy<Value = Board> {
    let fuse = prop_oneof![1..4, 29..34, 1..=longest_fuse];
    let cell = (0..16, 1..6, fuse, 1..=30);
    let cells = vec(cell, (WIDTH * HEIGHT) as usize);
    (cells, any::<bool>(), 1..8).prop_map(|(cells, pillars, bombs_in_16)| {
        let starts = [(1, 1), (3, 3), (5, 1)].map(|(x, y)| Cell::new(x, y).unwrap());
        let player = |cell| Player {
            at: Rules::default().position(cell),
            power: 2,
            alive: true,
        };
        let (mut bombs, mut flames, mut melting, mut items) = (vec![], vec![], vec![], vec![]);
        let mut signs = Vec::new();
        for (index, (roll, power, fuse, left)) in (0..).zip(cells) {
            let (x, y) = (index % WIDTH, index / WIDTH);
            let cell = Cell::new(x, y).unwrap();
            let hard =
                x % (WIDTH - 1) == 0 || y % (HEIGHT - 1) == 0 || pillars && x % 2 + y % 2 == 0;
            let plain = hard || starts.contains(&cell);
            match roll {
                _ if plain => {}
                0 => melting.push(Fading { cell, left }),
                3 => items.push(cell),
                4 if left < 8 => flames.push(Fading { cell, left }),
                _ if roll >= 16 - bombs_in_16 => bombs.push(Bomb { cell, power, fuse }),
                _ => {}
            }
            signs.push(if hard {
                b'#'
            } else if !plain && roll < 3 {
                b'+'
            } else {
                b'.'
            });
        }
        let terrain =
            Terrain::from_rows(&signs.chunks(WIDTH as usize).collect::<Vec<_>>()).unwrap();
        Board {
            terrain,
            players: starts.map(player).into(),
            bombs,
            flames,
            melting,
            items,
        }
    })
}

fn scripts() -> impl Strategy<Value = Vec<Turn>> {
    let held = (0..5usize, prop::bool::weighted(0.1));
    let held = held.prop_map(|(way, lay)| Buttons {
        direction: Direction::ALL.get(way).copied(),
        lay,
    });
    vec((vec(held, PLAYERS), 1..20usize), 40)
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_forecast_is_what_the_cart_does(mut board in boards(300)) {
        let rules = Rules::default();
        board.check(&rules).unwrap();
        let forecast = Forecast::new(&board, &rules);
        let idle = (vec![Buttons::default(); PLAYERS], (rules.fuse + rules.flame + 1) as usize);
        for (step, line) in (1..).zip(in_the_cart(&board, &[idle], 0)) {
            let burning = forecast.burns().iter().filter(|burn| (burn.first..=burn.last).contains(&(step + 1)));
            board.flames = burning.map(|burn| Fading { cell: burn.cell, left: burn.last - step }).collect();
            prop_assert_eq!(line.rsplit('\t').next().unwrap(), fading(&board.flames), "after step {}", step);
        }
    }

    #[test]
    fn the_referee_agrees_with_the_cart_step_for_step(
        mut board in boards(300),
        script in scripts(),
        item_percent in prop::sample::select(&[0, 100][..]),
        calm in any::<bool>(),
    ) {
        if calm {
            // Long fuses let the players live to slide, jostle and pick things up.
            board.flames.clear();
            board.bombs.truncate(2);
            board.bombs.iter_mut().for_each(|bomb| bomb.fuse = 300);
        }
        let mut lines = in_the_cart(&board, &script, item_percent).into_iter();
        let mut referee = Referee::new(board, Rules::default(), 0).unwrap().with_item_percent(item_percent);
        for buttons in script.iter().flat_map(|(buttons, steps)| vec![buttons; *steps]) {
            referee.step(buttons);
            prop_assert_eq!(lines.next(), Some(describe(referee.board())), "after step {}", referee.steps());
        }
    }
}

/// Plays a round in the cart, undrawn. A human who touches nothing stands still.
fn result(p1: &str, p2: &str, seed: u32) -> String {
    let cart = bundled("bomber");
    let source = format!("srand({seed}) args.p1, args.p2 = {p1:?}, {p2:?} {cart}\n_draw = nil");
    play(&source, "", 11_000).unwrap().log
}

#[test]
fn hard_beats_classic_in_the_cart_from_either_seat() {
    let wins = (0..2).flat_map(|seed| {
        [
            result("hard", "classic", seed).starts_with("result p1 "),
            result("classic", "hard", seed).starts_with("result p2 "),
        ]
    });
    assert!(wins.filter(|&won| won).count() >= 3);
}

#[test]
fn a_seed_fixes_the_round() {
    let first = result("hard", "human", 7);
    assert!(first.starts_with("result p1 "), "{first}");
    assert_eq!(result("hard", "human", 7), first);
}

#[test]
fn the_slimes_of_the_example_catch_a_hero_who_stands_still() {
    let source = std::fs::read_to_string(project("docs/examples/chase.cart")).unwrap();
    assert_eq!(play(&source, "", 540).unwrap().log, "caught\n");
}
