//! The `typein` binary: commands, window, audio, pads, files and clock.
//!
//! It is a host: it sits on top of the other crates, and does for them all that
//! touches the world outside.

mod audio;
mod carts;
mod cli;
mod clipboard;
mod commands;
mod desktop;
mod editing;
mod files;
mod home;
mod page;
mod report;
mod screenshot;
mod scribe;
mod sharing;
mod shelf;
mod stats;
mod watch;
mod watchdog;
mod wav;
mod window;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let result = match sharing::program::alone() {
        Some(own) => cli::Alone::run(own),
        None => cli::Cli::parse().run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report::failure(&error),
    }
}
