//! The `typein` binary: commands, window, audio, pads, files and clock.
//!
//! It is a host: it sits on top of the other crates, and does for them all that
//! touches the world outside.

mod audio;
mod carts;
mod cli;
mod commands;
mod desktop;
mod files;
mod home;
mod report;
mod screenshot;
mod scribe;
mod shelf;
mod watch;
mod watchdog;
mod wav;
mod window;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match cli::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report::failure(&error),
    }
}
