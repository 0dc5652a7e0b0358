//! The files that a command reads and writes.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use typein_app::{IfExists, Place, Storage, text_in};
use typein_convert::Format;

use crate::disk::{self, Disk, folder_of};

/// A file's bytes, but no more than one past `limit`: enough to tell that it is too large.
pub fn read(path: &Path, limit: usize) -> anyhow::Result<Vec<u8>> {
    (Disk.read(path, limit)).with_context(|| format!("{}: cannot read it", path.display()))
}

pub fn read_text(path: &Path, limit: usize) -> anyhow::Result<String> {
    text_in(path, &read(path, limit)?, limit)
}

/// Whether `path` is a picture or a stand-alone game, or is named as a picture: no place for text.
pub fn is_wrapped(path: &Path) -> bool {
    // A pipe would not give its bytes a second time.
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    typein_convert::is_wrapped(path, file)
}

pub fn ensure_takes_text(path: &Path) -> anyhow::Result<()> {
    ensure!(
        !is_wrapped(path) && Format::of(path) != Some(Format::Page),
        "{}: text cannot be written to a picture, a page or a program\nhint: write a .cart file, and export that",
        path.display()
    );
    Ok(())
}

/// Writes files in a folder, making that. Each one's place is claimed before any is written.
pub fn write_folder(
    folder: &Path,
    files: &[(impl AsRef<Path>, Vec<u8>)],
    force: bool,
    inputs: &[&Path],
) -> anyhow::Result<()> {
    let claim = |name: &Path| {
        let path = folder.join(name);
        let folder = folder_of(&path);
        fs::create_dir_all(folder)
            .with_context(|| format!("{}: cannot make this folder", folder.display()))?;
        Target::claim(&path, force, inputs)
    };
    // From the last, which is the one that users know.
    let targets = files
        .iter()
        .rev()
        .map(|(name, bytes)| Ok((claim(name.as_ref())?, bytes)));
    let targets = targets.collect::<anyhow::Result<Vec<_>>>()?;
    targets
        .iter()
        .rev()
        .try_for_each(|(target, bytes)| target.write(bytes))
}

/// A file that a command may write.
pub struct Target {
    path: PathBuf,
    if_exists: IfExists,
}

impl Target {
    /// Refuses a file with something in it unless `force`, and any of `inputs` even then.
    pub fn claim(path: &Path, force: bool, inputs: &[&Path]) -> anyhow::Result<Self> {
        let name = path.display();
        let Ok(existing) = fs::metadata(path) else {
            if !folder_of(path).is_dir() {
                bail!("{name}: its folder does not exist");
            }
            return Ok(Self {
                path: path.into(),
                if_exists: if force {
                    IfExists::Replace
                } else {
                    IfExists::Refuse
                },
            });
        };
        let real = fs::canonicalize(path).ok();
        if existing.is_dir() {
            bail!("{name}: this is a folder");
        } else if real.is_some()
            && inputs
                .iter()
                .any(|input| fs::canonicalize(input).ok() == real)
        {
            bail!("{name}: this is also being read, so it will not be replaced");
        } else if existing.len() > 0 && !force {
            bail!("{name}: this file exists; add --force to replace it");
        }
        Ok(Self {
            path: path.into(),
            if_exists: IfExists::Replace,
        })
    }

    pub fn write(&self, bytes: &[u8]) -> anyhow::Result<()> {
        self.copy(bytes)
    }

    /// Writes what is too large to hold in memory.
    pub fn copy(&self, source: impl Read) -> anyhow::Result<()> {
        disk::write_from(&self.path, source, self.if_exists)
            .with_context(|| format!("{}: cannot write it", self.path.display()))
    }

    /// For the application to write.
    pub fn place(self) -> Place {
        Place::Exact(self.path, self.if_exists)
    }
}
