//! Whether this program is a stand-alone game: a copy of `typein` with a cart in it, or in its bundle.

use std::env;
use std::fs::{self, File};
use std::path::PathBuf;

use typein_convert::bundle;
use typein_convert::program::Tail;

pub struct Game {
    /// The file that its cart is in.
    pub path: PathBuf,
    /// The mark that it was exported with.
    pub mark: Option<String>,
}

pub fn game() -> Option<Game> {
    let path = env::current_exe().ok()?;
    let mut file = File::open(&path).ok()?;
    if let Some(tail) = Tail::of(&mut file) {
        let mark = tail.mark(&mut file);
        return Some(Game { path, mark });
    }
    let app = path
        .ancestors()
        .nth(3)
        .filter(|app| app.join(bundle::PROGRAM) == path)?;
    let mark = fs::read_to_string(app.join(bundle::MARK))
        .ok()
        .filter(|mark| !mark.is_empty());
    let path = app.join(bundle::CART);
    path.is_file().then_some(Game { path, mark })
}
