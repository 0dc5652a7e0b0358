//! The browser's storage as a folder. What a desktop would leave for the user to fetch is downloaded.

use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};

use typein_app::{Facts, IfExists, Lock, Storage};
use typein_cart::Problem;
use typein_convert::Unwrapped;

use crate::calls::{Call, Refusal, call};

pub const HOME: &str = "typein";
const DOWNLOADS: &str = "typein/shared";
const CAPTURES: &str = "typein/captures";

pub struct PageStorage {
    /// Its host may forbid downloads, and nothing says so.
    pub is_framed: bool,
}

fn ask(what: Call, path: &Path, bytes: &[u8]) -> io::Result<Vec<u8>> {
    call(what, &path.to_string_lossy(), bytes).map_err(|refusal| match refusal {
        Refusal::No => ErrorKind::NotFound.into(),
        Refusal::Full => io::Error::other("the browser's storage is full"),
        Refusal::Forbidden => io::Error::other("this browser will not keep it"),
    })
}

fn download_name(path: &Path) -> Option<&Path> {
    [DOWNLOADS, CAPTURES]
        .iter()
        .find_map(|folder| path.strip_prefix(folder).ok())
}

impl Storage for PageStorage {
    fn read(&self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        ask(Call::Get, path, &[])
    }

    fn read_cart(&self, path: &Path) -> Result<Unwrapped, Problem> {
        typein_convert::unwrap_cart(path, self.read(path, 0).map(Cursor::new))
    }

    fn write(&self, path: &Path, bytes: &[u8], if_exists: IfExists) -> io::Result<()> {
        if let Some(name) = download_name(path) {
            return ask(Call::Download, name, bytes).map(drop);
        }
        if if_exists == IfExists::Refuse && self.facts(path).is_some() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let text =
            str::from_utf8(bytes).map_err(|_| io::Error::other("a browser keeps only text"))?;
        ask(Call::Set, path, text.as_bytes()).map(drop)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        ask(Call::Remove, path, &[]).map(drop)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let keys = self.read(&folder.join(""), 0).unwrap_or_default();
        String::from_utf8_lossy(&keys)
            .lines()
            .map(PathBuf::from)
            .collect()
    }

    fn facts(&self, path: &Path) -> Option<Facts> {
        let stamp = |path: &Path| ask(Call::Stamp, path, &[]).ok();
        let file = stamp(path);
        let is_file = file.is_some();
        file.or_else(|| stamp(&path.join(""))).map(|stamp| Facts {
            is_file,
            stamp: crc32fast::hash(&stamp).into(),
            serial: None,
        })
    }

    /// A browser's locks cannot be waited for here, so the page takes one before it lets a job run.
    fn lock(&self, _: &Path) -> io::Result<Lock> {
        Ok(Box::new(()))
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        match ask(Call::Lock, path, &[]) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            taken => taken.map(|_| Some(Box::new(Held(path.into())) as Lock)),
        }
    }

    fn describe(&self, path: &Path) -> String {
        let name = path.file_name().unwrap_or_default().display();
        match download_name(path) {
            Some(_) if self.is_framed => format!(
                "{name} in your downloads, unless this site forbids that. Share can also copy it as text"
            ),
            Some(_) => format!("{name} in your downloads"),
            None => format!("{name} in your carts"),
        }
    }
}

struct Held(PathBuf);

impl Drop for Held {
    fn drop(&mut self) {
        let _ = ask(Call::Remove, &self.0, &[]);
    }
}
