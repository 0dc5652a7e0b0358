//! The console through its library: the API, the sandbox, saved data, replays and transitions.
#![allow(clippy::unwrap_used)]

mod api;
mod leaks;
mod replays;
mod sandbox;
mod saved;
#[path = "../support/mod.rs"]
mod support;
mod transitions;
