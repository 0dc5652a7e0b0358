//! Storage on a disk, written so that a crash or a full disk leaves what was there.

use std::fs::{self, File, Metadata, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind, Read};
use std::path::{self, Path, PathBuf};
use std::thread;
use std::time::{Duration, UNIX_EPOCH};

use tempfile::TempPath;
use typein_app::{Facts, IfExists, Lock, Storage};
use typein_cart::Problem;
use typein_convert::Unwrapped;

/// A window holds the lock for one small write. One that holds it for longer has been suspended.
const LOCK_TRIES: u32 = 1000;
const BETWEEN_TRIES: Duration = Duration::from_millis(2);
/// As on Linux.
const MOST_LINKS: usize = 40;

pub struct Disk;

impl Storage for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(limit as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn read_cart(&self, path: &Path) -> Result<Unwrapped, Problem> {
        typein_convert::unwrap_cart(path, File::open(path))
    }

    fn write(&self, path: &Path, bytes: &[u8], if_exists: IfExists) -> io::Result<()> {
        write_from(path, bytes, if_exists)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).collect()
    }

    fn facts(&self, path: &Path) -> Option<Facts> {
        let metadata = fs::metadata(path).ok()?;
        let (serial, mut stamp) = (serial(&metadata), DefaultHasher::new());
        (metadata.modified().ok(), metadata.len(), &serial).hash(&mut stamp);
        Some(Facts {
            is_file: metadata.is_file(),
            stamp: stamp.finish(),
            serial,
        })
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let file = File::create(path)?;
        for _ in 0..LOCK_TRIES {
            if take(&file) {
                return Ok(Box::new(file));
            }
            thread::sleep(BETWEEN_TRIES);
        }
        Err(io::Error::new(
            ErrorKind::WouldBlock,
            "another Typein window has locked that folder",
        ))
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let file = File::create(path)?;
        Ok(take(&file).then(|| Box::new(Passing(path.into(), file)) as Lock))
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(follow_links(folder)?)
    }

    /// Lets whoever may read a file run it.
    #[cfg(unix)]
    fn make_runnable(&self, path: &Path) -> io::Result<()> {
        use std::os::unix::fs::PermissionsExt;
        let metadata = fs::metadata(path)?;
        let mode = metadata.permissions().mode();
        match metadata.is_file() {
            true => {
                fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
            }
            false => Ok(()),
        }
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        let path = if path == Path::new("") {
            Path::new(".")
        } else {
            path
        };
        (fs::canonicalize(path).or_else(|_| path::absolute(path))).unwrap_or_else(|_| path.into())
    }
}

/// A disk that has no locks is written without one.
fn take(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// A lock whose file goes with it.
struct Passing(PathBuf, File);

impl Drop for Passing {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
        let _ = self.1.unlock();
    }
}

/// A file's number passes to a new file once it is deleted, but not with its time of birth.
fn serial(metadata: &Metadata) -> Option<String> {
    let born = metadata.created().ok()?.duration_since(UNIX_EPOCH).ok()?;
    #[cfg(unix)]
    let number = std::os::unix::fs::MetadataExt::ino(metadata);
    #[cfg(not(unix))]
    let number = 0;
    Some(format!("{number}-{}", born.as_nanos()))
}

/// Writes a whole file beside `path`, and renames it into place. A link stays a link.
pub fn write_from(path: &Path, mut source: impl Read, if_exists: IfExists) -> io::Result<()> {
    let existing = fs::metadata(path)
        .ok()
        .filter(|_| if_exists == IfExists::Replace);
    match &existing {
        // A pipe or a device is written to, not replaced.
        Some(existing) if !existing.is_file() => {
            return io::copy(&mut source, &mut File::create(path)?).map(drop);
        }
        Some(existing) if existing.permissions().readonly() => {
            return Err(io::Error::new(
                ErrorKind::PermissionDenied,
                "the file is read-only",
            ));
        }
        _ => {}
    }
    let target = follow_links(path)?;
    let folder = folder_of(&target);
    if target != path && !folder.is_dir() {
        let cause = format!("it is a link to {}, whose folder is gone", target.display());
        return Err(io::Error::new(ErrorKind::NotFound, cause));
    }
    // Made as any file is, since a temporary file's own permissions are private.
    let mut fresh = (tempfile::Builder::new().prefix(".typein"))
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        fresh.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(&mut source, fresh.as_file_mut())?;
    fresh.as_file().sync_all()?;
    let fresh = fresh.into_temp_path();
    match if_exists {
        IfExists::Replace => replace(fresh, &target)?,
        IfExists::Refuse => fresh.persist_noclobber(&target)?,
    }
    // So that the new name outlasts a power cut too. Not every system can do this.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Windows refuses while another program has the old file open, as a virus scanner briefly does.
fn replace(mut fresh: TempPath, target: &Path) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_passing = |error: &io::Error| {
        error.kind() == ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    for _ in 0..LOCK_TRIES / 2 {
        match fresh.persist(target) {
            Err(refusal) if cfg!(windows) && is_passing(&refusal.error) => fresh = refusal.path,
            done => return Ok(done?),
        }
        thread::sleep(BETWEEN_TRIES);
    }
    Err(io::Error::new(
        ErrorKind::PermissionDenied,
        "another program has it open",
    ))
}

/// Where a chain of links ends, whether or not anything is there.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("it is a link that leads back to itself"))
}

pub fn folder_of(path: &Path) -> &Path {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_another_program_has_open_is_replaced_once_that_lets_go() {
        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let reader = File::open(&file).unwrap();
        let closing = thread::spawn(|| {
            thread::sleep(Duration::from_millis(100));
            drop(reader);
        });
        Disk.write(&file, b"new", IfExists::Replace).unwrap();
        closing.join().unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
    }

    #[test]
    #[cfg(unix)]
    fn a_link_whose_target_was_deleted_is_written_through_or_names_the_cause() {
        use std::os::unix::fs::symlink;
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for (link, target) in [
            ("one", "two"),
            ("two", "real"),
            ("lost", "gone/real"),
            ("ring", "ring"),
        ] {
            symlink(target, path(link)).unwrap();
        }
        for if_exists in [IfExists::Refuse, IfExists::Replace] {
            Disk.write(&path("one"), b"work", if_exists).unwrap();
            assert!(path("one").is_symlink() && fs::read(path("real")).unwrap() == b"work");
            fs::remove_file(path("real")).unwrap();
            let cause = |link| {
                Disk.write(&path(link), b"", if_exists)
                    .unwrap_err()
                    .to_string()
            };
            assert!(cause("lost").ends_with("gone/real, whose folder is gone"));
            assert!(cause("ring").ends_with("leads back to itself"));
        }
    }

    #[test]
    fn a_read_only_file_is_not_replaced() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut permissions = file.as_file().metadata().unwrap().permissions();
        permissions.set_readonly(true);
        file.as_file().set_permissions(permissions).unwrap();
        let refusal = Disk
            .write(file.path(), b"x", IfExists::Replace)
            .unwrap_err();
        assert_eq!(refusal.to_string(), "the file is read-only");
    }

    #[test]
    fn a_lock_has_one_holder_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        let held = Disk.lock(&path).unwrap();
        assert!(Disk.try_lock(&path).unwrap().is_none());
        let waiter = thread::spawn(move || Disk.lock(&path).is_ok());
        drop(held);
        assert!(waiter.join().unwrap());
    }
}
