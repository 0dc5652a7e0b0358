//! The bundled games, and the one that the guide builds, held to their rules.
#![allow(clippy::unwrap_used)]

mod bomber_ai;
mod guide;
mod shooter;
#[path = "../support/mod.rs"]
mod support;
mod tunnel;
