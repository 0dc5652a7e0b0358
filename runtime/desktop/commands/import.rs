//! `typein import`.

use std::path::PathBuf;

use anyhow::bail;
use typein_advice::listing_problems;
use typein_app::Mistake;
use typein_cart::listing::{Listing, Pasted};

use super::art;
use super::files::{self, Target};
use crate::{carts, report};

#[derive(clap::Args)]
pub struct Args {
    /// A .cart.png, a link, a stand-alone game, a listing with check codes, or art
    file: PathBuf,
    /// The cart to write
    #[arg(short, long, value_name = "CART")]
    output: PathBuf,
    /// Replace the cart if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten, next_help_heading = "Art")]
    art: art::Args,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    files::ensure_takes_text(&args.output)?;
    if args.art.sheet || args.art.palette {
        return art::import(&args.file, &args.output, &args.art);
    }
    let target = Target::claim(&args.output, args.force, &[&args.file])?;
    if files::is_wrapped(&args.file) || carts::link(&args.file).is_some() || args.file.is_dir() {
        target.write(&carts::open(&args.file)?.bytes)?;
        return report::output(&format!("Wrote {}.\n", args.output.display()));
    }
    let bytes = files::read(&args.file, Pasted::MAX_BYTES)?;
    from_listing(&bytes, &target, &args)
}

/// The cart is written even if lines are wrong: it is where they will be put right.
fn from_listing(bytes: &[u8], target: &Target, args: &Args) -> anyhow::Result<()> {
    let (file, cart) = (
        args.file.display().to_string(),
        args.output.display().to_string(),
    );
    let pasted = Pasted::read(bytes).map_err(|problem| Mistake::new(&file, "", problem))?;
    target.write(pasted.text.as_bytes())?;

    let listing = Listing::new(&pasted.text);
    let (problems, is_sound) = (listing_problems(&pasted), pasted.is_sound());
    let count = problems.len();
    for problem in problems {
        let mistake = Mistake {
            file: cart.clone(),
            line: listing.line(problem.line).map(String::from),
            fault: problem.into(),
        };
        report::notice(&report::describe(&mistake.into()));
    }
    match count {
        0 if pasted.vouched_for => report::output(&format!(
            "Wrote {cart}. Every line fits its code, and none is missing.\n"
        )),
        0 => report::output(&format!(
            "Wrote {cart}. Every line fits its code, but the listing's own code was not there to show that none is missing after line {}.\n",
            listing.line_count()
        )),
        _ if is_sound => report::output(&format!(
            "Wrote {cart}. It fits the listing's own code, so no line is wrong or missing.\n"
        )),
        1 => bail!("Wrote {cart}, with 1 mistake to put right."),
        _ => bail!("Wrote {cart}, with {count} mistakes to put right."),
    }
}
