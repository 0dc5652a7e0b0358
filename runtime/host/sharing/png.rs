//! PNG files to pixels and back.

use std::io::{BufRead, ErrorKind, Seek};

use png::{ColorType, Decoder, DecodingError, Encoder, Limits, Transformations};
use typein_cart::Problem;
use typein_cart::picture::Picture;
use typein_machine::{Canvas, Palette};

pub const SIGNATURE: &[u8] = b"\x89PNG";
/// The largest picture at 16 bits with opacity and no compression, and some to spare.
const MAX_FILE_BYTES: u64 = 10 * Picture::MAX_PIXELS as u64;
/// For the decoder's own buffers.
const LIMITS: Limits = Limits { bytes: 8 << 20 };

/// Reads any kind of PNG. Its size is checked before anything is unpacked.
pub fn read(file: impl BufRead + Seek) -> Result<Picture, Problem> {
    let mut file = file.take(MAX_FILE_BYTES);
    let start = file.fill_buf().map_err(|error| unreadable(error.into()))?;
    if !start.starts_with(SIGNATURE) {
        return Err(Problem::new(0, "this is not a PNG file")
            .with_hint("some sites turn pictures into JPEG or WebP; ask for the original"));
    }
    let mut decoder = decoder(
        &mut file,
        Transformations::ALPHA | Transformations::STRIP_16,
    );
    let info = decoder.read_header_info().map_err(unreadable)?;
    let (width, height) = (info.width as usize, info.height as usize);
    let is_indexed = info.color_type == ColorType::Indexed;
    if width.saturating_mul(height) > Picture::MAX_PIXELS {
        let message = format!(
            "this picture is {width}x{height}, which is too large for a cart or a sprite sheet"
        );
        return Err(
            Problem::new(0, message).with_hint("if it has been resized, ask for the original")
        );
    }
    let (frame, samples) = first_frame(decoder).map_err(unreadable)?;
    let pixels = match frame.color_type {
        ColorType::GrayscaleAlpha => (samples.as_chunks().0.iter())
            .map(|&[grey, opacity]| [grey, grey, grey, opacity])
            .collect(),
        _ => samples.as_chunks().0.to_vec(),
    };
    drop(samples);
    let numbers = is_indexed.then(|| numbers(file)).transpose();
    Ok(Picture {
        width: frame.width as usize,
        height: frame.height as usize,
        pixels,
        numbers: numbers.map_err(unreadable)?.unwrap_or_default(),
    })
}

/// An indexed file's pixels as places in its palette, which the decoder gives only packed.
fn numbers(mut file: impl BufRead + Seek) -> Result<Vec<u8>, DecodingError> {
    file.rewind()?;
    let (frame, packed) = first_frame(decoder(file, Transformations::IDENTITY))?;
    let depth = frame.bit_depth as usize;
    let rows = packed.chunks(frame.line_size).flat_map(|row| {
        let bits = (0..frame.width as usize).map(move |x| x * depth);
        bits.map(move |bit| row[bit / 8] << (bit % 8) >> (8 - depth))
    });
    Ok(rows.collect())
}

fn decoder<R: BufRead + Seek>(file: R, transformations: Transformations) -> Decoder<R> {
    let mut decoder = Decoder::new_with_limits(file, LIMITS);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(transformations);
    decoder
}

fn first_frame(
    decoder: Decoder<impl BufRead + Seek>,
) -> Result<(png::OutputInfo, Vec<u8>), DecodingError> {
    let mut reader = decoder.read_info()?;
    let mut samples = vec![
        0;
        reader
            .output_buffer_size()
            .ok_or(DecodingError::LimitsExceeded)?
    ];
    let frame = reader.next_frame(&mut samples)?;
    samples.truncate(frame.buffer_size());
    Ok((frame, samples))
}

fn unreadable(error: DecodingError) -> Problem {
    let message = match error {
        DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            "this picture is damaged: its end is missing".into()
        }
        DecodingError::IoError(error) => format!("cannot read it: {error}"),
        DecodingError::LimitsExceeded => "this picture takes too much memory to read".into(),
        error => format!("this picture is damaged: {error}"),
    };
    Problem::new(0, message)
}

pub fn write(picture: &Picture) -> anyhow::Result<Vec<u8>> {
    encode(
        (picture.width, picture.height),
        picture.pixels.as_flattened(),
        |encoder| encoder.set_color(ColorType::Rgba),
    )
}

/// With the palette in its order and colour 0 transparent, as a paint program wants it.
pub fn write_indexed(canvas: &Canvas, palette: &Palette) -> anyhow::Result<Vec<u8>> {
    encode(
        (canvas.width(), canvas.height()),
        canvas.pixels(),
        |encoder| {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(palette.0.as_flattened().to_vec());
            encoder.set_trns(vec![0]);
        },
    )
}

fn encode(
    (width, height): (usize, usize),
    samples: &[u8],
    describe: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> anyhow::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width.try_into()?, height.try_into()?);
    describe(&mut encoder);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(samples)?;
    writer.finish()?;
    Ok(file)
}
