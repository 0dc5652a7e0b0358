//! Reading with a limit, and writing so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

/// A file's bytes, but no more than one past `limit`: enough to tell that it is too large.
pub fn read(path: &Path, limit: usize) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("{}: cannot read it", path.display()))?;
    Ok(bytes)
}

pub fn read_text(path: &Path, limit: usize) -> anyhow::Result<String> {
    let bytes = read(path, limit)?;
    if bytes.len() > limit {
        bail!(
            "{}: this is larger than the limit of {} KiB",
            path.display(),
            limit / 1024
        );
    }
    typein_cart::unicode(&bytes)
        .map_err(|problem| crate::report::in_file(&path.display().to_string(), "", problem))
}

/// A file that a command may write.
pub struct Target {
    path: PathBuf,
    replace: bool,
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
                replace: force,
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
            replace: true,
        })
    }

    pub fn write(&self, bytes: &[u8]) -> anyhow::Result<()> {
        self.copy(bytes)
    }

    /// Writes what is too large to hold in memory.
    pub fn copy(&self, source: impl Read) -> anyhow::Result<()> {
        copy(&self.path, source, self.replace)
            .with_context(|| format!("{}: cannot write it", self.path.display()))
    }
}

/// Writes a whole file beside `path` and renames it into place, so that a crash or a full disk
/// leaves the old one. Unless `replace`, it fails if the file exists.
pub fn write(path: &Path, bytes: &[u8], replace: bool) -> io::Result<()> {
    copy(path, bytes, replace)
}

fn copy(path: &Path, mut source: impl Read, replace: bool) -> io::Result<()> {
    let existing = fs::metadata(path).ok().filter(|_| replace);
    let path = match &existing {
        // A pipe or a device is written to, not replaced.
        Some(existing) if !existing.is_file() => {
            return io::copy(&mut source, &mut File::create(path)?).map(drop);
        }
        Some(existing) if existing.permissions().readonly() => {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "the file is read-only",
            ));
        }
        // A link stays a link.
        Some(_) => fs::canonicalize(path)?,
        None => path.into(),
    };
    // Made as any file is, since a temporary file's own permissions are private.
    let mut fresh = tempfile::Builder::new()
        .prefix(".typein")
        .make_in(folder_of(&path), |path| File::create_new(path))?;
    if let Some(existing) = existing {
        fresh.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(&mut source, fresh.as_file_mut())?;
    fresh.as_file().sync_all()?;
    if replace {
        fresh.persist(path)
    } else {
        fresh.persist_noclobber(path)
    }?;
    Ok(())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
