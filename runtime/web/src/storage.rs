//! The browser's storage, through two functions of the page's (`page/storage.ts`).

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use typein_app::{Facts, IfExists, Lock, Storage};
use typein_cart::Problem;
use typein_convert::Unwrapped;

#[cfg_attr(target_family = "wasm", link(wasm_import_module = "page"))]
unsafe extern "C" {
    /// Copies as much of a key's value as there is room for. Returns its whole length, or -1. The
    /// value of a key that ends in `/` is the keys in that folder, one to a line.
    fn storage_get(key: *const u8, key_length: usize, value: *mut u8, room: usize) -> isize;
    /// Returns 0, or `FULL`, or anything else if the browser keeps nothing for this page.
    fn storage_set(key: *const u8, key_length: usize, value: *const u8, length: usize) -> u32;
}

const FULL: u32 = 1;

pub struct PageStorage;

fn get(key: &str) -> Option<Vec<u8>> {
    let mut value = Vec::new();
    loop {
        // SAFETY: the page reads the key and writes the value only within the lengths given.
        let length =
            unsafe { storage_get(key.as_ptr(), key.len(), value.as_mut_ptr(), value.len()) };
        let length = usize::try_from(length).ok()?;
        let has_fitted = length <= value.len();
        value.resize(length, 0);
        if has_fitted {
            return Some(value);
        }
    }
}

impl Storage for PageStorage {
    fn read(&self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        get(&path.to_string_lossy()).ok_or(ErrorKind::NotFound.into())
    }

    fn read_cart(&self, _: &Path) -> Result<Unwrapped, Problem> {
        Err(Problem::new(0, "a page has no cart but its own"))
    }

    /// The page gives only UTF-8, and the decoders for other encodings are a sixth of its size.
    fn text(&self, bytes: &[u8]) -> Result<String, Problem> {
        Ok(String::from_utf8_lossy(bytes).into())
    }

    fn write(&self, path: &Path, bytes: &[u8], if_exists: IfExists) -> io::Result<()> {
        let key = path.to_string_lossy();
        if if_exists == IfExists::Refuse && get(&key).is_some() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        // SAFETY: the page reads both only within the lengths given.
        match unsafe { storage_set(key.as_ptr(), key.len(), bytes.as_ptr(), bytes.len()) } {
            0 => Ok(()),
            FULL => Err(io::Error::other("the browser's storage is full")),
            _ => Err(io::Error::other("this browser will not keep it")),
        }
    }

    fn remove(&self, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let keys = get(&format!("{}/", folder.display())).unwrap_or_default();
        String::from_utf8_lossy(&keys)
            .lines()
            .map(PathBuf::from)
            .collect()
    }

    fn facts(&self, path: &Path) -> Option<Facts> {
        let file = get(&path.to_string_lossy());
        let is_file = file.is_some();
        let folder = || get(&format!("{}/", path.display())).filter(|keys| !keys.is_empty());
        file.or_else(folder).map(|value| Facts {
            is_file,
            stamp: crc32fast::hash(&value).into(),
            serial: None,
        })
    }

    /// A browser's locks cannot be waited for here, so the page takes one before it lets a job run.
    fn lock(&self, _: &Path) -> io::Result<Lock> {
        Ok(Box::new(()))
    }
}
