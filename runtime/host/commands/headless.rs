//! `typein run CART --headless`: no window, device or waiting.

use std::path::PathBuf;

use typein_console::Run;

use super::run;
use crate::carts::CartFile;
use crate::wav::Recording;
use crate::{report, screenshot, watchdog};

/// Without `--frames` or a replay.
const DEFAULT_FRAMES: u64 = 600;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Run with no window, device or waiting; saved data starts empty and is not kept
    #[arg(long, requires = "cart")]
    pub headless: bool,
    /// Stop after this many steps [default: the replay's length, else 600]
    #[arg(long, value_name = "N", requires = "headless")]
    frames: Option<u64>,
    /// Write the last frame as a PNG
    #[arg(long, value_name = "FILE", requires = "headless")]
    screenshot: Option<PathBuf>,
    /// Write the sound
    #[arg(long, value_name = "FILE", requires = "headless")]
    wav: Option<PathBuf>,
}

pub fn run(cart: &CartFile, args: &run::Args) -> anyhow::Result<()> {
    let own = &args.headless;
    let script = args.script()?;
    let (picture, wav, record) = (
        args.target(&own.screenshot)?,
        args.target(&own.wav)?,
        args.target(&args.record)?,
    );
    let frames = own
        .frames
        .or(Some(script.frames()).filter(|&frames| frames > 0))
        .unwrap_or(DEFAULT_FRAMES);

    let mut run =
        Run::new(&cart.text, script, &watchdog::start()).map_err(|fault| cart.error(fault))?;
    let mut sound = wav.map(|target| (target, Recording::new()));
    let mut result = Ok(());
    while result.is_ok() && !run.console().has_quit() && run.console().steps() < frames {
        result = run.step_scripted();
        let output = run.take_output();
        report::output(&output.log)?;
        if let Some((_, recording)) = &mut sound {
            recording.step(&output.sounds, run.console().header().fps);
        }
    }

    // Written after a fault too: they show how it came about.
    if let Some(target) = picture {
        target.write(&screenshot::png(
            &run.console().view(),
            args.window.scale.unwrap_or(1).into(),
        )?)?;
    }
    if let Some((target, recording)) = sound {
        target.write(&recording.finish()?)?;
    }
    if let Some(target) = record {
        target.write(run.record().to_string().as_bytes())?;
    }
    result.map_err(|fault| cart.error(fault))
}
