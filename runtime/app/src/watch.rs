//! Notices that a file or a folder has changed.
//!
//! It looks at the path a few times a second. Unlike the system's notifications, that works the
//! same for editors that write in place and those that rename, through links, and on shares.

use std::path::PathBuf;

use crate::home::Home;

const TICKS_BETWEEN_LOOKS: u32 = 4;

pub struct Watch {
    path: PathBuf,
    reported: Option<u64>,
    last_seen: Option<u64>,
    ticks: u32,
}

impl Watch {
    /// Make it before reading the path, so that no change falls between the two.
    pub fn new(path: PathBuf, home: &Home) -> Self {
        let reported = home.storage.facts(&path).map(|facts| facts.stamp);
        Self {
            reported,
            ..Self::due(path)
        }
    }

    /// For a path that has been read already: whatever is there counts as a change.
    pub fn due(path: PathBuf) -> Self {
        Self {
            path,
            reported: None,
            last_seen: None,
            ticks: 0,
        }
    }

    /// Call it at each tick. A change counts once the file has been still for two looks, since an
    /// editor may be halfway through writing it.
    pub fn has_changed(&mut self, home: &Home) -> bool {
        self.ticks = (self.ticks + 1) % TICKS_BETWEEN_LOOKS;
        if self.ticks > 0 {
            return false;
        }
        let stamp = home.storage.facts(&self.path).map(|facts| facts.stamp);
        let is_still = std::mem::replace(&mut self.last_seen, stamp) == stamp;
        is_still && stamp.is_some() && std::mem::replace(&mut self.reported, stamp) != stamp
    }
}
