//! Whether this program is a stand-alone game: a copy of `typein` with a cart in it.

use std::env;
use std::fs::File;
use std::path::PathBuf;

use typein_convert::program::Tail;

/// The running program's path, if it is one.
pub fn own_file() -> Option<PathBuf> {
    open().map(|(path, ..)| path)
}

/// The mark that it was exported with.
pub fn mark() -> Option<String> {
    let (_, mut file, tail) = open()?;
    tail.mark(&mut file)
}

fn open() -> Option<(PathBuf, File, Tail)> {
    let path = env::current_exe().ok()?;
    let mut file = File::open(&path).ok()?;
    let tail = Tail::of(&mut file)?;
    Some((path, file, tail))
}
