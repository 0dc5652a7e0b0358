//! One module for each command.

pub mod api;
mod headless;
pub mod new;
pub mod run;
