//! The editors and their cart's file.

use typein_app::{Mode, Plan};
use typein_cart::Cart;
use typein_machine::Event;

use crate::host::{A_WHILE, CART, Host, files_in, storage_with, text_of, texts_in};

const FIRST: &str = "log('first')\n";

fn editing(contents: &str) -> Host {
    Host::editing(&storage_with(CART, contents), CART)
}

fn recovery_copies(host: &Host) -> Vec<String> {
    texts_in(&host.storage, "/home/recovery", "cart")
}

#[test]
fn unsaved_work_survives_a_kill_and_a_closed_window() {
    let mut host = editing(FIRST);
    host.type_text("a = 1 ");
    host.wait(A_WHILE);
    let storage = host.storage.clone();
    drop(host);

    let mut host = Host::at_menu(&storage);
    host.tap("enter");
    host.type_text("b = 2 ");
    host.close();
    assert_eq!(text_of(&storage, CART), FIRST);

    let mut host = Host::editing(&storage, CART);
    host.tap("enter ctrl+s");
    host.settle();
    assert_eq!(host.file(CART), "b = 2 a = 1 log('first')\n");
    assert_eq!(recovery_copies(&host), [""; 0]);
}

#[test]
fn the_copy_is_sent_before_a_run_begins() {
    let mut host = editing(FIRST);
    host.type_text("a");
    host.settle();
    host.type_text(" = 1 ");
    host.tap("f5");
    host.settle();
    assert!(
        recovery_copies(&host)
            .concat()
            .ends_with("\na = 1 log('first')\n")
    );
}

#[test]
fn two_windows_on_one_cart_keep_a_copy_each() {
    let mut one = editing(FIRST);
    let mut two = Host::editing(&one.storage, CART);
    for (host, text) in [(&mut one, "one"), (&mut two, "two")] {
        host.type_text(text);
        host.wait(A_WHILE);
    }
    let copies = recovery_copies(&one);
    assert!(copies[0].contains("\nonelog") && copies[1].contains("\ntwolog"));
    assert_eq!(Host::at_menu(&one.storage).app.mode(), Mode::Menu);
}

#[test]
fn leaving_leads_to_the_menu_however_the_editors_were_opened() {
    for keys in ["ctrl+w", "escape enter", "x ctrl+w down enter"] {
        let path = "/home/carts/b.cart";
        let storage = storage_with(path, FIRST);
        storage.put("/home/carts/a.cart", "");
        let mut host = Host::editing(&storage, path);
        host.tap(keys);
        host.wait(A_WHILE);
        assert_eq!(
            (host.selected(), host.app.has_quit()),
            (Some("b.cart"), false)
        );
        assert_eq!(
            (host.file(path), recovery_copies(&host)),
            (FIRST.into(), vec![])
        );
    }
}

#[test]
fn a_file_that_changed_is_overwritten_only_when_asked() {
    let mut host = editing(FIRST);
    host.type_text("log('mine') ");
    host.storage.put(CART, "log('theirs')\n");
    host.tap("ctrl+s escape f5");
    assert_eq!(host.wait(1), "mine\nfirst\n");
    assert_eq!(host.file(CART), "log('theirs')\n");

    host.tap("escape ctrl+s down down enter f5");
    assert_eq!(host.wait(1), "theirs\n");
    host.tap("escape ctrl+z f5");
    assert_eq!(host.wait(1), "mine\nfirst\n");
    host.storage.put(CART, "log('again')\n");
    host.tap("escape ctrl+s down enter");
    assert_eq!(host.file(CART), "log('mine') log('first')\n");
}

#[test]
fn a_cart_with_no_edits_follows_its_file_and_so_does_its_run() {
    let mut host = editing(FIRST);
    host.storage.put(CART, "log('second')\n");
    host.wait(A_WHILE);
    host.tap("f5");
    assert_eq!(host.wait(1), "second\n");
    host.storage.put(CART, "log('third')\n");
    assert_eq!(host.wait(A_WHILE), "third\n");
    host.tap("ctrl+r");
    assert_eq!(host.wait(1), "third\n");
}

#[test]
fn a_file_that_cannot_be_written_is_kept_and_so_is_the_work() {
    let mut host = editing(FIRST);
    host.storage.fail(|path| path.starts_with("/games"));
    host.type_text("x = 1 ");
    host.tap("ctrl+s enter");
    assert_eq!(host.file("/home/carts/my.cart"), "x = 1 log('first')\n");
    assert_eq!(host.file(CART), FIRST);
}

#[test]
fn saving_keeps_the_mark_and_line_endings() {
    let mut host = editing("\u{feff}a = 1\r\nb = 2");
    host.tap("ctrl+x ctrl+end enter ctrl+v ctrl+s");
    assert_eq!(host.file(CART), "\u{feff}b = 2\r\na = 1\r\n");
}

#[test]
fn a_bundled_cart_is_copied_and_given_a_cover() {
    let mut host = Host::with_menu(&["cls(8)".into()]);
    host.tap("f2");
    assert_eq!(host.file("/home/carts/0.cart"), "cls(8)");
    host.tap("f5");
    host.wait(1);
    host.tap("f6 escape ctrl+s");
    let label = Cart::parse(&host.file("/home/carts/0.cart")).unwrap().label;
    assert!(label.unwrap().pixels() == [8; 160 * 104]);
}

#[test]
fn the_error_screen_leads_to_the_line_and_runs_keep_their_arguments() {
    let mut plan = Plan::default();
    plan.script.launch.args.insert("level".into(), "3".into());
    let storage = storage_with(CART, "log(args.level)\n  error('here')\n");
    let mut host = Host::following(&storage, CART, plan);
    host.wait(1);
    host.tap("f2");
    host.type_text("--");
    host.tap("ctrl+s f5");
    assert_eq!(host.file(CART), "log(args.level)\n  --error('here')\n");
    assert_eq!(host.wait(1), "3\n");
}

#[test]
fn the_menu_offers_a_new_cart_and_the_button_that_chooses_it_is_not_typed() {
    let mut host = Host::with_menu(&[]);
    host.tap("escape up up up z");
    host.type_text("--");
    host.tap("enter ctrl+s");
    let starter = typein_cart::starter("untitled-1");
    assert_eq!(
        host.file("/home/carts/untitled-1.cart"),
        format!("--\n{starter}")
    );
}

#[test]
fn a_recovery_copy_that_cannot_be_read_is_set_aside() {
    let mut host = editing(FIRST);
    host.type_text("x");
    let storage = host.storage.clone();
    host.close();
    let copy = files_in(&storage, "/home/recovery", "cart").remove(0);
    let newer = text_of(&storage, &copy).replace("\"version\":1", "\"version\":2");
    storage.put(copy, &newer);
    let host = Host::editing(&storage, CART);
    assert!(host.reports().contains("from another version"));
    assert_eq!(texts_in(&storage, "/home/recovery", "unread"), [newer]);
    assert_eq!(recovery_copies(&host), [""; 0]);
}

#[test]
fn work_outlives_a_failed_recovery_copy_and_its_own_file() {
    let mut host = editing(FIRST);
    let storage = host.storage.clone();
    storage.fail(|_| true);
    host.type_text("x");
    host.wait(A_WHILE);
    assert_eq!(host.reports().matches("Cannot write").count(), 1);
    storage.fail(|_| false);
    host.close();
    storage.rename(CART, "/gone");
    let mut host = Host::at_menu(&storage);
    host.settle();
    assert_eq!(host.file("/home/carts/my.cart"), format!("x{FIRST}"));
    assert_eq!(recovery_copies(&host), [""; 0]);
}

#[test]
fn recovered_work_replaces_a_newer_file_only_when_asked() {
    let mut host = editing(FIRST);
    let storage = host.storage.clone();
    host.type_text("log('mine') ");
    host.close();
    storage.put(CART, "log('theirs')\n");
    // A look at the offer does not make the work any newer.
    Host::editing(&storage, CART).close();
    let mut host = Host::editing(&storage, CART);
    host.tap("enter ctrl+s enter");
    assert_eq!(
        host.file("/home/carts/my.cart"),
        "log('mine') log('first')\n"
    );
    assert_eq!(host.file(CART), "log('theirs')\n");
}

#[test]
fn a_key_that_is_held_when_the_game_fails_types_nothing() {
    let cart = "log('ready')\nfunction _update() if btn(B) then error('hit') end end\n";
    let mut host = editing(cart);
    host.tap("f5");
    host.key("x", true);
    host.wait(A_WHILE);
    // The key repeats.
    host.app.event(Event::Text('x'));
    host.key("x", false);
    host.type_text("--");
    host.tap("ctrl+s");
    assert_eq!(host.file(CART), cart.replace("function", "--function"));
}

#[test]
fn edits_can_be_shared_when_their_file_is_gone() {
    let mut host = editing(FIRST);
    host.storage.rename(CART, "/gone");
    host.type_text("x = 1 ");
    host.tap("f5 f4 enter");
    host.settle();
    assert_eq!(host.file("/home/carts/my.cart"), "x = 1 log('first')\n");
}
