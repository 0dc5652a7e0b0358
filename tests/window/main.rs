//! The real binary in a real window, under Xvfb.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

mod devices;
mod editor;
mod playing;
mod sharing;
mod stage;
#[path = "../support/mod.rs"]
mod support;
mod writing;
