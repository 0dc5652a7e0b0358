//! One cart's saved data, with two windows open on it and a disk that fails.

use typein_app::Mode;

use crate::host::{A_WHILE, CART, Host, files_in, storage_with, text_of, visit};

const TWO_KEYS: &str = "log(dget('best'), dget('volume'))
    function _update()
      if btnp(A) then dset('best', 9000) end
      if btnp(B) then dset('volume', 3) end
      if btnp(UP) then log(dget('best'), dget('volume')) end
    end";
/// It reads the best score once. A digit is a new score.
const SCORES: &str = "--[[#cart 1\ntitle Shooter\n]] best = dget('best', 0) log(best)
    function _update()
      local score = tonumber(typed())
      if score and score > best then best = score dset('best', best) end
      if btnp(UP) then log(dget('best')) end
    end
    function _draw() cls(12) circfill(30, 30, 20, 10) end";

fn two_windows(cart: &str) -> [Host; 2] {
    let storage = storage_with(CART, cart);
    [(); 2].map(|()| {
        let mut host = Host::running(&storage, CART);
        host.wait(1);
        host
    })
}

/// The second window has been asked about its 3 against the first one's 10.
fn disputing(has_heard: bool) -> [Host; 2] {
    let [mut one, mut two] = two_windows(SCORES);
    one.type_text("10");
    one.wait(A_WHILE);
    two.wait(if has_heard { A_WHILE } else { 0 });
    two.type_text("3");
    two.wait(2 * A_WHILE);
    assert_eq!(two.app.mode(), Mode::Question);
    assert_eq!(visit(&one.storage, CART), "10\n");
    [one, two]
}

#[test]
fn two_windows_keep_each_others_keys() {
    let [mut one, mut two] = two_windows(TWO_KEYS);
    let storage = one.storage.clone();
    one.tap("z");
    one.wait(1);
    one.close();
    two.tap("x");
    two.wait(1);
    two.close();
    assert_eq!(visit(&storage, CART), "9000 3\n");
}

#[test]
fn dget_sees_what_another_window_saved() {
    let [mut one, mut two] = two_windows(TWO_KEYS);
    one.tap("z");
    one.wait(A_WHILE);
    two.wait(A_WHILE);
    two.tap("up");
    assert_eq!(two.wait(1), "9000 nil\n");
}

#[test]
fn a_key_that_was_read_again_is_written_without_a_question() {
    let [mut one, mut two] = two_windows(SCORES);
    one.type_text("10");
    one.wait(A_WHILE);
    two.wait(A_WHILE);
    two.tap("up");
    assert_eq!(two.wait(1), "10\n");
    two.type_text("12");
    two.wait(1);
    two.close();
    assert_eq!(visit(&one.storage, CART), "12\n");
}

#[test]
fn the_player_chooses_between_two_windows_values() {
    for has_heard in [true, false] {
        for (keys, kept) in [("enter", "10\n"), ("down enter", "3\n")] {
            let [mut one, mut two] = disputing(has_heard);
            two.looks_like("dispute");
            two.tap(keys);
            for host in [&mut two, &mut one] {
                host.wait(A_WHILE);
                host.tap("up");
                assert_eq!(host.wait(1), kept, "{keys}");
            }
            assert_eq!(visit(&one.storage, CART), kept);
        }
    }
}

#[test]
fn a_player_who_is_still_firing_does_not_answer_the_question() {
    let [mut one, mut two] = two_windows(SCORES);
    one.type_text("10");
    one.wait(A_WHILE);
    two.type_text("3");
    two.wait(2);
    for _ in 0..20 {
        two.tap("down z enter");
        two.wait(20);
        assert_eq!(two.app.mode(), Mode::Question);
    }
}

#[test]
fn escape_puts_the_question_off_and_loses_neither_value() {
    let [one, mut two] = disputing(true);
    two.tap("escape");
    assert_eq!(two.app.mode(), Mode::Playing);
    two.app.close();
    two.settle();
    two.tap("escape");
    assert!(two.app.mode() == Mode::Playing && !two.app.has_quit());
    two.wait(700);
    two.tap("down enter");
    two.close();
    assert_eq!(visit(&one.storage, CART), "3\n");
}

#[test]
fn each_key_is_asked_about_unless_the_player_answers_for_all() {
    let cart =
        "log(dget('hero', {}).xp, dget('wins')) function _update() local n = tonumber(typed())
        if n then dset('hero', {bag = {'rope', 'lamp', 'sword'}, xp = n}) dset('wins', n) end end";
    for (keys, kept) in [("enter down enter", "900 5\n"), ("up enter", "5 5\n")] {
        let [mut one, mut two] = two_windows(cart);
        for (host, number) in [(&mut one, "900"), (&mut two, "5")] {
            host.type_text(number);
            host.wait(2 * A_WHILE);
        }
        two.looks_like("dispute-tables");
        two.tap(keys);
        two.close();
        assert_eq!(visit(&one.storage, CART), kept);
    }
}

#[test]
fn a_cart_that_goes_on_writing_is_asked_about_again_but_not_at_once() {
    let [one, mut two] = disputing(true);
    two.tap("enter");
    for score in [4, 5, 9, 11] {
        two.type_text(&score.to_string());
        two.wait(A_WHILE);
        assert_eq!(two.app.mode(), Mode::Playing);
    }
    assert_eq!(visit(&one.storage, CART), "10\n");
    two.app.close();
    two.settle();
    two.tap("down enter");
    two.settle();
    assert!(two.app.has_quit());
    assert_eq!(visit(&one.storage, CART), "11\n");
}

#[test]
fn a_write_that_failed_is_tried_again_and_reported_once() {
    let mut host = Host::playing(TWO_KEYS);
    host.storage.fail(|_| true);
    host.tap("z");
    host.wait(5 * A_WHILE);
    assert_eq!(host.reports().matches("the disk is full").count(), 1);
    assert_eq!(host.app.sign(), Some("Progress is not being saved"));
    host.storage.fail(|_| false);
    host.wait(A_WHILE);
    assert_eq!(
        (visit(&host.storage, CART), host.app.sign()),
        ("9000 nil\n".into(), None)
    );
}

#[test]
fn what_is_not_stored_yet_outlasts_a_restart_and_the_menu_and_is_tried_at_exit() {
    let mut host = Host::playing(TWO_KEYS);
    let storage = host.storage.clone();
    storage.fail(|_| true);
    host.tap("z");
    host.wait(1);
    host.tap("escape down enter");
    assert_eq!(host.wait(A_WHILE), "9000 nil\n");
    host.tap("escape up enter");
    host.wait(A_WHILE);
    storage.fail(|_| false);
    host.close();
    assert_eq!(visit(&storage, CART), "9000 nil\n");
}

#[test]
fn two_windows_cannot_together_pass_the_limit() {
    let cart = "log(#dget('1', ''), #dget('2', ''))
        function _update() if typed() ~= '' then dset(typed(), ('x'):rep(40000)) end end";
    let [mut one, mut two] = two_windows(cart);
    for (host, key) in [(&mut one, "1"), (&mut two, "2")] {
        host.type_text(key);
        host.wait(1);
    }
    assert!(two.reports().contains("at most 64 KiB") && two.app.is_at_risk());
    assert_eq!(visit(&one.storage, CART), "40000 0\n");
}

#[test]
fn a_file_that_cannot_be_read_is_reported_and_kept_and_progress_waits() {
    let storage = storage_with(CART, "dset('runs', dget('runs', 0) + 1) log(dget('runs'))");
    visit(&storage, CART);
    let (file, newer) = (
        files_in(&storage, "/home/saves", "json").remove(0),
        r#"{"version":2}"#,
    );
    storage.put(&file, newer);
    let mut host = Host::running(&storage, CART);
    assert_eq!(host.wait(A_WHILE), "1\n");
    assert!(host.reports().contains("from a newer Typein"));
    assert_eq!(host.app.sign(), Some("Progress is not being saved"));
    host.app.close();
    host.settle();
    assert_eq!(
        (host.app.mode(), &*text_of(&storage, &file)),
        (Mode::Question, newer)
    );
    storage.rename(&file, "/aside");
    host.close();
    assert_eq!(visit(&storage, CART), "2\n");
}
