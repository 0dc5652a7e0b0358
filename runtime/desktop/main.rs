//! The `typein` binary: the commands, and a window, devices and a disk for the application.
//!
//! It is a host: it sits on top of the other crates, and does for them all that touches the world
//! outside. What the console does with a key or a save is decided in `typein-app`.

mod audio;
mod carts;
mod cli;
mod clipboard;
mod commands;
mod disk;
mod folders;
mod jobs;
mod materials;
mod platform;
mod report;
mod server;
mod stand_alone;
mod watchdog;
mod window;
#[cfg(windows)]
mod windows;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let result = match stand_alone::game() {
        Some(game) => cli::Alone::run(game.path),
        // Windows leaves `*.cart` for each program to expand.
        None => cli::Cli::parse_from(wild::args_os()).run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report::failure(&error),
    }
}
