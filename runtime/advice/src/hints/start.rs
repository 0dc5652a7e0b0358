//! Starting a cart, with a hint if it cannot start.

use typein_cart::Cart;
use typein_console::{Alarm, Fault, Replay, Run};

use super::syntax::check_syntax;
use crate::callbacks::{Strictness, misspelt_callback};

/// As [`Run::new`], but a mistake in the syntax comes with its hint, and a cart with a callback
/// that is surely misspelt is refused.
pub fn start(source: &str, script: Replay, alarm: &Alarm) -> Result<Run, Fault> {
    let run = Run::new(source, script, alarm).map_err(|fault| {
        // The console reads a cart's data before its code, so a mistake in the data comes first.
        let syntax = Cart::parse(source).and_then(|_| check_syntax(source));
        syntax.err().map_or(fault, Fault::from)
    })?;
    match misspelt_callback(source, Strictness::Sure) {
        Some(problem) => Err(problem.into()),
        None => Ok(run),
    }
}
