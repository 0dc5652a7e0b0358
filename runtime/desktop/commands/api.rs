//! `typein api`.

use anyhow::bail;
use typein_console::api::{self, reference};

use crate::report;

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Args {
    /// One function, to see it with an example
    name: Option<String>,
    /// Print the whole reference as Markdown
    #[arg(long)]
    markdown: bool,
    /// Print definitions that give Lua editors completion
    #[arg(long)]
    stubs: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let text = match &args.name {
        Some(name) => lookup(name)?,
        None if args.markdown => reference::markdown(),
        None if args.stubs => reference::stubs(),
        None => reference::overview(),
    };
    report::output(&text)
}

/// One entry, or all those in a table such as `ai`.
fn lookup(name: &str) -> anyhow::Result<String> {
    let found = api::entries()
        .filter(|entry| entry.name == name || entry.name.split('.').next() == Some(name));
    let found: Vec<_> = found.map(reference::details).collect();
    if !found.is_empty() {
        return Ok(found.join("\n"));
    }
    match typein_cart::closest(name, api::entries().map(|entry| entry.name)) {
        Some(near) => bail!("the API has no `{name}`; did you mean `{near}`?"),
        None => bail!("the API has no `{name}`; `typein api` lists it all"),
    }
}
