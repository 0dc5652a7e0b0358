//! Other systems' copies of `typein` in the user's folder, from which games can be made for them.

use std::path::PathBuf;

use anyhow::Context;
use typein_convert::{System, bundle};

use crate::home::Home;

/// One for each system but this one. It may lie loose, or in the folder that its download unpacks to.
pub fn find(home: &Home) -> Vec<(System, PathBuf)> {
    let named_in = |folder: &PathBuf| {
        let mut paths = home.storage.list(folder);
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.to_lowercase().starts_with("typein")
        });
        paths
    };
    let mut paths = named_in(&home.folder);
    paths.extend(paths.iter().flat_map(named_in).collect::<Vec<_>>());
    paths.extend(
        paths
            .iter()
            .map(|app| app.join(bundle::PROGRAM))
            .collect::<Vec<_>>(),
    );
    paths.retain(|path| home.storage.facts(path).is_some_and(|facts| facts.is_file));
    // Of two versions, the later has the later name.
    paths.sort_by(|one, other| other.cmp(one));
    let system_of = |path: &PathBuf| System::of(&home.storage.read(path, 4).ok()?);
    let others = [System::Windows, System::MacOs, System::Linux].into_iter();
    let others = others.filter(|&system| system != System::OWN);
    let found = others.filter_map(|system| {
        let path = paths.iter().find(|path| system_of(path) == Some(system))?;
        Some((system, path.clone()))
    });
    found.collect()
}

pub fn read(system: System, home: &Home) -> anyhow::Result<Vec<u8>> {
    let found = find(home).into_iter().find(|&(own, _)| own == system);
    let (_, path) = found.with_context(|| format!("the program for {} has gone", system.name()))?;
    let bytes = home
        .read(&path, System::MAX_PROGRAM_BYTES)?
        .unwrap_or_default();
    System::of_typein(&bytes).with_context(|| path.display().to_string())?;
    Ok(bytes)
}
