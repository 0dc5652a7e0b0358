//! Advice for the author of a cart: hints for its errors, `check`, and repairs for typed lines.
//!
//! It imports `typein-cart` and `typein-console`, and the console knows nothing of it. It runs
//! none of a cart's code, and changes nothing in a run.

mod callbacks;
pub mod check;
mod hints;
mod listing;
mod names;
mod operators;
mod proof;
mod scopes;

pub use hints::{character_name, check_syntax, explain, start};
pub use listing::listing_problems;
pub use proof::repairs;
