//! `typein web`.

use std::path::PathBuf;

use super::files::Target;
use crate::{materials, report};

#[derive(clap::Args)]
pub struct Args {
    /// The page to write
    #[arg(short, long, value_name = "FILE", default_value = "typein.html")]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(Args { output, force }: Args) -> anyhow::Result<()> {
    Target::claim(&output, force, &[])?.write(materials::console_page()?.as_bytes())?;
    report::output(&format!(
        "Wrote {}. Open it in a browser.\n",
        output.display()
    ))
}
