//! Whose a save is.

use typein_app::memory::MemoryStorage;
use typein_app::{Origin, export_mark};

use crate::host::{A_WHILE, CART, Host, files_in, storage_with, text_of, texts_in, visit};

/// It logs who was here before, and then signs its own name.
fn cart(title: &str, name: &str) -> String {
    format!(
        "--[[#cart 1\ntitle {title}\n]]\nlog(dget('diary'), '{name}') dset('diary', '{name}')\n"
    )
}

fn mine() -> String {
    cart("Snake", "mine")
}

fn played() -> MemoryStorage {
    let storage = storage_with(CART, mine());
    assert_eq!(visit(&storage, CART), "nil mine\n");
    storage
}

#[test]
fn a_cart_with_the_same_title_has_a_save_of_its_own() {
    let storage = played();
    // Even one that is the other with a line added.
    storage.put("/other.cart", mine() + "dset('diary', 'stranger')");
    let logs = ["/other.cart", CART, "/other.cart"].map(|path| visit(&storage, path));
    assert_eq!(logs, ["nil mine\n", "mine mine\n", "stranger mine\n"]);
}

#[test]
fn two_carts_from_one_starter_stay_apart() {
    let (storage, starter) = (MemoryStorage::default(), typein_cart::starter("game"));
    for path in ["/ann/game.cart", "/bob/game.cart"] {
        storage.put(path, &starter);
        visit(&storage, path);
    }
    for path in ["/ann/game.cart", "/bob/game.cart"] {
        storage.put(
            path,
            format!("{starter}log(dget('by')) dset('by', '{path}')"),
        );
        assert_eq!(visit(&storage, path), "nil\n");
    }
}

#[test]
fn a_save_survives_edits_and_moves() {
    let storage = played();
    storage.put(CART, cart("Snake", "rewritten"));
    assert_eq!(visit(&storage, CART), "mine rewritten\n");
    storage.put(CART, cart("Worm", "rewritten"));
    assert_eq!(visit(&storage, CART), "rewritten rewritten\n");
    // To another disk, where it is a new file, by a program that changes line endings.
    storage.put("/usb/a.cart", text_of(&storage, CART).replace('\n', "\r\n"));
    storage.rename(CART, "/bin/deleted");
    assert_eq!(visit(&storage, "/usb/a.cart"), "rewritten rewritten\n");
    storage.put("/usb/a.cart", cart("Worm", "moved"));
    assert_eq!(visit(&storage, "/usb/a.cart"), "rewritten moved\n");
    // Both, with no run in between.
    storage.put("/usb/a.cart", cart("Worm", "moved") + "x = 1");
    storage.rename("/usb/a.cart", "/usb/b.cart");
    assert_eq!(visit(&storage, "/usb/b.cart"), "moved moved\n");
    assert_eq!(files_in(&storage, "/home/saves", "json").len(), 1);
}

#[test]
fn another_game_in_the_same_place_gets_nothing_and_costs_nothing() {
    let storage = played();
    storage.put(CART, cart("Chess", "other"));
    assert_eq!(visit(&storage, CART), "nil other\n");
    storage.put("/back.cart", mine());
    assert_eq!(visit(&storage, "/back.cart"), "mine mine\n");
}

#[test]
fn a_copy_shares_the_save_until_it_is_edited_and_then_has_a_copy_of_it() {
    let storage = played();
    storage.put("/copy.cart", mine());
    assert_eq!(visit(&storage, "/copy.cart"), "mine mine\n");
    storage.put("/copy.cart", cart("Snake", "copy"));
    let logs = ["/copy.cart", CART, "/copy.cart"].map(|path| visit(&storage, path));
    assert_eq!(logs, ["mine copy\n", "mine mine\n", "copy copy\n"]);
}

#[test]
fn a_save_follows_a_cart_that_the_editors_save_somewhere_else() {
    let storage = played();
    storage.fail(|path| path.starts_with("/games"));
    let mut host = Host::editing(&storage, CART);
    host.type_text("x = 1 ");
    host.tap("ctrl+s enter");
    host.type_text("y = 2 ");
    host.tap("f5");
    assert_eq!(host.wait(1), "mine mine\n");
}

#[test]
fn each_export_finds_what_the_last_one_saved_and_a_strangers_does_not() {
    let (author, player) = (MemoryStorage::default(), MemoryStorage::default());
    let play_page = |path: &str, text: String, address: &str| {
        author.put(path, &text);
        let cart = Origin::File(path.into()).open(&author).unwrap();
        let game = typein_convert::page::Game {
            name: "game.cart".into(),
            text,
            mark: export_mark(&cart, &author.home()),
            is_bundled: false,
        };
        let mut host = Host::new(&player, |_| {});
        host.app
            .feature(Origin::Page(game.into(), address.into()), true);
        host.wait(A_WHILE)
    };
    assert_eq!(play_page(CART, mine(), "one"), "nil mine\n");
    assert_eq!(
        play_page(CART, cart("Snake", "second"), "two"),
        "mine second\n"
    );
    // Exported on another computer, to the same address.
    let patched = cart("Snake", "second") + "x = 1";
    assert_eq!(
        play_page("/elsewhere.cart", patched, "two"),
        "second second\n"
    );
    assert_eq!(
        play_page("/other.cart", cart("Snake", "other"), "two"),
        "nil other\n"
    );
    assert_eq!(
        play_page(CART, cart("Snake", "third"), "three"),
        "second third\n"
    );
}

#[test]
fn the_player_may_copy_a_namesakes_save() {
    let storage = played();
    storage.put("/other.cart", cart("Snake", "other") + "cls(12)");
    let mut host = Host::running(&storage, "/other.cart");
    assert_eq!(host.wait(A_WHILE), "nil other\n");
    host.looks_like("namesake");
    host.tap("escape up up up up");
    host.looks_like("pause-namesake");
    host.tap("enter down");
    host.looks_like("copy-save");
    host.tap("enter");
    assert_eq!(host.wait(A_WHILE), "mine other\n");
    host.close();
    assert_eq!(visit(&storage, CART), "mine mine\n");
}

#[test]
fn a_copy_of_a_bundled_cart_is_not_the_bundled_cart() {
    let mut host = Host::with_menu(&[mine()]);
    host.tap("enter");
    assert_eq!(host.wait(A_WHILE), "nil mine\n");
    host.tap("f2 f5");
    assert_eq!(host.wait(A_WHILE), "nil mine\n");
}

#[test]
fn a_stranger_in_a_moved_carts_old_place_is_no_edit_of_it() {
    let storage = played();
    storage.rename(CART, "/moved.cart");
    storage.put(CART, cart("Snake", "other"));
    let logs = [CART, "/moved.cart", CART].map(|path| visit(&storage, path));
    assert_eq!(logs, ["nil other\n", "mine mine\n", "other other\n"]);

    for (from, to) in [
        (CART, "/spare"),
        ("/moved.cart", CART),
        ("/spare", "/moved.cart"),
    ] {
        storage.rename(from, to);
    }
    assert_eq!(
        [CART, "/moved.cart"].map(|path| visit(&storage, path)),
        ["mine mine\n", "other other\n"]
    );
    storage.put(CART, cart("Snake", "edited"));
    assert_eq!(
        [CART, "/moved.cart"].map(|path| visit(&storage, path)),
        ["mine edited\n", "other other\n"]
    );
}

fn mark_of(storage: &MemoryStorage, path: &str) -> String {
    let cart = Origin::File(path.into()).open(storage).unwrap();
    export_mark(&cart, &storage.home()).unwrap()
}

#[test]
fn a_copy_that_is_edited_and_exported_keeps_the_save_and_the_mark() {
    for original_stays in [true, false] {
        let storage = played();
        let mark = mark_of(&storage, CART);
        storage.put("/copy.cart", mine());
        visit(&storage, "/copy.cart");
        storage.rename(CART, if original_stays { CART } else { "/bin/deleted" });
        storage.put("/copy.cart", cart("Snake", "copy"));
        assert_eq!(mark_of(&storage, "/copy.cart"), mark);
        assert_eq!(visit(&storage, "/copy.cart"), "mine copy\n");
        assert_eq!(
            files_in(&storage, "/home/saves", "json").len(),
            1 + usize::from(original_stays)
        );
    }
}

#[test]
fn an_old_backup_does_not_take_the_place_of_a_cart_that_has_moved() {
    let storage = played();
    storage.put("/backup.cart", mine());
    storage.put(CART, cart("Snake", "newer"));
    visit(&storage, CART);
    storage.rename(CART, "/moved.cart");
    visit(&storage, "/backup.cart");
    storage.put("/moved.cart", cart("Snake", "newer") + "x = 1");
    assert_eq!(visit(&storage, "/moved.cart"), "mine newer\n");
}

#[test]
fn a_save_whose_owner_is_damaged_or_lost_goes_to_no_other_cart() {
    for is_lost in [false, true] {
        let storage = played();
        storage.put("/other.cart", cart("Snake", "other"));
        visit(&storage, "/other.cart");
        let saves = texts_in(&storage, "/home/saves", "json");
        for owner in files_in(&storage, "/home/saves", "owner") {
            storage.put(&owner, "");
            storage.rename(&owner, if is_lost { "/gone".as_ref() } else { &*owner });
        }
        assert_eq!(
            [(); 2].map(|()| visit(&storage, "/other.cart")),
            ["nil other\n", "other other\n"]
        );
        let now = texts_in(&storage, "/home/saves", "json");
        assert!(saves.iter().all(|save| now.contains(save)) && now.len() == 3);
    }
}

#[test]
fn a_rescued_save_can_be_put_back_without_harm_to_a_namesakes() {
    let storage = played();
    storage.put("/other.cart", cart("Snake", "other"));
    storage.fail(|path| !path.starts_with("/spare"));
    let mut host = Host::running(&storage, "/other.cart");
    host.wait(1);
    host.app.interrupt();
    host.settle();
    storage.fail(|_| false);
    let rescued = files_in(&storage, "/spare", "json").remove(0);
    storage.rename(
        &rescued,
        std::path::Path::new("/home/saves").join(rescued.file_name().unwrap()),
    );

    let mut host = Host::running(&storage, "/other.cart");
    host.tap("escape up up up up enter up enter");
    assert_eq!(host.wait(A_WHILE), "other other\n");
    assert_eq!(visit(&storage, CART), "mine mine\n");
}
