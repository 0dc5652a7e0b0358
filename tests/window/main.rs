//! The real binary in a real window, under Xvfb or sway: what only a window, real keys and real processes
//! can show. The rest of the application's behaviour is in `tests/app/`.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

mod devices;
mod editor;
mod playing;
mod sharing;
mod stage;
#[path = "../support/mod.rs"]
mod support;
mod wayland;
mod wine;
