//! The editors, driven by scripted keys and clicks.
#![allow(clippy::unwrap_used)]

mod code;
mod hands;
mod history;
mod painting;
mod pictures;
mod saving;
mod sound;
#[path = "../support/mod.rs"]
mod support;
