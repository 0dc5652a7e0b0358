//! Settings, with other windows and the user's editor writing the same file.

use typein_app::memory::MemoryStorage;
use typein_app::settings::{JSON, Settings};

use crate::host::{A_WHILE, Host, storage_with, text_of};

const FILE: &str = "/home/settings.toml";
/// From the menu.
const QUIETER: &str = "escape down left escape";
const LEFT_IS_Q: &str = "escape enter enter q escape escape";

fn with_settings(text: impl AsRef<[u8]>) -> Host {
    Host::at_menu(&storage_with(FILE, text))
}

fn after(mut host: Host, keys: &str) -> String {
    let storage = host.storage.clone();
    host.tap(keys);
    host.close();
    text_of(&storage, FILE)
}

fn left_key(settings: &Settings) -> &'static str {
    settings.keys.keys(0, typein_machine::Button::Left)[0].name()
}

#[test]
fn two_windows_keep_each_others_changes_in_either_notation() {
    for is_json in [false, true] {
        let storage = MemoryStorage::default();
        let open = || {
            Host::new(&storage, |setup| {
                setup.notation = if is_json { &JSON } else { setup.notation }
            })
        };
        let (mut one, mut two) = (open(), open());
        one.tap(LEFT_IS_Q);
        one.wait(1);
        two.tap(QUIETER);
        two.wait(A_WHILE);
        one.wait(A_WHILE);
        for host in [one, two, open()] {
            let settings = host.app.settings();
            assert_eq!((settings.volume, left_key(settings)), (7, "q"));
        }
    }
}

#[test]
fn comments_and_edits_stay_even_if_made_while_it_runs() {
    let host = with_settings("volume = 5\n");
    let edited =
        "# Mine\nvolume  = 3 # quiet\nscale = 2\n\n[keys.player2] # Bob\nb = [\n  'h',\n]\n";
    host.storage.put(FILE, edited);
    let mut host = host;
    host.wait(A_WHILE);
    assert_eq!(host.app.settings().volume, 3);
    let written = after(host, &format!("{QUIETER} {LEFT_IS_Q}"));
    assert_eq!(
        written,
        edited.replace("= 3", "= 2") + "\n[keys.player1]\nleft = [\"q\"]\n"
    );
}

#[test]
fn a_file_from_windows_keeps_its_mark_and_line_endings() {
    let text = "\u{feff}# Mine\r\nvolume = 5\r\nscale 2\r\n";
    assert_eq!(after(with_settings(text), QUIETER), text.replace('5', "4"));
}

#[test]
fn a_bad_line_is_named_and_kept_and_the_other_settings_hold() {
    for (line, cause) in [
        ("scale\u{a0}= 2", "a no-break space (U+00A0)"),
        ("place = “snake”", "a curly quote (U+201C)"),
        ("scale = ２", "a full-width character (U+FF12)"),
        ("scale = big", "quote"),
        ("scale = 99", "from 1 to 12"),
        ("scael = 2", "did you mean `scale`?"),
        ("volume = 1", "duplicate key"),
        ("place = ['snake'", "unclosed array"),
        ("keys.player1.a = ['f1']", "\"f1\" is not a key"),
    ] {
        let text = format!("volume = 5\n{line}\nfullscreen = true\n");
        let mut host = with_settings(&text);
        host.wait(A_WHILE);
        let (settings, reports) = (host.app.settings(), host.reports());
        assert_eq!(
            (settings.volume, settings.scale, settings.fullscreen),
            (5, 4, true)
        );
        assert!(
            reports.contains("settings.toml:2: ") && reports.contains(cause),
            "{reports}"
        );
        assert_eq!(after(host, QUIETER), text.replacen('5', "4", 1));
    }
}

#[test]
fn a_file_that_cannot_be_read_at_all_is_reported_and_kept() {
    for (bytes, cause) in [
        (&b"version = 2\nvolume = 1\n"[..], "a newer Typein"),
        (b"# caf\xe9\n", "not UTF-8"),
    ] {
        let mut host = with_settings(bytes);
        let storage = host.storage.clone();
        assert!(host.app.settings().volume == 8 && host.reports().contains(cause));
        host.tap(QUIETER);
        host.close();
        assert_eq!(storage.get(FILE).unwrap(), bytes);
    }
}

#[test]
fn a_write_that_failed_is_tried_once_more_at_exit() {
    let mut host = with_settings("volume = 5\n");
    host.storage.fail(|_| true);
    host.tap(QUIETER);
    host.wait(A_WHILE);
    host.storage.fail(|_| false);
    assert_eq!(after(host, "escape"), "volume = 4\n");
}

#[test]
fn a_new_file_shows_every_setting_and_full_screen_for_once_is_not_kept() {
    let mut host = with_settings("");
    host.app.assume_fullscreen(true);
    let written = after(host, QUIETER);
    assert!(written.starts_with("version = 1\nvolume = 7\nscale = 4\n"));
    for line in [
        "version = 1",
        "volume = 7",
        "fullscreen = false",
        "[keys.player2]",
        "b = [\"g\"]",
    ] {
        assert!(
            written.lines().any(|own| own == line),
            "{line} in {written}"
        );
    }
}
