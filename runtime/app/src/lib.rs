//! The application: all that Typein decides, whichever host it runs on.
//!
//! A host makes an [`App`] on its own [`Platform`], gives it events and ticks, and shows its
//! picture. This crate may import every other but the hosts. It touches no file, clock, thread or
//! device itself.

mod app;
mod command;
mod editing;
mod found;
mod game;
mod home;
mod hotkeys;
pub mod memory;
mod mistake;
mod mode;
mod new_file;
mod origin;
mod platform;
pub mod programs;
mod readout;
mod recent;
mod saves;
pub mod settings;
mod shelf;
mod stats;
mod storage;
mod watch;
mod writes;

pub use app::{App, Surround};
pub use command::Command;
pub use game::Plan;
pub use home::Home;
pub use mistake::Mistake;
pub use mode::Mode;
pub use new_file::{NewFile, Place};
pub use origin::{Bundled, CartFile, Origin};
pub use platform::{Answer, ExportJob, Features, Platform, Setup, SpareFolder, WriteJob};
pub use saves::export_mark;
pub use stats::Stats;
pub use storage::{Facts, IfExists, Lock, Storage, text_in};
