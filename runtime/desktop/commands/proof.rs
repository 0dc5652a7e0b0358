//! `typein proof`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use typein_advice::repairs;
use typein_cart::Problem;
use typein_cart::listing::{Code, LONGEST_PROOF, Listing};

use crate::{carts, report};

#[derive(clap::Args)]
pub struct Args {
    /// The cart as you typed it; it is not changed
    cart: PathBuf,
    /// The line's number in that cart
    line: NonZeroUsize,
    /// The check code printed beside the line in the listing
    #[arg(allow_hyphen_values = true)]
    code: Code,
}

pub fn run(Args { cart, line, code }: Args) -> anyhow::Result<()> {
    let cart = carts::open(&cart)?;
    let (listing, number) = (Listing::new(&cart.text), line.get());
    let Some(line) = listing.line(number) else {
        let message = format!(
            "there is no line {number}: the last is {}",
            listing.line_count()
        );
        return Err(cart.error(Problem::new(0, message)));
    };
    let found = repairs(&listing, number, code);
    let moved = listing.find_near(number, code).map(|other| {
        let cause = if other < number { "missing" } else { "extra" };
        format!("line {other} has the code {code}: if that is the line you mean, look for {cause} lines above it")
    });
    if found.is_empty() {
        let problem = if line.chars().count() > LONGEST_PROOF {
            Problem::new(
                number,
                format!("a line of more than {LONGEST_PROOF} characters cannot be repaired"),
            )
        } else {
            Problem::new(
                number,
                format!("no single slip gives this line the code {code}"),
            )
        };
        let hint = "check the code and the line's number; if they are right, type the line again";
        return Err(cart.error(problem.with_hint(moved.as_deref().unwrap_or(hint))));
    }
    if listing.code(number) == Some(code) {
        report::notice(&format!(
            "{}:{number}: this line is right as it is",
            cart.origin.name()
        ));
    } else if let Some(moved) = moved {
        report::notice(&format!("note: {moved}"));
    }
    report::output(&(found.join("\n") + "\n"))
}
