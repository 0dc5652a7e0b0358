//! Gets a cart out of whatever file it came in.

use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use typein_cart::{MAX_BYTES, Problem, picture};

use crate::program::Tail;
use crate::{link, page, png};

pub struct Unwrapped {
    pub text: String,
    /// As it was saved: a text file's own, or those in a picture, a link or a stand-alone game.
    pub bytes: Vec<u8>,
    pub was_wrapped: bool,
}

enum Wrapping {
    None,
    Picture,
    Page,
    Archive,
    Program(Tail),
}

/// The cart in `file`, which has been opened from `path`.
pub fn unwrap_cart(path: &Path, file: io::Result<impl Read + Seek>) -> Result<Unwrapped, Problem> {
    let unreadable = |error| Problem::new(0, format!("cannot read it: {error}"));
    let (wrapping, mut file) = file.and_then(|file| look(path, file)).map_err(unreadable)?;
    let mut bytes = match &wrapping {
        Wrapping::Picture => picture::reveal(&png::read(file)?)?,
        Wrapping::Program(tail) => tail.cart(&mut file)?,
        Wrapping::Page => page::game_in(file)?.into(),
        Wrapping::Archive => {
            return Err(Problem::new(0, "this is a ZIP file")
                .with_hint("unpack it, and open what is inside"));
        }
        Wrapping::None => {
            let mut bytes = Vec::new();
            // One byte too many is enough to tell that it is too large.
            let read = file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
            read.map(|_| bytes).map_err(unreadable)?
        }
    };
    let mut was_wrapped = !matches!(wrapping, Wrapping::None);
    let mut text = typein_cart::decode(&bytes)?;
    if !was_wrapped && link::is_all_of(&text) {
        bytes = link::read(&text)?;
        (text, was_wrapped) = (typein_cart::decode(&bytes)?, true);
    }
    Ok(Unwrapped {
        text,
        bytes,
        was_wrapped,
    })
}

/// Whether `path` is named as a picture, or its `file` is one, a link or a stand-alone game.
pub fn is_wrapped(path: &Path, file: Option<impl Read + Seek>) -> bool {
    let found = file.and_then(|file| look(path, file).ok());
    let holds_a_cart = |(wrapping, mut file): (Wrapping, BufReader<_>)| {
        let is_link = |start| link::is_all_of(&String::from_utf8_lossy(start));
        !matches!(wrapping, Wrapping::None) || file.fill_buf().is_ok_and(is_link)
    };
    is_named_png(path) || found.is_some_and(holds_a_cart)
}

fn look<File: Read + Seek>(path: &Path, mut file: File) -> io::Result<(Wrapping, BufReader<File>)> {
    let tail = Tail::of(&mut file);
    let mut file = BufReader::new(file);
    let wrapping = if is_named_png(path) || file.fill_buf()?.starts_with(png::SIGNATURE) {
        Wrapping::Picture
    } else if file.fill_buf()?.starts_with(b"<!DOCTYPE html>") {
        Wrapping::Page
    } else if file.fill_buf()?.starts_with(b"PK\x03\x04") {
        Wrapping::Archive
    } else {
        tail.map_or(Wrapping::None, Wrapping::Program)
    };
    Ok((wrapping, file))
}

fn is_named_png(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("png"))
}
