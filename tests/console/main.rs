//! The console through its library: the API, the sandbox, exact runs, snapshots, saved data,
//! replays and transitions.
#![allow(clippy::unwrap_used)]

mod api;
mod exact;
mod leaks;
mod replays;
mod sandbox;
mod saved;
mod snapshots;
#[path = "../support/mod.rs"]
mod support;
mod transitions;
