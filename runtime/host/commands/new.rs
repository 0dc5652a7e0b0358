//! `typein new`.

use std::path::PathBuf;

use crate::files::Target;
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write it, such as my.cart
    file: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let title = args.file.file_stem().unwrap_or_default().to_string_lossy();
    Target::claim(&args.file, args.force, &[])?.write(typein_cart::starter(&title).as_bytes())?;
    let file = args.file.display();
    report::output(&format!("Wrote {file}. Play it with: typein {file}\n"))
}
