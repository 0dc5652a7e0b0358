//! `typein export --exe`.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use typein_app::{CartFile, Storage, programs};
use typein_convert::{Format, Materials, System, archive, bundle};

use super::files::{self, Target};
use crate::disk::Disk;
use crate::materials;

/// The `typein` that a game is made from.
pub struct Program {
    path: PathBuf,
    bytes: Vec<u8>,
    system: System,
}

impl Program {
    /// Without `with`, it is this one.
    pub fn read(with: Option<&Path>) -> anyhow::Result<Self> {
        let path = match with {
            Some(folder) if folder.is_dir() => {
                let found = programs::within(folder, &Disk).pop().map(|(_, path)| path);
                found.with_context(|| {
                    format!("{}: there is no Typein in this folder", folder.display())
                })?
            }
            Some(path) => path.into(),
            None => env::current_exe().context("cannot find the typein program itself")?,
        };
        let bytes = files::read(&path, System::MAX_PROGRAM_BYTES)?;
        let system = System::of_typein(&bytes).with_context(|| path.display().to_string())?;
        Ok(Self {
            path,
            bytes,
            system,
        })
    }

    /// `output`, with the ending that the system needs.
    pub fn name_for(&self, output: &Path) -> anyhow::Result<PathBuf> {
        let (name, own) = (output.display(), self.system.name());
        let ends_in = |ending| {
            output
                .components()
                .as_path()
                .to_string_lossy()
                .to_lowercase()
                .ends_with(ending)
        };
        for (system, program) in [
            (System::Windows, "typein.exe"),
            (System::MacOs, "Typein.app"),
        ] {
            if system != self.system && ends_in(system.ending()) {
                let wanted = system.name();
                bail!(
                    "{name}: this name is for {wanted}, but the program would be for {own}\n\
                     hint: unpack Typein's download for {wanted}, and add `--with {program}`"
                );
            }
        }
        let is_named = ends_in(self.system.ending()) || ends_in(".zip");
        let mut name = output.components().as_path().as_os_str().to_owned();
        name.push(if is_named { "" } else { self.system.ending() });
        Ok(name.into())
    }

    pub fn write_game(
        self,
        cart: &CartFile,
        mark: Option<&str>,
        output: &Path,
        force: bool,
    ) -> anyhow::Result<()> {
        let own = env::current_exe().ok();
        let inputs: Vec<_> = cart
            .origin
            .path()
            .into_iter()
            .chain([&*self.path])
            .chain(own.as_deref())
            .collect();
        let ends_in = |ending| {
            output
                .extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(ending))
        };
        if !ends_in("app") {
            let target = Target::claim(output, force, &inputs)?;
            let game = materials::lend(|materials| {
                let program = &|| Ok(self.bytes.clone());
                cart.export(
                    Format::Program(self.system),
                    mark,
                    &Materials {
                        program,
                        ..*materials
                    },
                )
            })?;
            if !ends_in("zip") {
                target.write(&game)?;
                return Ok(Disk.make_runnable(output)?);
            }
            let name = output.file_stem().unwrap_or_default().display();
            return match self.system {
                System::MacOs => target.write(&game),
                system => target.write(&archive::zip(&[(
                    format!("{name}{}", system.ending()),
                    game,
                )])?),
            };
        }
        let contents = cart.convert(mark, |export| {
            export.check()?;
            Ok(bundle::files(export, self.bytes))
        })?;
        files::write_folder(output, &contents, force, &inputs)?;
        Ok(Disk.make_runnable(&output.join(bundle::PROGRAM))?)
    }
}
