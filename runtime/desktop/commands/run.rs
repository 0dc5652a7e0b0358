//! `typein`, `typein CART` and `typein run CART`.

use std::path::{Path, PathBuf};

use clap::value_parser;
use typein_app::{App, Mistake, Plan};
use typein_console::{MAX_REPLAY_BYTES, Replay};

use super::files::{self, Target};
use super::headless;
use crate::platform::{self, Desktop};
use crate::window::{self, Graphics};
use crate::{carts, stand_alone};

#[derive(clap::Args)]
pub struct Args {
    /// A path, a link, or the name of a bundled cart
    pub cart: Option<PathBuf>,
    /// Seed the random numbers [default: a new seed each time; 0 when headless]
    #[arg(long, value_name = "N", requires = "cart")]
    pub seed: Option<u64>,
    /// Give the cart a string in `args`
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting, requires = "cart")]
    set: Vec<(String, String)>,
    /// Play a replay
    #[arg(long, value_name = "FILE", requires = "cart")]
    pub input: Option<PathBuf>,
    /// Write a replay of the run
    #[arg(long, value_name = "FILE", requires = "cart")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub window: WindowArgs,
    /// Replace output files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten, next_help_heading = "Headless")]
    pub headless: headless::Args,
}

#[derive(clap::Args)]
pub struct WindowArgs {
    /// Display pixels for each of the screen's [default: 4 or as last set; 1 when headless]
    #[arg(long, value_name = "K", value_parser = value_parser!(u8).range(1..=32))]
    pub scale: Option<u8>,
    /// Fill the display
    #[arg(long)]
    fullscreen: bool,
    /// Draw the window without a GPU
    #[arg(long)]
    software: bool,
    /// Draw the window through a GPU driver even if it is only an emulated one
    #[arg(long, conflicts_with = "software")]
    gpu: bool,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as key=value")?;
    Ok((key.into(), value.into()))
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match &args.cart {
        Some(cart) if args.headless.headless => headless::run(&carts::open(cart)?, &args),
        Some(cart) => {
            let plan = Plan {
                script: args.script()?,
                is_seeded: args.seed.is_some() || args.input.is_some(),
                record: args.target(&args.record)?.map(Target::place),
                is_last: true,
                is_visit: false,
                mark: stand_alone::game().and_then(|game| game.mark),
            };
            let (origin, mut app) = (carts::find(cart)?, platform::app()?);
            app.play(origin, plan);
            args.window.show(app)
        }
        None => {
            let mut app = platform::app()?;
            app.show_menu();
            args.window.show(app)
        }
    }
}

impl WindowArgs {
    pub fn show(&self, mut app: App<Desktop>) -> anyhow::Result<()> {
        let graphics = match (self.software, self.gpu) {
            (true, _) => Graphics::Software,
            (_, true) => Graphics::AnyGpu,
            _ => Graphics::Best,
        };
        let options = window::Options {
            scale: self.scale.map(u32::from),
            fullscreen: self.fullscreen,
            graphics,
        };
        let shown = window::run(&mut app, options);
        // It may never have opened.
        window::wind_up(&mut app);
        shown.and(app.finish())
    }
}

impl Args {
    /// The replay to follow, which is empty if none was given, with the command line's seed and
    /// arguments in place of its own.
    pub fn script(&self) -> anyhow::Result<Replay> {
        let mut script = self
            .input
            .as_deref()
            .map(read_replay)
            .transpose()?
            .unwrap_or_default();
        script.launch.seed = self.seed.unwrap_or(script.launch.seed);
        script.launch.args.extend(self.set.iter().cloned());
        Ok(script)
    }

    /// Checked before the run, so that a refusal wastes no play.
    pub fn target(&self, path: &Option<PathBuf>) -> anyhow::Result<Option<Target>> {
        let inputs: Vec<_> = [&self.cart, &self.input]
            .into_iter()
            .flatten()
            .map(PathBuf::as_path)
            .collect();
        path.as_deref()
            .map(|path| Target::claim(path, self.force, &inputs))
            .transpose()
    }
}

pub fn read_replay(path: &Path) -> anyhow::Result<Replay> {
    let text = files::read_text(path, MAX_REPLAY_BYTES)?;
    Ok(Replay::parse(&text).map_err(|problem| Mistake::new(path.display(), &text, problem))?)
}
