//! What is wrong with a listing that has been pasted in.

use typein_cart::Problem;
use typein_cart::listing::{Listing, Mismatch, Pasted};

use crate::proof::repairs;

/// Each repair is a search, so a listing that is wrong all through gets only this many.
const MOST_REPAIRS: usize = 20;

/// By the lines of its cart, in their order, each with its likeliest repair.
pub fn listing_problems(pasted: &Pasted) -> Vec<Problem> {
    let listing = Listing::new(&pasted.text);
    let mismatches = pasted.mismatches.iter().enumerate();
    let mismatches =
        mismatches.map(|(index, mismatch)| explain(mismatch, &listing, index < MOST_REPAIRS));
    let hint = match pasted.vouched_for {
        true => "the listing's own code shows that it is right",
        false => "compare it with the page",
    };
    let unchecked = pasted.unchecked.iter().map(|&line| {
        Problem::new(line, "this line is unchecked, since its code is missing").with_hint(hint)
    });
    let rest = pasted.problems.iter().cloned();
    let mut problems: Vec<_> = mismatches.chain(unchecked).chain(rest).collect();
    problems.sort_by_key(|problem| problem.line);
    problems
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
