//! Gets a cart out of whatever file it came in.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use typein_cart::{MAX_BYTES, Problem, picture};

use super::program::Tail;
use super::{Format, png};

enum Wrapping {
    None,
    Picture,
    Program(Tail),
}

/// The cart's bytes: a text file's own, or those in a picture or a stand-alone game.
pub fn unwrapped(path: &Path) -> Result<Vec<u8>, Problem> {
    let unreadable = |error| Problem::new(0, format!("cannot read it: {error}"));
    match open(path).map_err(unreadable)? {
        (Wrapping::Picture, file) => picture::reveal(&png::read(file)?),
        (Wrapping::Program(tail), file) => tail.cart(file.get_ref()),
        (Wrapping::None, file) => {
            let mut bytes = Vec::new();
            // One byte too many is enough to tell that it is too large.
            let read = file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
            read.map(|_| bytes).map_err(unreadable)
        }
    }
}

/// Whether `path` is a picture or a stand-alone game, or is named as a picture: no place for text.
pub fn is_wrapped(path: &Path) -> bool {
    // A pipe would not give its bytes a second time.
    is_named_png(path)
        || (path.is_file() && !matches!(open(path), Ok((Wrapping::None, _)) | Err(_)))
}

pub fn ensure_takes_text(path: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(
        !is_wrapped(path) && Format::of(path) != Some(Format::Page),
        "{}: text cannot be written to a picture, a page or a program\nhint: write a .cart file, and export that",
        path.display()
    );
    Ok(())
}

fn open(path: &Path) -> io::Result<(Wrapping, BufReader<File>)> {
    let file = File::open(path)?;
    let tail = Tail::of(&file);
    let mut file = BufReader::new(file);
    let wrapping = if is_named_png(path) || file.fill_buf()?.starts_with(png::SIGNATURE) {
        Wrapping::Picture
    } else {
        tail.map_or(Wrapping::None, Wrapping::Program)
    };
    Ok((wrapping, file))
}

fn is_named_png(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("png"))
}
