//! Typein's path finding and bomber players. It imports nothing else of Typein's.
//!
//! [`Grid`] finds paths and distance fields. [`bomber`] has the computer players, which
//! are budgeted in nodes and use whole numbers only, so a seed fixes a match everywhere.

pub mod bomber;
mod error;
mod grid;

pub use error::FieldError;
pub use grid::{Cost, Grid, Moves, Path, Spot};
