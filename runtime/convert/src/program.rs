//! A stand-alone game: this program, then a cart, then a tail that says so.

use std::io::{Cursor, Read, Seek, SeekFrom};

use typein_cart::{MAX_BYTES, Problem};

const MAGIC: [u8; 7] = *b"\0TYPEIN";
const VERSION: u8 = 1;
/// The cart's length and checksum, the version, and the magic word.
const TAIL_BYTES: usize = 4 + 4 + 1 + MAGIC.len();
/// Between the program and the cart there may be a mark: its text, and then this word.
const MARK_MAGIC: [u8; 7] = *b"\0SAVEID";
const MARK_BYTES: usize = 32;

pub struct Tail {
    length: usize,
    checksum: u32,
    version: u8,
}

impl Tail {
    /// `None` for any other file, which is left at its start.
    pub fn of(file: &mut (impl Read + Seek)) -> Option<Self> {
        let mut tail = [0; TAIL_BYTES];
        file.seek(SeekFrom::End(-(TAIL_BYTES as i64))).ok()?;
        file.read_exact(&mut tail).and(file.rewind()).ok()?;
        let (length, rest) = tail.strip_suffix(&MAGIC)?.split_first_chunk()?;
        let (checksum, rest) = rest.split_first_chunk()?;
        Some(Self {
            length: u32::from_be_bytes(*length) as usize,
            checksum: u32::from_be_bytes(*checksum),
            version: *rest.first()?,
        })
    }

    pub fn cart(&self, file: &mut (impl Read + Seek)) -> Result<Vec<u8>, Problem> {
        if self.version > VERSION {
            return Err(
                Problem::new(0, "a newer Typein made this program").with_hint("update Typein")
            );
        }
        let mut cart = vec![0; self.length.min(MAX_BYTES)];
        let read = file
            .seek(SeekFrom::End(-((cart.len() + TAIL_BYTES) as i64)))
            .and_then(|_| file.read_exact(&mut cart));
        if read.is_err() || crc32fast::hash(&cart) != self.checksum {
            return Err(Problem::new(0, "the cart in this program is damaged"));
        }
        Ok(cart)
    }

    /// The [mark](crate::Export::mark) that it was exported with. Anyone can write one, so it
    /// counts only in the program that is running, which could do as it liked anyway.
    pub fn mark(&self, file: &mut (impl Read + Seek)) -> Option<String> {
        let mut marked = [0; MARK_BYTES + MARK_MAGIC.len()];
        let from_end = marked.len() + self.length + TAIL_BYTES;
        file.seek(SeekFrom::End(-(from_end as i64))).ok()?;
        file.read_exact(&mut marked).ok()?;
        String::from_utf8(marked.strip_suffix(&MARK_MAGIC)?.into()).ok()
    }
}

/// `program` with `cart` in it, in place of any other.
pub(crate) fn holding(mut program: Vec<u8>, cart: &[u8], mark: Option<&str>) -> Vec<u8> {
    let file = &mut Cursor::new(&program);
    let old = Tail::of(file).map_or(0, |tail| {
        let marked = tail
            .mark(file)
            .map_or(0, |mark| mark.len() + MARK_MAGIC.len());
        marked + tail.length + TAIL_BYTES
    });
    open_no_terminal(&mut program);
    program.truncate(program.len().saturating_sub(old));
    if let Some(mark) = mark.filter(|mark| mark.len() == MARK_BYTES) {
        program.extend([mark.as_bytes(), &MARK_MAGIC].concat());
    }
    let numbers = [cart.len() as u32, crc32fast::hash(cart)].map(u32::to_be_bytes);
    program.extend([cart, numbers.as_flattened(), &[VERSION], &MAGIC].concat());
    program
}

/// Marks a program for Windows as one with windows only. Any other is left as it is.
fn open_no_terminal(program: &mut [u8]) -> Option<()> {
    const HEADER_AT: usize = 0x3c;
    const SUBSYSTEM: usize = 92;
    const GRAPHICAL: u8 = 2;
    let start = program
        .get(HEADER_AT..)
        .filter(|_| program.starts_with(b"MZ"))?;
    let start = u32::from_le_bytes(*start.first_chunk()?) as usize;
    let header = program
        .get_mut(start..)
        .filter(|it| it.starts_with(b"PE\0\0"))?;
    *header.get_mut(SUBSYSTEM)? = GRAPHICAL;
    Some(())
}
