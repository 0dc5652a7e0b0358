//! What the test programs share: running carts, running the binary, and golden pictures.
#![allow(dead_code, clippy::unwrap_used)] // Each program uses a part.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use image::RgbImage;
use tempfile::TempDir;
use typein_console::{Alarm, Fault, Replay, Run};
use typein_machine::View;

/// A path in the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn bundled(name: &str) -> String {
    fs::read_to_string(project(&format!("carts/{name}.cart"))).unwrap()
}

/// The files in a folder of the project that have this extension, in order.
pub fn files_in(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(project("").join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = entries
        .filter(|path| path.extension().unwrap_or_default() == extension)
        .collect();
    paths.sort();
    paths
}

/// A cart that has run in this process, and what it logged.
pub struct Played {
    pub run: Run,
    pub log: String,
}

impl Played {
    pub fn start(source: &str, replay: &str) -> Result<Self, Fault> {
        let run = typein_advice::start(source, Replay::parse(replay).unwrap(), &Alarm::default())?;
        Ok(Self {
            run,
            log: String::new(),
        })
    }

    /// Runs until `steps` are over in all, or the cart quits.
    pub fn until(&mut self, steps: u64) -> Result<(), Fault> {
        while self.run.console().steps() < steps && !self.run.console().has_quit() {
            self.run
                .step_scripted()
                .map_err(|fault| typein_advice::explain(fault, &self.run))?;
            self.log += &self.run.take_output().log;
        }
        Ok(())
    }
}

/// Runs a cart for `steps`, following the text of a replay.
pub fn play(source: &str, replay: &str, steps: u64) -> Result<Played, Fault> {
    let mut played = Played::start(source, replay)?;
    played.until(steps).map(|()| played)
}

pub fn picture(view: &View, scale: usize) -> RgbImage {
    let [width, height] =
        [view.canvas.width(), view.canvas.height()].map(|size| (size * scale) as u32);
    RgbImage::from_raw(width, height, view.to_rgb(scale).into_flattened()).unwrap()
}

/// Whether `TYPEIN_BLESS=1` asks for golden and generated files to be rewritten.
pub fn blessing() -> bool {
    env::var_os("TYPEIN_BLESS").is_some()
}

/// Holds a picture to the golden one at `path`.
#[track_caller]
pub fn assert_golden(actual: &RgbImage, path: &Path) {
    if image::open(path).is_ok_and(|golden| golden.to_rgb8() == *actual) {
        return;
    }
    if blessing() {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        return actual.save(path).unwrap();
    }
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(path.file_name().unwrap());
    actual.save(&kept).unwrap();
    panic!(
        "{} differs from {}; if it is right, run again with TYPEIN_BLESS=1",
        kept.display(),
        path.display()
    );
}

/// An empty folder in which to run the real binary, with a `TYPEIN_HOME` inside it.
pub struct Scratch(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Ended {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("typein é 遊 ")
                .tempdir()
                .unwrap(),
        )
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_typein"));
        command
            .current_dir(self.0.path())
            .env("TYPEIN_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs `typein` with these arguments, split at spaces.
    pub fn typein(&self, arguments: &str) -> Ended {
        let output = self
            .command()
            .args(arguments.split_whitespace())
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ended {
            status: output
                .status
                .code()
                .unwrap_or_else(|| panic!("typein crashed: {err}")),
            out,
            err,
        }
    }
}
