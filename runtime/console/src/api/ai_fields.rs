//! Reads the tables that the `ai` functions take, and names whatever field is wrong.
//! Metatables are not consulted, so no Lua runs meanwhile.

use std::fmt::Arguments;

use mlua::{Lua, Table, Value};
use typein_ai::FieldError;

use crate::api_error::ApiError;

impl From<FieldError> for ApiError {
    fn from(error: FieldError) -> Self {
        Self::Message(error.to_string())
    }
}

pub fn wrong(field: Arguments, wanted: &str, value: &Value) -> ApiError {
    let found = number(value).map_or(value.type_name().into(), |number| number.to_string());
    ApiError::Message(format!("{field} must be {wanted}, but is {found}"))
}

pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or(value.as_i64().map(|whole| whole as f64))
}

pub fn whole(value: &Value, field: Arguments) -> Result<i32, ApiError> {
    let exact = number(value).filter(|&number| f64::from(number as i32) == number);
    exact
        .map(|number| number as i32)
        .ok_or_else(|| wrong(field, "a whole number", value))
}

/// Reads each entry of a list with `read`, which is also given the entry's name.
pub fn list<T>(
    value: &Value,
    field: Arguments,
    most: usize,
    mut read: impl FnMut(Value, Arguments) -> Result<T, ApiError>,
) -> Result<Vec<T>, ApiError> {
    let table = value
        .as_table()
        .ok_or_else(|| wrong(field, "a list", value))?;
    let length = table.raw_len();
    if length > most {
        return Err(format!("{field} has {length} entries, but the most is {most}").into());
    }
    (1..=length)
        .map(|n| read(table.raw_get(n)?, format_args!("{field}[{n}]")))
        .collect()
}

/// Reads a list of tables that each have the whole numbers named in `keys`.
pub fn records<T, const N: usize>(
    lua: &Lua,
    value: &Value,
    field: Arguments,
    most: usize,
    keys: [&str; N],
    mut make: impl FnMut([i32; N], &Table, Arguments) -> Result<T, ApiError>,
) -> Result<Vec<T>, ApiError> {
    // Made once for the list: looking up a Rust string costs several times as much.
    let mut strings = Vec::new();
    list(value, field, most, |entry, field| {
        let table = entry
            .as_table()
            .ok_or_else(|| wrong(field, "a table", &entry))?;
        for key in &keys[strings.len()..] {
            strings.push(lua.create_string(key)?);
        }
        let mut numbers = [0; N];
        for ((number, key), string) in numbers.iter_mut().zip(keys).zip(&strings) {
            *number = whole(&table.raw_get(string)?, format_args!("{field}.{key}"))?;
        }
        make(numbers, table, field)
    })
}
