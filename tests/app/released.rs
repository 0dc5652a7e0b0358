//! What users stored with a release still opens whole. The files in `tests/released/` were written
//! by the release that their folder is named for, and never change.

use std::fs;

use typein_app::Mode;
use typein_app::memory::MemoryStorage;

use crate::host::{Host, files_in, visit};
use crate::support::{self, Scratch};

const RELEASE: &str = "tests/released/0.1.0";
const KEEPER: &str = "/home/carts/keeper.cart";

fn released(name: &str) -> String {
    fs::read_to_string(support::project(RELEASE).join(name)).unwrap()
}

/// The user's folder, with these of its folders.
fn home(folders: &[&str]) -> MemoryStorage {
    let (storage, root) = (MemoryStorage::default(), support::project(RELEASE));
    let within = |folder| fs::read_dir(root.join("home").join(folder)).unwrap();
    let files = folders
        .iter()
        .flat_map(within)
        .map(|entry| entry.unwrap().path());
    for file in files.chain([root.join("home/settings.toml")]) {
        let name = file.strip_prefix(&root).unwrap().to_str().unwrap();
        storage.put(
            format!("/{name}"),
            released(name).replace("@HOME@", "/home"),
        );
    }
    storage
}

#[test]
fn its_cart_picture_listing_and_replay() {
    let scratch = Scratch::new();
    for name in [
        "home/carts/keeper.cart",
        "keeper.cart.png",
        "keeper.listing",
        "keeper.replay",
    ] {
        scratch.write(
            name,
            fs::read(support::project(RELEASE).join(name)).unwrap(),
        );
    }
    assert_eq!(
        scratch.typein("list home/carts/keeper.cart").out,
        released("keeper.listing")
    );
    for file in ["keeper.cart.png", "keeper.listing"] {
        assert_eq!(
            scratch
                .typein(&format!("import {file} -o back.cart --force"))
                .status,
            0
        );
        assert_eq!(
            scratch.read("back.cart"),
            released("home/carts/keeper.cart")
        );
    }
    let ended = scratch.typein("run back.cart --headless --input keeper.replay");
    assert_eq!((ended.status, &*ended.out), (0, "visits\t1\tnone\nx\t43\n"));
}

#[test]
fn its_save_stays_with_its_cart() {
    let storage = home(&["carts", "saves"]);
    // Even if another cart of that title and author comes first.
    storage.put(
        "/other.cart",
        released("home/carts/keeper.cart") + "dset('visits', 99)",
    );
    let logs = ["/other.cart", KEEPER, KEEPER].map(|path| visit(&storage, path));
    assert_eq!(
        logs,
        ["visits 1 none\n", "visits 2 rope\n", "visits 3 rope\n"]
    );
    assert_eq!(files_in(&storage, "/home/saves", "json").len(), 2);
}

#[test]
fn its_save_goes_to_a_cart_that_is_kept_elsewhere() {
    let storage = home(&["saves"]);
    storage.put("/work/keeper.cart", released("home/carts/keeper.cart"));
    assert_eq!(visit(&storage, "/work/keeper.cart"), "visits 2 rope\n");
}

#[test]
#[cfg_attr(windows, ignore = "they name a place by its path on Linux")]
fn its_settings() {
    let storage = home(&["carts"]);
    storage.put("/home/carts/aardvark.cart", "");
    let host = Host::at_menu(&storage);
    assert_eq!(
        (host.app.settings().volume, host.selected()),
        (6, Some("Keeper"))
    );
    assert_eq!(host.reports(), "");
}

#[test]
fn its_recovery_copy() {
    let mut host = Host::at_menu(&home(&["carts", "recovery"]));
    assert_eq!(host.app.mode(), Mode::Editing);
    host.tap("enter ctrl+s");
    assert!(host.file(KEEPER).ends_with("]]\n-- unsaved"));
}
