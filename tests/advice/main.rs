//! Errors that teach, and mistakes that are found without running a cart.
#![allow(clippy::unwrap_used)]

mod check;
mod hints;
#[path = "../support/mod.rs"]
mod support;
mod syntax;
mod told;
mod typing;
