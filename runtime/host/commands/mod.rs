//! One module for each command.

pub mod api;
pub mod check;
mod headless;
pub mod import;
pub mod list;
pub mod new;
pub mod proof;
pub mod run;
