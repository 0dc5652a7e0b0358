//! The command line. Each command's own arguments are beside its code.

use clap::{Parser, Subcommand};

use crate::commands::{api, check, import, list, new, proof, run};

/// A fantasy console for Lua games that you type in.
///
/// With no arguments it opens the menu. TYPEIN_HOME moves the folder that holds
/// your carts, saved data, settings and captures.
#[derive(Parser)]
#[command(name = "typein", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Play a cart, in a window or headless
    Run(Box<run::Args>),
    /// Write a starter cart
    New(new::Args),
    /// Find mistakes in carts without running them
    Check(check::Args),
    /// Print a cart as a magazine listing, with a check code on each line
    List(list::Args),
    /// Repair a mistyped line from its printed check code
    Proof(proof::Args),
    /// Turn a pasted listing back into a cart
    Import(import::Args),
    /// Print the API reference
    Api(api::Args),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            None => run::run(self.run),
            Some(Command::Run(args)) => run::run(*args),
            Some(Command::New(args)) => new::run(args),
            Some(Command::Check(args)) => check::run(args),
            Some(Command::List(args)) => list::run(args),
            Some(Command::Proof(args)) => proof::run(args),
            Some(Command::Import(args)) => import::run(args),
            Some(Command::Api(args)) => api::run(args),
        }
    }
}
