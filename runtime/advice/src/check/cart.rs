//! All the mistakes in a whole cart.

use typein_cart::{Cart, Code, Problem};

use super::data;
use super::globals::Judge;
use crate::callbacks::{Strictness, misspelt_callback};
use crate::hints::check_syntax;
use crate::scopes;

/// The most problems that are reported for one cart.
pub const MOST_PROBLEMS: usize = 50;

/// What [`check`] found.
#[derive(Debug, Default)]
pub struct Findings {
    /// In the order of their lines.
    pub problems: Vec<Problem>,
    /// Whether there were more than [`MOST_PROBLEMS`].
    pub cut_short: bool,
    /// Whether names went unchecked in a cart that compiles, because it has syntax that is newer
    /// than the scope analysis.
    pub names_skipped: bool,
}

pub fn check(source: &str) -> Findings {
    let mut problems = Cart::parse_lenient(source).1;
    let mut names_skipped = false;
    match check_syntax(source) {
        // A data block that never ends is a comment that never ends, too.
        Err(syntax) if problems.iter().any(|data| data.line == syntax.line) => {}
        Err(syntax) => problems.push(syntax),
        Ok(()) => {
            let code = Code::new(source);
            let scopes = scopes::analyse(&code);
            problems.extend(data::unmarked_blocks(&code, MOST_PROBLEMS));
            names_skipped = scopes.has_misfit;
            if !names_skipped {
                let judge = Judge::new(&code, &scopes);
                // One more than is shown tells that the list is cut short.
                problems.extend(judge.redefinitions().take(MOST_PROBLEMS + 1));
                problems.extend(judge.problems().take(MOST_PROBLEMS + 1));
            }
            problems.extend(misspelt_callback(source, Strictness::Likely));
        }
    }
    problems.sort_by_key(|problem| problem.line);
    let cut_short = problems.len() > MOST_PROBLEMS;
    problems.truncate(MOST_PROBLEMS);
    Findings {
        problems,
        cut_short,
        names_skipped,
    }
}
