//! A cart's bomber board and rules, as the `ai` crate takes them.

use std::fmt::Arguments;

use mlua::{Lua, Table, Value};
use typein_ai::bomber::{
    Board, Bomb, Cell, Fading, MAX_PLAYERS, MAX_SIDE, Player, Position, Rules, Terrain,
};
use typein_cart::near_name;

use super::ai_fields::{list, records, whole, wrong};
use crate::api_error::ApiError;

/// Room for every cell several times over, since flames may overlap.
const MOST_THINGS: usize = 8192;
/// How many fields of the rules are looked at for a misspelt name.
const MOST_FIELDS: usize = 256;

pub fn rules(table: Option<&Table>) -> Result<Rules, ApiError> {
    let mut rules = Rules::default();
    let Some(table) = table else { return Ok(rules) };
    let Rules {
        cell,
        speed,
        fuse,
        flame,
        melt,
        reach,
    } = &mut rules;
    let mut unset = Vec::new();
    for (key, number) in [
        ("cell", cell),
        ("speed", speed),
        ("fuse", fuse),
        ("flame", flame),
        ("melt", melt),
        ("reach", reach),
    ] {
        match table.raw_get::<Option<Value>>(key)? {
            Some(value) => *number = whole(&value, format_args!("rules.{key}"))?,
            None => unset.push(key),
        }
    }
    refuse_slips(table, &unset)?;
    Ok(rules)
}

/// A cart may keep numbers of its own among the rules, so a field is a mistake only if it is named
/// nearly as a rule that the table leaves `unset`.
fn refuse_slips(table: &Table, unset: &[&str]) -> Result<(), ApiError> {
    for pair in table.pairs::<Value, Value>().take(MOST_FIELDS) {
        if let (Value::String(key), _) = pair?
            && let Ok(key) = key.to_str()
            && let Some(near) = near_name(&key, unset.iter().copied())
        {
            let key = key.escape_debug();
            return Err(format!("rules.{key} is not a rule: did you mean `{near}`?").into());
        }
    }
    Ok(())
}

pub fn board(lua: &Lua, board: &Table) -> Result<Board, ApiError> {
    let rows = list(
        &board.raw_get("cells")?,
        format_args!("board.cells"),
        MAX_SIDE,
        |row, field| {
            Ok(row
                .as_string()
                .ok_or_else(|| wrong(field, "a string", &row))?
                .as_bytes())
        },
    )?;
    let fading = |cell, [_, _, left]: [i32; 3]| Fading { cell, left };
    let bomb = |cell, [_, _, power, fuse]: [i32; 4]| Bomb { cell, power, fuse };
    let players = board.raw_get("players")?;
    Ok(Board {
        terrain: Terrain::from_rows(&rows)?,
        players: records(
            lua,
            &players,
            format_args!("board.players"),
            MAX_PLAYERS,
            ["x", "y", "power"],
            player,
        )?,
        bombs: things(lua, board, "bombs", ["x", "y", "power", "fuse"], bomb)?,
        flames: things(lua, board, "flames", ["x", "y", "left"], fading)?,
        melting: things(lua, board, "melting", ["x", "y", "left"], fading)?,
        items: things(lua, board, "items", ["x", "y"], |cell, _| cell)?,
    })
}

fn player([x, y, power]: [i32; 3], table: &Table, field: Arguments) -> Result<Player, ApiError> {
    match table.raw_get("alive")? {
        Value::Boolean(alive) => Ok(Player {
            at: Position { x, y },
            power,
            alive,
        }),
        other => Err(wrong(
            format_args!("{field}.alive"),
            "true or false",
            &other,
        )),
    }
}

/// A list of things that each lie in the cell given by the first two `keys`. It may be left out.
fn things<T, const N: usize>(
    lua: &Lua,
    board: &Table,
    name: &str,
    keys: [&str; N],
    make: impl Fn(Cell, [i32; N]) -> T,
) -> Result<Vec<T>, ApiError> {
    let Some(value) = board.raw_get::<Option<Value>>(name)? else {
        return Ok(Vec::new());
    };
    records(
        lua,
        &value,
        format_args!("board.{name}"),
        MOST_THINGS,
        keys,
        |numbers, _, field| {
            let (x, y) = (numbers[0], numbers[1]);
            let off =
                || format!("{field} is at {x},{y}, off the board (x and y are cells, not units)");
            Ok(make(Cell::new(x, y).ok_or_else(off)?, numbers))
        },
    )
}
