//! A cart's grids and its map as the `ai` crate takes them, and the answers as Lua tables.

use std::collections::BTreeMap;
use std::fmt::Arguments;

use mlua::{Lua, Table, Value};
use typein_ai::{Cost, Grid, Moves, Spot};
use typein_machine::{HEIGHT, Map, Px, Sheet, WIDTH};

use super::ai_fields::{list, number, records, whole, wrong};
use crate::api_error::ApiError;
use crate::state::State;

const MAX_SIDE: usize = Grid::MAX_SIDE as usize;
const MOST_COSTS: usize = 1024;
const A_COST: &str = "a cost from 0.001 to 1000000, or 0 or false for a wall";

/// What a cart has written in a cell.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Sign(char),
    Number(i32),
}

type Costs = BTreeMap<Kind, Cost>;

/// `ends` are the cells that the search starts or stops at.
pub fn read(
    state: &State,
    grid: &Value,
    costs: Option<&Table>,
    diagonal: bool,
    ends: &[Spot],
) -> Result<Grid, ApiError> {
    let costs = costs.map_or(Ok(Costs::new()), read_costs)?;
    let moves = if diagonal {
        Moves::Diagonal
    } else {
        Moves::Straight
    };
    match grid {
        Value::String(word) if word == "map" => from_map(state, &costs, moves, ends),
        Value::Table(_) => from_rows(grid, &costs, moves),
        _ => Err(wrong(
            format_args!("grid"),
            "a list of rows or \"map\"",
            grid,
        )),
    }
}

pub fn goals(lua: &Lua, goals: Table) -> Result<Vec<Spot>, ApiError> {
    if !goals.raw_get::<Value>("x")?.is_nil() {
        return Err("goals must be a list of cells, even of one: {{x = 1, y = 2}}".into());
    }
    let (goals, most) = (Value::Table(goals), MAX_SIDE * MAX_SIDE);
    records(
        lua,
        &goals,
        format_args!("goals"),
        most,
        ["x", "y"],
        |[x, y], _, _| Ok((x, y)),
    )
}

fn read_costs(table: &Table) -> Result<Costs, ApiError> {
    let mut costs = Costs::new();
    for pair in table.pairs::<Value, Value>() {
        let (key, value) = pair?;
        let field = format_args!("each key of costs");
        let (kind, name) = match &key {
            Value::String(text) => match text.to_str().ok().and_then(|text| text.parse().ok()) {
                Some(sign) => (Kind::Sign(sign), format!("\"{}\"", sign.escape_debug())),
                None => return Err(format!("{field} must be one character or a number").into()),
            },
            _ => whole(&key, field).map(|number| (Kind::Number(number), number.to_string()))?,
        };
        costs.insert(kind, cost(&value, format_args!("costs[{name}]"))?);
        if costs.len() > MOST_COSTS {
            return Err(format!("costs has more than {MOST_COSTS} entries").into());
        }
    }
    Ok(costs)
}

fn cost(value: &Value, field: Arguments) -> Result<Cost, ApiError> {
    match value {
        Value::Boolean(false) => Ok(Cost::WALL),
        _ => number(value)
            .and_then(Cost::new)
            .ok_or_else(|| wrong(field, A_COST, value)),
    }
}

fn from_rows(grid: &Value, costs: &Costs, moves: Moves) -> Result<Grid, ApiError> {
    let rows = list(grid, format_args!("grid"), MAX_SIDE, |row, field| {
        read_row(&row, field, costs)
    })?;
    let width = rows.first().map_or(0, Vec::len);
    if let Some((n, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != width) {
        return Err(format!(
            "grid[{n}] has {} cells, but the first row has {width}",
            row.len()
        )
        .into());
    }
    let size = (width as i32, rows.len() as i32);
    Ok(Grid::new(size, moves, |(x, y)| {
        rows[y as usize][x as usize]
    })?)
}

fn read_row(row: &Value, field: Arguments, costs: &Costs) -> Result<Vec<Cost>, ApiError> {
    match row {
        Value::String(text) => {
            let bytes = text.as_bytes();
            // Enough for one cell too many, at four bytes each.
            let text = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * (MAX_SIDE + 1))]);
            if text.chars().count() > MAX_SIDE {
                return Err(format!("{field} has more than {MAX_SIDE} cells").into());
            }
            let usual = |sign| if sign == '#' { Cost::WALL } else { Cost::ONE };
            let cost = |sign| costs.get(&Kind::Sign(sign)).copied().unwrap_or(usual(sign));
            Ok(text.chars().map(cost).collect())
        }
        Value::Table(_) => list(row, field, MAX_SIDE, |cell, field| {
            let tile = number(&cell).filter(|number| number.fract() == 0.0);
            let given = tile.and_then(|tile| costs.get(&Kind::Number(tile as i32)));
            given.map_or_else(|| cost(&cell, field), |&given| Ok(given))
        }),
        _ => Err(wrong(field, "a string or a list of numbers", row)),
    }
}

/// Most of the map is usually empty, so only the part in use is searched: from its
/// corner to the furthest of the first screen, the last sprite and `ends`.
fn from_map(state: &State, costs: &Costs, moves: Moves, ends: &[Spot]) -> Result<Grid, ApiError> {
    let rows = (0..).zip(state.map.cells().chunks(Map::SIZE as usize));
    let last_sprites = rows
        .filter(|(_, row)| *row != [0; Map::SIZE as usize])
        .filter_map(|(y, row)| Some((row.iter().rposition(|&sprite| sprite != 0)? as i32, y)));
    let side = 0..Map::SIZE as i32;
    let on_map = ends
        .iter()
        .copied()
        .filter(|(x, y)| side.contains(x) && side.contains(y));
    let screen = (
        (WIDTH as Px / Sheet::SPRITE) as i32,
        (HEIGHT as Px / Sheet::SPRITE) as i32,
    );
    let size = last_sprites
        .chain(on_map)
        .fold(screen, |(w, h), (x, y)| (w.max(x + 1), h.max(y + 1)));
    let of_sprite: [Cost; 256] = std::array::from_fn(|sprite| {
        let solid = state.screen.sheet().flags(sprite as u8) & 1 != 0;
        let usual = if solid { Cost::WALL } else { Cost::ONE };
        costs
            .get(&Kind::Number(sprite as i32))
            .copied()
            .unwrap_or(usual)
    });
    Ok(Grid::new(size, moves, |(x, y)| {
        of_sprite[usize::from(state.map.get(x.into(), y.into()))]
    })?)
}

pub fn steps_table(lua: &Lua, steps: &[Spot]) -> mlua::Result<Value> {
    let table = lua.create_table_with_capacity(steps.len(), 0)?;
    for &(x, y) in steps {
        table.raw_push(lua.create_table_from([("x", x), ("y", y)])?)?;
    }
    Ok(Value::Table(table))
}

/// There is an empty row above and below, so that a cart can look at any cell's neighbours.
pub fn field_table(lua: &Lua, grid: &Grid, goals: &[Spot]) -> mlua::Result<Value> {
    let rows = (-1..=grid.height()).map(|_| lua.create_table());
    let rows = rows.collect::<mlua::Result<Vec<Table>>>()?;
    for ((x, y), distance) in grid.distances(goals) {
        rows[y as usize + 1].raw_set(x, distance)?;
    }
    lua.create_table_from((-1..).zip(rows)).map(Value::Table)
}
