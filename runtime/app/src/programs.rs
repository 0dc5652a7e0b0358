//! Copies of `typein` for other systems, from which games can be made for those.

use std::path::{Path, PathBuf};

use anyhow::Context;
use typein_convert::{System, bundle};

use crate::home::Home;
use crate::storage::Storage;

/// Those in a folder: loose, or as a download unpacks. Of two versions, the later comes last.
pub fn within(folder: &Path, storage: &dyn Storage) -> Vec<(System, PathBuf)> {
    let named_in = |folder: &PathBuf| {
        let mut paths = storage.list(folder);
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.to_lowercase().starts_with("typein")
        });
        paths
    };
    let mut paths = vec![folder.to_owned()];
    for _ in 0..2 {
        paths.extend(paths.iter().flat_map(named_in).collect::<Vec<_>>());
    }
    paths.extend(
        paths
            .iter()
            .map(|app| app.join(bundle::PROGRAM))
            .collect::<Vec<_>>(),
    );
    paths.sort();
    paths.dedup();
    let identify = |path: PathBuf| {
        storage.facts(&path).filter(|facts| facts.is_file)?;
        System::of(&storage.read(&path, 4).ok()?)?;
        let program = storage.read(&path, System::MAX_PROGRAM_BYTES).ok()?;
        Some((System::of_typein(&program).ok()?, path))
    };
    paths.into_iter().filter_map(identify).collect()
}

/// This system, and those whose programs are in the user's folder.
pub(crate) fn systems(home: &Home) -> Vec<System> {
    let found = within(&home.folder, &*home.storage);
    let is_other =
        |system: &System| *system != System::OWN && found.iter().any(|(own, _)| own == system);
    let others = [System::Windows, System::MacOs, System::Linux].into_iter();
    [System::OWN]
        .into_iter()
        .chain(others.filter(is_other))
        .collect()
}

pub(crate) fn read(system: System, home: &Home) -> anyhow::Result<Vec<u8>> {
    let mut found = within(&home.folder, &*home.storage).into_iter();
    let gone = || format!("the program for {} has gone", system.name());
    let (_, path) = found.rfind(|&(own, _)| own == system).with_context(gone)?;
    home.read(&path, System::MAX_PROGRAM_BYTES)?
        .with_context(gone)
}
