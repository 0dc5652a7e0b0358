//! One module for each command.

pub mod api;
mod art;
pub mod check;
pub mod edit;
pub mod export;
mod files;
mod headless;
pub mod import;
pub mod list;
pub mod magazine;
pub mod new;
mod program;
pub mod proof;
pub mod run;
pub mod serve;
pub mod web;
