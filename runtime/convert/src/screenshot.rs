//! A frame as a PNG.

use typein_console::{Alarm, Fault, Replay, Run};
use typein_machine::View;

use crate::error::Error;

/// Long enough for a title screen to appear, or for a demo to get going.
const STEPS_TO_POSE: u64 = 90;

/// Runs a cart to have its picture taken. What it logs is thrown away.
pub fn pose(source: &str, script: Replay, steps: Option<u64>, alarm: &Alarm) -> Result<Run, Fault> {
    let mut run = typein_advice::start(source, script, alarm)?;
    while !run.console().has_quit() && run.console().steps() < steps.unwrap_or(STEPS_TO_POSE) {
        (run.step_scripted()).map_err(|fault| typein_advice::explain(fault, &run))?;
        run.take_output();
    }
    Ok(run)
}

pub fn png(view: &View<'_>, scale: usize) -> Result<Vec<u8>, Error> {
    let size = (view.canvas.width() * scale, view.canvas.height() * scale);
    crate::png::write_rgb(size, &view.to_rgb(scale))
}
