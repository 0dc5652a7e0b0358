//! Typein's own screens: the menu, the pause panel and the error screen, and which is showing.
//!
//! It sits on `typein-console`. A host gives it events and ticks, and takes its picture and its
//! requests; it touches no file, clock or device itself.

mod devices;
mod failure;
mod game;
mod menu;
mod nav;
mod options;
mod pacer;
mod paint;
mod rebinding;
mod seats;
mod settings;
mod shell;

pub use game::Cartridge;
pub use menu::{Health, Listing};
pub use pacer::Pacer;
pub use seats::{PadChange, Seats};
pub use settings::{Bindings, Settings};
pub use shell::{Features, Request, Shell};
