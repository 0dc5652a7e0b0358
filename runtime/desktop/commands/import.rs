//! `typein import`.

use std::path::PathBuf;

use anyhow::bail;
use typein_advice::repairs;
use typein_app::Mistake;
use typein_cart::Problem;
use typein_cart::listing::{Listing, Mismatch, Pasted};

use super::art;
use super::files::{self, Target};
use crate::{carts, report};

/// Each repair is a search, so a listing that is wrong all through gets only this many.
const MOST_REPAIRS: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// A .cart.png, a stand-alone game, a listing with check codes, or art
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
    if files::is_wrapped(&args.file) {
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
    let mismatches = pasted.mismatches.iter().enumerate();
    let mismatches =
        mismatches.map(|(index, mismatch)| explain(mismatch, &listing, index < MOST_REPAIRS));
    let is_sound = pasted.is_sound();
    let unchecked = pasted.unchecked.iter().map(|&line| {
        Problem::new(line, "this line is unchecked, since its code is missing").with_hint(
            if pasted.vouched_for {
                "the listing's own code shows that it is right"
            } else {
                "compare it with the page"
            },
        )
    });
    let mut problems: Vec<Problem> = mismatches.chain(unchecked).chain(pasted.problems).collect();
    problems.sort_by_key(|problem| problem.line);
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

fn explain(Mismatch { line, printed }: &Mismatch, listing: &Listing, repair: bool) -> Problem {
    let found = listing.code(*line).unwrap_or_default();
    let problem = Problem::new(
        *line,
        format!("this line's code is {found}, but the listing says {printed}"),
    );
    let hint = match printed.parse() {
        Ok(code) if repair => repairs(listing, *line, code)
            .first()
            .map(|best| format!("did you mean `{}`?", best.trim())),
        Ok(_) => None,
        Err(error) => Some(format!("the code itself is mistyped: {error}")),
    };
    Problem { hint, ..problem }
}
