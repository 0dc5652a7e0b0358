//! The binary's commands that open no window.
#![allow(clippy::unwrap_used)]

mod basics;
mod listing;
mod sharing;
#[path = "../support/mod.rs"]
mod support;
