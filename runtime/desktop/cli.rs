//! The command line. Each command's own arguments are beside its code.

use std::env;
use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::commands::{
    api, check, edit, export, import, list, magazine, new, proof, run, serve, web,
};
use crate::report;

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
    /// Open a cart in the editors
    Edit(edit::Args),
    /// Find mistakes in carts without running them
    Check(check::Args),
    /// Print a cart as a magazine listing, with a check code on each line
    List(list::Args),
    /// Repair a mistyped line from its printed check code
    Proof(proof::Args),
    /// Write a cart as a picture, a program, a web page or a link, or its sprites as a PNG
    Export(export::Args),
    /// Turn a picture, a link or a listing back into a cart, or put sprites or a palette into one
    Import(import::Args),
    /// Write the whole console as one web page
    Web(web::Args),
    /// Write a site with a cover, and a page and a listing for each cart
    Magazine(magazine::Args),
    /// Serve the console page, or a folder such as a magazine
    Serve(serve::Args),
    /// Print the API reference
    Api(api::Args),
    /// Print the licences of all that is in this program
    Licences,
}

/// A game made with Typein.
#[derive(Parser)]
#[command(mut_arg("cart", |cart| cart.hide(true)))]
pub struct Alone {
    #[command(flatten)]
    run: run::Args,
}

impl Alone {
    /// A stand-alone game is `typein run`, with its own file for CART.
    pub fn run(own: PathBuf) -> anyhow::Result<()> {
        #[cfg(windows)]
        crate::windows::join_terminal();
        let mut words = env::args_os();
        let first = [words.next().unwrap_or_default(), own.into()];
        run::run(Self::parse_from(first.into_iter().chain(words)).run)
    }
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            None => run::run(self.run),
            Some(Command::Run(args)) => run::run(*args),
            Some(Command::New(args)) => new::run(args),
            Some(Command::Edit(args)) => edit::run(args),
            Some(Command::Check(args)) => check::run(args),
            Some(Command::List(args)) => list::run(args),
            Some(Command::Proof(args)) => proof::run(args),
            Some(Command::Export(args)) => export::run(args),
            Some(Command::Import(args)) => import::run(args),
            Some(Command::Web(args)) => web::run(args),
            Some(Command::Magazine(args)) => magazine::run(args),
            Some(Command::Serve(args)) => serve::run(args),
            Some(Command::Api(args)) => api::run(args),
            Some(Command::Licences) => {
                report::output(include_str!(concat!(env!("OUT_DIR"), "/licences.txt")))
            }
        }
    }
}
