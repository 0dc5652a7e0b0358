//! The one way in which a caller can be wrong: a bad value in a named field.

use std::fmt;
use std::ops::RangeInclusive;

/// A malformed grid, board or set of rules. Fields are named as a cart writes
/// them, with lists counted from 1: `board.bombs[2].fuse`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field} {problem}")]
pub struct FieldError {
    pub field: String,
    pub problem: String,
}

impl FieldError {
    pub fn new(field: impl fmt::Display, problem: impl Into<String>) -> Self {
        Self {
            field: field.to_string(),
            problem: problem.into(),
        }
    }
}

pub(crate) fn in_range(
    field: fmt::Arguments,
    value: i32,
    range: RangeInclusive<i32>,
) -> Result<(), FieldError> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    let problem = format!("must be from {least} to {most}, not {value}");
    Err(FieldError::new(field, problem))
}
