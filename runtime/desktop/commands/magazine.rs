//! `typein magazine`.

use std::path::PathBuf;

use typein_app::export_mark;
use typein_convert::magazine::Magazine;

use super::files;
use crate::{carts, folders, materials, report};

#[derive(clap::Args)]
pub struct Args {
    /// Paths, links, or the names of bundled carts. The first is on the cover
    #[arg(value_name = "CART", required = true)]
    carts: Vec<PathBuf>,
    /// The folder to write it in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The name on the cover
    #[arg(long, default_value = "Typein")]
    title: String,
    /// Where the folder will be on the web. Each listing then has a QR code for its game
    #[arg(long, value_parser = web_address)]
    address: Option<String>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

fn web_address(text: &str) -> Result<String, &'static str> {
    let is_whole = ["http://", "https://"]
        .iter()
        .any(|start| text.to_lowercase().starts_with(start));
    (is_whole.then(|| text.into())).ok_or("a phone needs all of it, from https:// on")
}

/// All of it is made before any is written.
pub fn run(args: Args) -> anyhow::Result<()> {
    let carts = args.carts.iter().map(|cart| carts::open(cart));
    let carts = carts.collect::<anyhow::Result<Vec<_>>>()?;
    let mut magazine = Magazine::new(&args.title, args.address.as_deref());
    let mut files = Vec::new();
    for cart in &carts {
        let mark = folders::home()
            .ok()
            .and_then(|home| export_mark(cart, &home));
        files.extend(materials::lend(|materials| {
            cart.convert(mark.as_deref(), |export| magazine.add(export, materials))
        })?);
    }
    files.extend(magazine.finish(materials::console_page()?));

    let inputs: Vec<_> = carts.iter().filter_map(|cart| cart.origin.path()).collect();
    files::write_folder(&args.output, &files, args.force, &inputs)?;
    let cover = args.output.join("index.html");
    report::output(&format!(
        "Wrote {} files. Start at {}.\n",
        files.len(),
        cover.display()
    ))
}
