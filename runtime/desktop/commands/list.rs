//! `typein list`.

use std::path::PathBuf;

use typein_app::CartFile;
use typein_cart::listing::{Listing, Spread};
use typein_convert::screenshot;

use super::files::Target;
use super::run;
use crate::{carts, report, watchdog};

#[derive(clap::Args)]
pub struct Args {
    /// A path, a link, or the name of a bundled cart
    cart: PathBuf,
    /// Make a magazine spread, to print from a browser
    #[arg(long)]
    html: bool,
    /// Write to a file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// Take the spread's screenshot after this many steps [default: the replay's length, else 90]
    #[arg(long, value_name = "N", requires = "html")]
    frames: Option<u64>,
    /// Play a replay on the way to the screenshot
    #[arg(long, value_name = "FILE", requires = "html")]
    input: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let cart = carts::open(&args.cart)?;
    let inputs: Vec<_> = cart
        .origin
        .path()
        .into_iter()
        .chain(args.input.as_deref())
        .collect();
    let target = args
        .output
        .as_deref()
        .map(|path| Target::claim(path, args.force, &inputs))
        .transpose()?;
    let text = if args.html {
        spread(&cart, &args)?
    } else {
        Listing::new(&cart.text).to_string()
    };
    match target {
        Some(target) => target.write(text.as_bytes()),
        None => report::output(&text),
    }
}

fn spread(cart: &CartFile, args: &Args) -> anyhow::Result<String> {
    let script = args
        .input
        .as_deref()
        .map(run::read_replay)
        .transpose()?
        .unwrap_or_default();
    let frames = args.frames.or(args.input.as_ref().map(|_| script.frames()));
    let played = watchdog::during(|alarm| screenshot::pose(&cart.text, script, frames, alarm));
    let played = played.map_err(|fault| {
        report::notice(&format!(
            "{}\nThe spread has no screenshot, because the cart does not run.",
            report::describe(&cart.error(fault))
        ));
    });
    let spread = Spread {
        text: &cart.text,
        name: &cart.origin.stem(),
        screenshot: played.as_ref().ok().map(|run| run.console().view()),
        issue: None,
    };
    Ok(spread.to_html(&screenshot::png)?)
}
