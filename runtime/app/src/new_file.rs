//! A file that the user has asked for: a capture, an export, a recording or a copy of a cart.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::storage::{IfExists, Storage};

pub struct NewFile {
    pub place: Place,
    pub bytes: Vec<u8>,
    pub is_program: bool,
}

#[derive(Clone, Debug)]
pub enum Place {
    /// `name.ending`, or else `name-2.ending` and so on. It replaces nothing, and a file that
    /// already has these very bytes will do.
    Numbered {
        folder: PathBuf,
        name: String,
        ending: String,
    },
    Exact(PathBuf, IfExists),
}

impl Place {
    /// `title` may be any text.
    pub fn numbered(folder: PathBuf, title: &str, ending: &str) -> Self {
        Self::Numbered {
            folder,
            name: typein_convert::file_stem(title),
            ending: ending.into(),
        }
    }

    /// The name that it asks for.
    pub fn file_name(&self) -> String {
        match self {
            Self::Numbered { name, ending, .. } => format!("{name}{ending}"),
            Self::Exact(path, _) => path.file_name().unwrap_or_default().display().to_string(),
        }
    }

    /// The same name in another folder.
    pub fn moved_to(&self, folder: &Path) -> Self {
        let file = self.file_name();
        let (title, ending) = file.split_at(file.find('.').unwrap_or(file.len()));
        Self::Numbered {
            folder: folder.into(),
            name: title.into(),
            ending: ending.into(),
        }
    }

    /// Returns where the bytes now are.
    pub fn write(&self, bytes: &[u8], storage: &dyn Storage) -> anyhow::Result<PathBuf> {
        match self {
            Self::Exact(path, if_exists) => (storage.write(path, bytes, *if_exists))
                .map(|()| path.clone())
                .with_context(|| format!("{}: cannot write it", path.display())),
            Self::Numbered {
                folder,
                name,
                ending,
            } => write_numbered(folder, name, ending, bytes, storage)
                .with_context(|| format!("cannot write in {}", folder.display())),
        }
    }
}

fn write_numbered(
    folder: &Path,
    name: &str,
    ending: &str,
    bytes: &[u8],
    storage: &dyn Storage,
) -> io::Result<PathBuf> {
    storage.make_folder(folder)?;
    let taken = storage.list(folder);
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(match number {
            1 => format!("{name}{ending}"),
            _ => format!("{name}-{number}{ending}"),
        });
        if !taken.contains(&path) {
            match storage.write(&path, bytes, IfExists::Refuse) {
                // Another window was quicker.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                written => return written.map(|()| path),
            }
        } else if storage.facts(&path).is_some_and(|facts| facts.is_file)
            && (storage.read(&path, bytes.len())).is_ok_and(|old| old == bytes)
        {
            return Ok(path);
        }
    }
}

impl NewFile {
    pub fn new(place: Place, bytes: Vec<u8>) -> Self {
        Self {
            place,
            bytes,
            is_program: false,
        }
    }

    /// Writes it at `place`, which need not be its own.
    pub fn write_at(&self, place: &Place, storage: &dyn Storage) -> anyhow::Result<PathBuf> {
        let path = place.write(&self.bytes, storage)?;
        if self.is_program {
            storage.make_runnable(&path)?;
        }
        Ok(path)
    }
}
