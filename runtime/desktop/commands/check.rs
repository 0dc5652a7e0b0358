//! `typein check`.

use std::path::{Path, PathBuf};

use anyhow::bail;
use typein_advice::check::{MOST_PROBLEMS, check};

use crate::{carts, report};

#[derive(clap::Args)]
pub struct Args {
    /// Paths, links, or the names of bundled carts
    #[arg(value_name = "CART", required = true)]
    carts: Vec<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut count = 0;
    for path in &args.carts {
        for problem in problems(path) {
            report::notice(&format!("{}\n", report::describe(&problem)));
            count += 1;
        }
    }
    match count {
        0 => Ok(()),
        1 => bail!("1 problem"),
        _ => bail!("{count} problems"),
    }
}

/// A cart that cannot be read is one problem, and does not stop the others being checked.
fn problems(path: &Path) -> Vec<anyhow::Error> {
    let cart = match carts::open(path) {
        Ok(cart) => cart,
        Err(error) => return vec![error],
    };
    let (name, findings) = (cart.origin.name(), check(&cart.text));
    if findings.cut_short {
        report::notice(&format!(
            "{name}: these are only its first {MOST_PROBLEMS} problems\n"
        ));
    }
    if findings.names_skipped {
        report::notice(&format!(
            "{name}: it compiles, but its names were not checked: some of its syntax is too new"
        ));
    }
    findings
        .problems
        .into_iter()
        .map(|problem| cart.error(problem))
        .collect()
}
