//! Saved data as a running cart reads and writes it, while other windows may be writing it too.

use std::collections::{BTreeMap, BTreeSet};

use mlua::{Lua, Value};

use crate::api_error::ApiError;
use crate::output::Output;
use crate::saved::{Changes, Datum, MOST_BYTES, SavedData, TOO_MUCH, settled_bits};

const DEEPEST: usize = 16;

#[derive(Clone)]
pub struct SavedAccess {
    pub data: SavedData,
    /// Keys that were changed from outside, and that the cart has not read since.
    unread: BTreeSet<Datum>,
}

impl SavedAccess {
    pub fn new(data: SavedData) -> Self {
        Self {
            data,
            unread: BTreeSet::new(),
        }
    }

    pub fn receive(&mut self, changes: &Changes) {
        for (key, value) in changes {
            self.data.put(key, value.as_ref());
            self.unread.insert(key.clone());
        }
    }

    /// After an error, nothing has changed.
    pub fn set(&mut self, key: &Value, value: &Value, output: &mut Output) -> Result<(), ApiError> {
        let key = Datum::key(key)?;
        let datum = if value.is_nil() {
            None
        } else {
            let taken = self.data.size_without(&key) + key.size();
            let mut room = MOST_BYTES.checked_sub(taken).ok_or(TOO_MUCH)?;
            Some(Datum::from_lua(value, &mut room, 0)?)
        };
        let was_unread = self.unread.remove(&key);
        if self.data.get(&key) != datum.as_ref() {
            self.data.put(&key, datum.as_ref());
            output.saved_changed = true;
            output.overwritten.extend(was_unread.then_some(key));
        }
        Ok(())
    }

    pub fn get(&mut self, lua: &Lua, key: &Value) -> Result<Option<Value>, ApiError> {
        let key = Datum::key(key)?;
        self.unread.remove(&key);
        let value = self.data.get(&key).map(|datum| datum.to_lua(lua));
        Ok(value.transpose()?)
    }
}

impl Datum {
    fn key(value: &Value) -> Result<Self, ApiError> {
        match value {
            Value::Number(number) if number.is_nan() => Err("NaN cannot be a key".into()),
            // Adding zero makes one key of 0 and -0, as Lua does.
            Value::Number(number) => Ok(Self::Number((number + 0.0).to_bits())),
            Value::Integer(_) | Value::String(_) | Value::Boolean(_) => {
                Self::from_lua(value, &mut { MOST_BYTES }, 0)
            }
            _ => Err(format!(
                "a key must be a string or a number, but is {}",
                value.type_name()
            )
            .into()),
        }
    }

    /// Takes its size out of `room` as it goes, so a huge value is refused early.
    fn from_lua(value: &Value, room: &mut usize, depth: usize) -> Result<Self, ApiError> {
        let mut datum = match value {
            Value::Boolean(value) => Self::Boolean(*value),
            Value::Integer(number) => Self::Number((*number as f64).to_bits()),
            Value::Number(number) => Self::Number(settled_bits(*number)),
            Value::String(text) if text.as_bytes().len() >= *room => return Err(TOO_MUCH.into()),
            Value::String(text) => Self::String(text.as_bytes().to_vec()),
            Value::Table(_) if depth < DEEPEST => Self::Table(BTreeMap::new()),
            Value::Table(_) => {
                return Err(
                    "cannot save a table that holds itself, or is over 16 tables deep".into(),
                );
            }
            other => return Err(format!("cannot save a {}", other.type_name()).into()),
        };
        *room = room.checked_sub(datum.size()).ok_or(TOO_MUCH)?;
        if let (Value::Table(table), Self::Table(entries)) = (value, &mut datum) {
            for pair in table.pairs::<Value, Value>() {
                let (key, value) = pair?;
                let key = Self::key(&key)?;
                *room = room.checked_sub(key.size()).ok_or(TOO_MUCH)?;
                entries.insert(key, Self::from_lua(&value, room, depth + 1)?);
            }
        }
        Ok(datum)
    }

    fn to_lua(&self, lua: &Lua) -> mlua::Result<Value> {
        Ok(match self {
            Self::Boolean(value) => Value::Boolean(*value),
            Self::Number(bits) => Value::Number(f64::from_bits(*bits)),
            Self::String(bytes) => Value::String(lua.create_string(bytes)?),
            Self::Table(entries) => {
                let table = lua.create_table()?;
                for (key, value) in entries {
                    table.raw_set(key.to_lua(lua)?, value.to_lua(lua)?)?;
                }
                Value::Table(table)
            }
        })
    }
}
