//! The menu, the pause and error screens, devices and timing, with a made-up host and clock.
#![allow(clippy::unwrap_used)]

mod devices;
mod host;
mod screens;
#[path = "../support/mod.rs"]
mod support;
mod timing;
