//! A stand-alone game: this program, then a cart, then a tail that says so.

use std::env;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::Context;
use typein_cart::{MAX_BYTES, Problem};

const MAGIC: [u8; 7] = *b"\0TYPEIN";
const VERSION: u8 = 1;
/// The cart's length and checksum, the version, and the magic word.
const TAIL_BYTES: usize = 4 + 4 + 1 + MAGIC.len();

pub struct Tail {
    length: usize,
    checksum: u32,
    version: u8,
}

impl Tail {
    /// `None` for any other file, which is left at its start.
    pub fn of(mut file: &File) -> Option<Self> {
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

    pub fn cart(&self, mut file: &File) -> Result<Vec<u8>, Problem> {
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
}

/// The running program's path, if it is a stand-alone game.
pub fn alone() -> Option<PathBuf> {
    let path = env::current_exe().ok()?;
    Tail::of(&File::open(&path).ok()?).map(|_| path)
}

/// The running program with `cart` in it, in place of any other.
pub fn holding(cart: &[u8]) -> anyhow::Result<Vec<u8>> {
    let bare = || -> io::Result<Vec<u8>> {
        let mut file = File::open(env::current_exe()?)?;
        let old = Tail::of(&file).map_or(0, |tail| tail.length + TAIL_BYTES);
        let mut program = Vec::new();
        file.read_to_end(&mut program)?;
        program.truncate(program.len().saturating_sub(old));
        Ok(program)
    };
    let program = bare().context("cannot read the typein program itself")?;
    let numbers = [cart.len() as u32, crc32fast::hash(cart)].map(u32::to_be_bytes);
    Ok([&program, cart, numbers.as_flattened(), &[VERSION], &MAGIC].concat())
}

/// Lets whoever may read a file run it.
pub fn make_runnable(path: &Path) -> io::Result<()> {
    let metadata = fs::metadata(path)?;
    #[cfg(unix)]
    if metadata.is_file() {
        use std::os::unix::fs::PermissionsExt;
        let mode = metadata.permissions().mode();
        fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))?;
    }
    Ok(())
}
