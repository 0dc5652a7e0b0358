//! A frame as a PNG.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use typein_machine::View;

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
