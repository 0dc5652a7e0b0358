//! Path finding and the bomber players.

use std::cell::RefCell;

use mlua::{Table, Value};
use typein_ai::Spot;
use typein_ai::bomber::Brain;
use typein_machine::Px;

use super::types::{NewBrain, Text};
use super::{ai_board, ai_fields, ai_grid};
use crate::saved::settled_bits;

declare! {
    /// A `grid` is a list of rows, or the word `"map"`; its cells count from 0,0. In a row that is
    /// a string, `#` is a wall. In a row that is a list, each number is the cost of stepping there,
    /// and 0 is a wall. On the map, a sprite with flag 0 is a wall. Any other cell costs 1, unless
    /// `costs` gives its character or number a cost, or `false` for a wall.
    group "AI";

    /// The cheapest way from cell `x0`, `y0` to cell `x1`, `y1`, as a list of the `{x=, y=}` cells
    /// to step into, and its cost. nil if there is none.
    #[example = "maze = {\".#.\", \".#.\", \".~.\"}\nsteps, cost = ai.path(maze, 0, 0, 2, 0, {[\"~\"] = 5})\nprint(steps[1].y .. \" \" .. cost)"]
    fn ai.path(grid: Value, x0: Px, y0: Px, x1: Px, y1: Px, costs: Option<Table>, diagonal: bool = false) -> (Value, Option<f64>) { |m, call|
        let ends = [spot(x0, y0), spot(x1, y1)];
        match ai_grid::read(m, &grid, costs.as_ref(), diagonal, &ends)?.path(ends[0], ends[1]) {
            Some(path) => (ai_grid::steps_table(call.lua(), &path.steps)?, Some(path.cost)),
            None => (Value::Nil, None),
        }
    }

    /// How far every cell is from the nearest of `goals`, a list of `{x=, y=}` cells. The cost
    /// from cell x, y is `field[y][x]`, or nil if there is no way. One field can guide any number
    /// of chasers.
    #[example = "field = ai.distances({\".#.\", \"...\"}, {{x = 0, y = 0}})\nprint(field[0][2])"]
    fn ai.distances(grid: Value, goals: Table, costs: Option<Table>, diagonal: bool = false) -> Value { |m, call|
        let goals = ai_grid::goals(call.lua(), goals)?;
        let grid = ai_grid::read(m, &grid, costs.as_ref(), diagonal, &goals)?;
        ai_grid::field_table(call.lua(), &grid, &goals)?
    }

    /// A computer player for one round of a bomber game. `level` is `"easy"`, `"classic"` or
    /// `"hard"`. `rules` may set `cell`, `speed`, `fuse`, `flame`, `melt` and `reach`.
    #[example = "brain = ai.bomber(\"hard\", 7, {fuse = 180})"]
    fn ai.bomber(level: Text<'_>, seed: f64 = 0, rules: Option<Table>) -> NewBrain { |_|
        let seed = settled_bits(seed);
        NewBrain(Some(Brain::new(level.parse()?, seed, ai_board::rules(rules.as_ref())?)?))
    }

    /// What `board.players[me]` presses in the next step: a direction or nil, and whether it lays
    /// a bomb. The board has rows of `cells` (`#` hard wall, `+` soft wall, `.` floor) and lists of
    /// `players`, `bombs`, `flames`, `melting` walls and `items`.
    #[example = "board = {cells = {\"...+.\", \".#.#.\"}, players = {\n  {x = 0, y = 0, power = 1, alive = true},\n  {x = 128, y = 0, power = 1, alive = true}}}\ndir, lay = ai.think(ai.bomber(\"classic\"), board, 1)"]
    fn ai.think(brain: &RefCell<Brain>, board: Table, me: Value) -> (Option<u8>, bool) { |_, call|
        let me = ai_fields::whole(&me, format_args!("me"))?;
        let index = usize::try_from(me.saturating_sub(1)).unwrap_or(usize::MAX);
        let buttons = brain.borrow_mut().think(&ai_board::board(call.lua(), &board)?, index)?;
        (buttons.direction.map(|direction| direction as u8), buttons.lay)
    }
}

fn spot(x: Px, y: Px) -> Spot {
    let narrow = |value: Px| value.try_into().unwrap_or(i32::MIN);
    (narrow(x), narrow(y))
}
