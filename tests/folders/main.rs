//! Tests that are found in folders, so that adding one is adding a file.
//!
//! - `carts/NAME.cart` checks itself with `assert`, and ends with `log("ok") quit()`. It follows
//!   `carts/NAME.replay` if there is one.
//! - `goldens/drawing/NAME.cart` runs for a step, and must look like `NAME.png`.
//! - `goldens/CART/NAME.replay` is played on that bundled cart. For each line `# picture N`, frame
//!   N must look like `NAME-N.png`; for each line `# logs TEXT`, the cart must log that line.
#![allow(clippy::unwrap_used)]

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Trial};
use support::{Played, assert_golden, files_in, picture, play};
use typein_console::{Fault, Replay};

type Check = fn(&Path) -> Result<(), Fault>;

fn main() {
    let mut found: Vec<(PathBuf, Check)> = Vec::new();
    let mut add = |paths: Vec<PathBuf>, check: Check| {
        found.extend(paths.into_iter().map(|path| (path, check)))
    };
    add(files_in("tests/carts", "cart"), checks_itself);
    add(files_in("tests/goldens/drawing", "cart"), draws_its_picture);
    for folder in files_in("tests/goldens", "") {
        add(files_in(folder, "replay"), replays);
    }
    let trials = found.into_iter().map(|(path, check)| {
        let name = path
            .strip_prefix(support::project("tests"))
            .unwrap()
            .display()
            .to_string();
        Trial::test(name, move || {
            check(&path).map_err(|fault| format!("line {}: {fault}", fault.problem.line).into())
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn checks_itself(path: &Path) -> Result<(), Fault> {
    let replay = fs::read_to_string(path.with_extension("replay")).unwrap_or_default();
    let played = play(&fs::read_to_string(path).unwrap(), &replay, 600)?;
    assert_eq!(played.log, "ok\n");
    Ok(())
}

fn draws_its_picture(path: &Path) -> Result<(), Fault> {
    let played = play(&fs::read_to_string(path).unwrap(), "", 1)?;
    assert_golden(
        &picture(&played.run.console().view(), 1),
        &path.with_extension("png"),
    );
    Ok(())
}

fn replays(path: &Path) -> Result<(), Fault> {
    let replay = fs::read_to_string(path).unwrap();
    let cart = path
        .parent()
        .unwrap()
        .file_name()
        .unwrap()
        .to_str()
        .unwrap();
    let marked = |mark| {
        replay
            .lines()
            .filter_map(move |line| line.strip_prefix(mark))
    };
    assert!(
        marked("# picture ").chain(marked("# logs ")).count() > 0,
        "it expects nothing"
    );
    let mut played = Played::start(&support::bundled(cart), &replay)?;
    for frame in marked("# picture ").map(|frame| frame.parse::<u64>().unwrap()) {
        played.until(frame + 1)?;
        assert_eq!(
            played.run.console().steps(),
            frame + 1,
            "pictures go in order, before the cart quits"
        );
        let name = format!("{}-{frame}.png", path.file_stem().unwrap().display());
        assert_golden(
            &picture(&played.run.console().view(), 1),
            &path.with_file_name(name),
        );
    }
    played.until(Replay::parse(&replay)?.frames())?;
    for line in marked("# logs ") {
        assert!(
            played.log.lines().any(|logged| logged == line),
            "it logged only:\n{}",
            played.log
        );
    }
    Ok(())
}
