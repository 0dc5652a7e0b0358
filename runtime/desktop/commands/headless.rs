//! `typein run CART --headless`: no window, device or waiting.

use std::io::{BufWriter, Seek};
use std::path::PathBuf;

use clap::value_parser;
use typein_app::{CartFile, Stats};
use typein_convert::{Film, MAX_GIF_RATE, Recording, screenshot};

use super::run;
use crate::{report, watchdog};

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
    /// Write the run as a GIF
    #[arg(long, value_name = "FILE", requires = "headless")]
    gif: Option<PathBuf>,
    /// Start the GIF at this frame
    #[arg(long, value_name = "N", default_value_t = 0, requires = "gif")]
    gif_from: u64,
    /// The most frames a second in the GIF; fewer make a smaller file of the same length
    #[arg(long, value_name = "N", default_value_t = MAX_GIF_RATE, requires = "gif")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_GIF_RATE)))]
    gif_fps: u32,
    /// Write the sound
    #[arg(long, value_name = "FILE", requires = "headless")]
    wav: Option<PathBuf>,
    /// Print the time that frames, updates and draws took, and the Lua memory
    #[arg(long, requires = "headless")]
    stats: bool,
}

pub fn run(cart: &CartFile, args: &run::Args) -> anyhow::Result<()> {
    let own = &args.headless;
    let script = args.script()?;
    let (picture, gif, wav, record) = (
        args.target(&own.screenshot)?,
        args.target(&own.gif)?,
        args.target(&own.wav)?,
        args.target(&args.record)?,
    );
    let frames = own
        .frames
        .or(Some(script.frames()).filter(|&frames| frames > 0))
        .unwrap_or(DEFAULT_FRAMES);

    let mut run = typein_advice::start(&cart.text, script, &watchdog::start())
        .map_err(|fault| cart.error(fault))?;
    let (fps, scale) = (
        run.console().header().fps,
        args.window.scale.unwrap_or(1).into(),
    );
    // A long run's sound and GIF wait on the disk, not in memory.
    let tape = wav.as_ref().map(|_| tempfile::tempfile()).transpose()?;
    let start_sound = |file| Recording::new(BufWriter::new(file));
    let mut sound = tape.as_ref().map(start_sound).transpose()?;
    let start_film = || {
        Film::new(
            BufWriter::new(tempfile::tempfile()?),
            fps,
            own.gif_fps,
            scale,
        )
    };
    let mut film = gif.as_ref().map(|_| start_film()).transpose()?;
    let mut stats = own.stats.then(Stats::default);
    if own.stats {
        run.lend_clock(watchdog::clock);
    }
    let mut result = Ok(());
    while result.is_ok() && !run.console().has_quit() && run.console().steps() < frames {
        result = run
            .step_scripted()
            .map_err(|fault| typein_advice::explain(fault, &run));
        if let Some(stats) = &mut stats {
            let cost = run.console().cost();
            stats.count(run.console(), cost.update + cost.draw);
        }
        let output = run.take_output();
        report::output(&output.log)?;
        if let Some(recording) = &mut sound {
            recording.step(&output.sounds, fps)?;
        }
        if let Some(film) = film
            .as_mut()
            .filter(|_| run.console().steps() > own.gif_from)
        {
            film.show(&run.console().view())?;
        }
    }

    if let Some(stats) = stats {
        report::output(&(stats.table(4) + "\n"))?;
    }
    // Written after a fault too: they show how it came about.
    if let Some(target) = picture {
        target.write(&screenshot::png(&run.console().view(), scale)?)?;
    }
    if let (Some(target), Some(recording), Some(mut file)) = (wav, sound, tape.as_ref()) {
        recording.finish()?;
        file.rewind()?;
        target.copy(file)?;
    }
    if let Some(target) = record {
        target.write(run.record().to_string().as_bytes())?;
    }
    let filmed = gif.zip(film).map_or(Ok(()), |(target, film)| {
        let mut file = film.finish()?.into_inner()?;
        file.rewind()?;
        target.copy(file)
    });
    result.map_err(|fault| cart.error(fault)).and(filmed)
}
