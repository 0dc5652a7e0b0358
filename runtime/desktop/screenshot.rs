//! A frame as a PNG.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use typein_console::{Fault, Replay, Run};
use typein_machine::View;

use crate::watchdog;

/// Long enough for a title screen to appear, or for a demo to get going.
const STEPS_TO_POSE: u64 = 90;

/// Runs a cart to have its picture taken. What it logs is thrown away.
pub fn pose(source: &str, script: Replay, steps: Option<u64>) -> Result<Run, Fault> {
    watchdog::during(|alarm| {
        let mut run = typein_advice::start(source, script, alarm)?;
        while !run.console().has_quit() && run.console().steps() < steps.unwrap_or(STEPS_TO_POSE) {
            run.step_scripted()
                .map_err(|fault| typein_advice::explain(fault, &run))?;
            run.take_output();
        }
        Ok(run)
    })
}

pub fn png(view: &View<'_>, scale: usize) -> anyhow::Result<Vec<u8>> {
    let [width, height] =
        [view.canvas.width(), view.canvas.height()].map(|size| (size * scale) as u32);
    let mut file = Vec::new();
    PngEncoder::new(&mut file).write_image(
        view.to_rgb(scale).as_flattened(),
        width,
        height,
        ExtendedColorType::Rgb8,
    )?;
    Ok(file)
}
