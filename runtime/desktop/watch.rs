//! Notices that a file or a folder has changed.
//!
//! It looks at the path a few times a second. Unlike the system's notifications, that works the
//! same for editors that write in place and those that rename, through links, and on shares.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

const TICKS_BETWEEN_LOOKS: u32 = 4;

type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    path: PathBuf,
    reported: Stamp,
    last_seen: Stamp,
    ticks: u32,
}

impl Watch {
    /// Make it before reading the path, so that no change falls between the two.
    pub fn new(path: PathBuf) -> Self {
        let mut watch = Self {
            path,
            reported: None,
            last_seen: None,
            ticks: 0,
        };
        watch.reported = watch.stamp();
        watch
    }

    /// Call it at each tick. A change counts once the file has been still for two looks, since an
    /// editor may be halfway through writing it.
    pub fn has_changed(&mut self) -> bool {
        self.ticks = (self.ticks + 1) % TICKS_BETWEEN_LOOKS;
        if self.ticks > 0 {
            return false;
        }
        let stamp = self.stamp();
        let is_still = std::mem::replace(&mut self.last_seen, stamp) == stamp;
        is_still && stamp.is_some() && std::mem::replace(&mut self.reported, stamp) != stamp
    }

    fn stamp(&self) -> Stamp {
        let metadata = fs::metadata(&self.path).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }
}
