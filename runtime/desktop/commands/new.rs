//! `typein new`.

use std::path::{Path, PathBuf};

use super::files::{self, Target};
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write it, such as my.cart
    file: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn write_starter(file: &Path, force: bool) -> anyhow::Result<()> {
    files::ensure_takes_text(file)?;
    let title = file.file_stem().unwrap_or_default().to_string_lossy();
    Target::claim(file, force, &[])?.write(typein_cart::starter(&title).as_bytes())
}

pub fn run(args: Args) -> anyhow::Result<()> {
    write_starter(&args.file, args.force)?;
    let file = args.file.display();
    report::output(&format!("Wrote {file}. Play it with: typein {file}\n"))
}
