//! PNG files to pixels and back.

use std::io::{BufRead, ErrorKind, Seek};

use png::{
    ColorType, Compression, Decoder, DecodingError, Encoder, Info, Limits, OutputInfo,
    Transformations,
};
use typein_cart::Problem;
use typein_cart::picture::{Picture, Rgba};
use typein_machine::{Canvas, Palette, Rgb};

use crate::error::Error;

pub const SIGNATURE: &[u8] = b"\x89PNG";
/// The largest picture at 16 bits with opacity and no compression, and some to spare.
pub const MAX_FILE_BYTES: usize = 10 * Picture::MAX_PIXELS;
/// For the decoder's own buffers.
const LIMITS: Limits = Limits { bytes: 8 << 20 };
/// A cart's picture with more pixels was enlarged to fit its data, which will not compress again.
const MOSTLY_NOISE: usize = 1 << 19;

/// Reads any kind of PNG. Its size is checked before anything is unpacked.
pub fn read(file: impl BufRead + Seek) -> Result<Picture, Problem> {
    let mut file = file.take(MAX_FILE_BYTES as u64);
    let start = file.fill_buf().map_err(|error| unreadable(error.into()))?;
    if !start.starts_with(SIGNATURE) {
        return Err(Problem::new(0, "this is not a PNG file")
            .with_hint("some sites turn pictures into JPEG or WebP; ask for the original"));
    }
    let mut decoder = Decoder::new_with_limits(file, LIMITS);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let info = decoder.read_header_info().map_err(unreadable)?;
    let (width, height) = (info.width as usize, info.height as usize);
    if width.saturating_mul(height) > Picture::MAX_PIXELS {
        let message = format!(
            "this picture is {width}x{height}, which is too large for a cart or a sprite sheet"
        );
        return Err(
            Problem::new(0, message).with_hint("if it has been resized, ask for the original")
        );
    }
    // An indexed file is left as it is, for the sake of its numbers.
    if info.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    first_frame(decoder).map_err(unreadable)
}

fn first_frame(decoder: Decoder<impl BufRead + Seek>) -> Result<Picture, DecodingError> {
    let mut reader = decoder.read_info()?;
    let size = reader.output_buffer_size();
    let mut samples = vec![0; size.ok_or(DecodingError::LimitsExceeded)?];
    let frame = reader.next_frame(&mut samples)?;
    samples.truncate(frame.buffer_size());
    let mut numbers = Vec::new();
    let pixels = match frame.color_type {
        ColorType::Indexed => {
            numbers = unpacked(&samples, &frame);
            numbers
                .iter()
                .map(|&number| look_up(number, reader.info()))
                .collect()
        }
        ColorType::GrayscaleAlpha => (samples.as_chunks().0.iter())
            .map(|&[grey, opacity]| [grey, grey, grey, opacity])
            .collect(),
        _ => samples.as_chunks().0.to_vec(),
    };
    Ok(Picture {
        width: frame.width as usize,
        height: frame.height as usize,
        pixels,
        numbers,
    })
}

/// A byte for each pixel, from rows that may have several in a byte.
fn unpacked(samples: &[u8], frame: &OutputInfo) -> Vec<u8> {
    let depth = frame.bit_depth as usize;
    let rows = samples.chunks(frame.line_size).flat_map(|row| {
        let bits = (0..frame.width as usize).map(move |x| x * depth);
        bits.map(move |bit| row[bit / 8] << (bit % 8) >> (8 - depth))
    });
    rows.collect()
}

/// Black past the end of the file's palette, as in a browser.
fn look_up(number: u8, info: &Info) -> Rgba {
    let number = usize::from(number);
    let colors = info.palette.as_deref().unwrap_or_default().as_chunks().0;
    let [red, green, blue] = colors.get(number).copied().unwrap_or_default();
    let opacity = info.trns.as_deref().and_then(|all| all.get(number));
    [red, green, blue, opacity.copied().unwrap_or(u8::MAX)]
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

pub fn write(picture: &Picture) -> Result<Vec<u8>, Error> {
    encode(
        (picture.width, picture.height),
        picture.pixels.as_flattened(),
        |encoder| {
            encoder.set_color(ColorType::Rgba);
            if picture.pixels.len() > MOSTLY_NOISE {
                encoder.set_compression(Compression::Fast);
            }
        },
    )
}

/// With the palette in its order and colour 0 transparent, as a paint program wants it.
pub fn write_indexed(canvas: &Canvas, palette: &Palette) -> Result<Vec<u8>, Error> {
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

pub(crate) fn write_rgb(size: (usize, usize), pixels: &[Rgb]) -> Result<Vec<u8>, Error> {
    encode(size, pixels.as_flattened(), |encoder| {
        encoder.set_color(ColorType::Rgb);
        encoder.set_compression(Compression::Fast);
    })
}

fn encode(
    (width, height): (usize, usize),
    samples: &[u8],
    describe: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width.try_into()?, height.try_into()?);
    describe(&mut encoder);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(samples)?;
    writer.finish()?;
    Ok(file)
}
