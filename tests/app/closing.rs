//! Closing the window while work is in no file.

use typein_app::{Answer, IfExists, Mode, Place, Plan};

use crate::host::{CART, Host, storage_with, text_of, texts_in};

const WORK: &str = "x = 1 log('first')\n";

/// With edits that only the folders in `writable` can take.
fn stuck(writable: &'static [&str]) -> Host {
    let mut host = Host::editing(&storage_with(CART, "log('first')\n"), CART);
    (host.storage).fail(|path| !writable.iter().any(|folder| path.starts_with(folder)));
    host.type_text("x = 1 ");
    host
}

fn asked(mut host: Host) -> Host {
    host.app.close();
    host.wait(100);
    assert_eq!(
        (host.app.mode(), host.app.has_quit()),
        (Mode::Question, false)
    );
    host
}

#[track_caller]
fn ends_well(mut host: Host, path: &str) {
    host.settle();
    assert!(host.app.has_quit());
    assert_eq!(host.file(path), WORK);
    host.app.finish().unwrap();
}

#[test]
fn edits_can_go_to_a_spare_folder() {
    let mut host = asked(stuck(&["/spare"]));
    host.looks_like("unsaved");
    host.tap("down enter");
    assert!(host.reports().ends_with("Saved /spare/my.cart\n"));
    ends_well(host, "/spare/my.cart");
}

#[test]
fn edits_can_go_to_their_own_file_if_only_the_users_folder_fails() {
    let mut host = asked(stuck(&["/games"]));
    host.tap("enter");
    ends_well(host, CART);
}

#[test]
fn edits_can_go_to_a_chosen_place_when_other_places_have_failed() {
    let mut host = asked(stuck(&["/usb"]));
    host.tap("down enter");
    host.looks_like("unsaved-again");
    for chosen in [None, Some("/usb/kept.cart".into())] {
        assert_eq!(host.app.mode(), Mode::Question);
        host.click(60, 60);
        assert_eq!(host.app.platform.dialog.take().unwrap(), "my.cart");
        host.app.platform.answers.push_back(Answer::Chosen(chosen));
        host.wait(1);
    }
    ends_well(host, "/usb/kept.cart");
}

#[test]
fn going_back_loses_nothing_and_a_failed_save_offers_the_same_places() {
    let mut host = asked(stuck(&["/spare"]));
    host.tap("escape");
    assert_eq!(
        (host.app.mode(), host.app.edited_text()),
        (Mode::Editing, Some(WORK))
    );
    host.tap("ctrl+s down enter enter");
    assert_eq!(host.file("/spare/my.cart"), WORK);
    assert_eq!(
        (host.app.mode(), &*host.app.title()),
        (Mode::Editing, "my.cart - Typein")
    );
}

#[test]
fn the_question_ends_by_itself_once_the_disk_has_room() {
    let mut host = asked(stuck(&[]));
    host.storage.fail(|_| false);
    host.wait(30);
    assert!(host.app.has_quit());
    assert!(texts_in(&host.storage, "/home/recovery", "cart")[0].ends_with(WORK));
}

#[test]
fn work_is_lost_only_by_choice_and_the_program_then_fails() {
    let mut host = asked(stuck(&[]));
    host.app.close();
    host.wait(100);
    assert!(!host.app.has_quit());
    host.tap("up enter");
    host.settle();
    assert!(host.app.has_quit() && host.app.finish().is_err());
}

#[test]
fn with_nobody_to_ask_work_goes_to_a_spare_folder_if_one_takes_it() {
    let mut host = stuck(&["/spare"]);
    host.app.interrupt();
    host.settle();
    assert_eq!(host.file("/spare/my.cart"), WORK);
    assert!(host.app.has_quit() && host.app.finish().is_err());

    let mut host = stuck(&[]);
    host.app.interrupt();
    host.settle();
    assert_eq!(
        (host.app.mode(), host.app.has_quit()),
        (Mode::Question, false)
    );
}

#[test]
fn saved_data_a_capture_and_a_recording_are_each_asked_about() {
    let storage = storage_with(CART, "dset('best', 7) flip() quit()");
    storage.fail(|path| !path.starts_with("/spare"));
    let plan = Plan {
        record: Some(Place::Exact("/run.replay".into(), IfExists::Refuse)),
        is_last: true,
        ..Plan::default()
    };
    let mut host = Host::following(&storage, CART, plan);
    host.tap("f8");
    host.wait(2);
    for _ in 0..3 {
        assert_eq!(
            (host.app.mode(), host.app.has_quit()),
            (Mode::Question, false)
        );
        host.tap("enter");
        host.settle();
    }
    assert!(host.app.has_quit());
    assert!(texts_in(&storage, "/spare", "json")[0].contains(r#"["best",7.0]"#));
    assert!(storage.get("/spare/my.png").is_some());
    assert!(text_of(&storage, "/spare/run.replay").starts_with("replay 2"));
}
