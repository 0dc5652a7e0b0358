//! The application on the platform in memory: all that it does which needs no real window.
#![allow(clippy::unwrap_used)]

mod closing;
mod devices;
mod editing;
mod hints;
mod host;
mod model;
mod opening;
mod ownership;
mod released;
mod reloading;
mod saves;
mod screens;
mod settings;
mod sharing;
#[path = "../support/mod.rs"]
mod support;
mod timing;
