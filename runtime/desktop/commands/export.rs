//! `typein export`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Error;
use clap::error::ErrorKind;
use typein_app::export_mark;
use typein_convert::{Format, System, link};

use super::files::Target;
use super::program::Program;
use crate::{carts, folders, materials, report};

#[derive(clap::Args)]
pub struct Args {
    /// A path, a link, or the name of a bundled cart
    cart: PathBuf,
    /// The file to write. Its ending says what it is: .cart, .cart.png or .html
    #[arg(short, long, value_name = "FILE", required_unless_present = "link")]
    output: Option<PathBuf>,
    /// Print a link that holds the whole cart, and leads to the console page at ADDRESS
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["exe", "sheet"])]
    link: Option<String>,
    /// Write a stand-alone program
    #[arg(long)]
    exe: bool,
    /// Make it from another system's typein, typein.exe or Typein.app [default: this one]
    #[arg(long, value_name = "PROGRAM", requires = "exe")]
    with: Option<PathBuf>,
    /// Write the sprite sheet as a PNG
    #[arg(long, conflicts_with = "exe")]
    sheet: bool,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match (&args.link, &args.output) {
        (Some(address), _) => write_link(address, &args),
        (None, output) => write_file(&output.clone().unwrap_or_default(), &args),
    }
}

fn write_link(address: &str, args: &Args) -> anyhow::Result<()> {
    let cart = carts::open(&args.cart)?;
    let link = link::make(address, &cart.bytes).with_context(|| cart.origin.name())? + "\n";
    let Some(output) = &args.output else {
        return report::output(&link);
    };
    Target::claim(output, args.force, cart.origin.path().as_slice())?.write(link.as_bytes())?;
    report::output(&format!("Wrote {}.\n", output.display()))
}

fn write_file(output: &Path, args: &Args) -> anyhow::Result<()> {
    let format = args.format(output).unwrap_or_else(|advice| {
        Error::raw(ErrorKind::ValueValidation, format!("{advice}\n")).exit()
    });
    let cart = carts::open(&args.cart)?;
    let mark = || {
        let home = folders::home().ok().filter(|_| format != Format::Sheet)?;
        export_mark(&cart, &home)
    };
    let mut output = output.to_owned();
    if args.exe {
        let program = Program::read(args.with.as_deref())?;
        output = program.name_for(&output)?;
        program.write_game(&cart, mark().as_deref(), &output, args.force)?;
    } else {
        let target = Target::claim(&output, args.force, cart.origin.path().as_slice())?;
        target.write(&materials::lend(|materials| {
            cart.export(format, mark().as_deref(), materials)
        })?)?;
    }
    report::output(&format!("Wrote {}.\n", output.display()))
}

impl Args {
    fn format(&self, output: &Path) -> Result<Format, &'static str> {
        match Format::of(output) {
            // Or a slip of the hand could put a sheet where a cart was.
            Some(_) if self.exe || self.sheet => Err(
                "a file that ends in .cart, .cart.png or .html cannot be written with --exe or --sheet",
            ),
            Some(format) => Ok(format),
            None if self.exe => Ok(Format::Program(System::OWN)),
            None if self.sheet => Ok(Format::Sheet),
            None => {
                Err("end the file's name in .cart, .cart.png or .html, or add --exe or --sheet")
            }
        }
    }
}
