//! The share panel, captures and the clipboard.

use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use typein_app::{Mode, Origin};

use crate::host::{A_WHILE, Host, files_in};
use crate::support;

const GAME: &str = "--[[#cart 1\ntitle ../Up & Away\nfps 2\n]]\nlog('started')
function _draw() cls(3) print('hello', 70, 49, 7) end\n";

impl Host {
    /// Checks that it has saved this file in the user's folder, and said so.
    #[track_caller]
    fn saved(&mut self, name: &str) -> Vec<u8> {
        self.settle();
        let path = format!("/home/{name}");
        assert!(
            self.reports().contains(&format!("Saved {path}\n")),
            "{}",
            self.reports()
        );
        self.storage.get(path).unwrap()
    }
}

#[test]
fn a_game_is_captured_kept_and_shared() {
    let mut host = Host::playing(GAME);
    host.storage.put("/home/carts/up-away.cart", "-- another");
    host.wait(61);
    host.tap("f9 f8");
    let picture = image::load_from_memory(&host.saved("captures/up-away.png")).unwrap();
    let played = support::play(GAME, "", 1).unwrap();
    assert!(picture.to_rgb8() == support::picture(&played.run.console().view(), 4));
    host.saved("captures/up-away.gif");

    host.tap("f4 enter");
    assert_eq!(host.saved("carts/up-away-2.cart"), GAME.as_bytes());
    assert_eq!(host.file("/home/carts/up-away.cart"), "-- another");
    host.tap("f4 down enter");
    host.saved("shared/up-away.cart.png");
    let picture = Origin::File("/home/shared/up-away.cart.png".into());
    assert_eq!(picture.read(&host.storage).unwrap(), GAME);
    host.tap("f4 down down down enter");
    let page = String::from_utf8(host.saved("shared/up-away.html")).unwrap();
    assert!(page.contains("<title>../Up &amp; Away</title>"));
}

#[test]
fn a_gif_is_finished_even_if_the_game_ends_at_once() {
    let cart =
        "function _update() if btnp(A) then quit() end end function _draw() cls(rnd(16)) end";
    let mut host = Host::playing(cart);
    host.wait(60);
    host.tap("f9 z");
    host.app.tick(0);
    assert!(!host.app.has_quit());
    let gif = host.saved("captures/my.gif");
    assert!(host.app.has_quit());
    let frames = GifDecoder::new(Cursor::new(gif)).unwrap().into_frames();
    let delays = frames.map(|frame| frame.unwrap().delay().numer_denom_ms().0);
    assert_eq!(delays.sum::<u32>(), 1000);
}

#[test]
fn a_capture_that_cannot_be_written_is_tried_again() {
    let mut host = Host::playing(GAME);
    host.storage.fail(|_| true);
    host.tap("f8");
    host.wait(A_WHILE);
    assert!(
        host.reports()
            .starts_with("Not saved yet: cannot write in /home/captures")
    );
    host.storage.fail(|_| false);
    host.wait(300);
    host.saved("captures/up-away.png");
}

#[test]
fn the_menu_lists_pictures_and_copies_and_pastes() {
    let other = GAME.replace("../Up & Away", "Zzyzx");
    let mut host = Host::playing(&other);
    host.tap("f4 down down enter");
    host.saved("shared/zzyzx.cart.png");
    (host.storage).rename("/home/shared/zzyzx.cart.png", "/home/carts/a.cart.png");
    let mut host = Host::at_menu(&host.storage);
    host.tap("z z ctrl+c");
    assert_eq!(host.app.platform.clipboard, other);

    host.app.platform.clipboard = "correct horse battery".into();
    host.tap("ctrl+v");
    assert!(
        host.reports().contains("no cart on the clipboard") && !host.reports().contains("horse")
    );
    host.app.platform.clipboard = GAME.into();
    host.tap("ctrl+v");
    assert_eq!(host.wait(A_WHILE), "started\n");
    assert_eq!(host.file("/home/carts/up-away.cart"), GAME);
    assert_eq!(files_in(&host.storage, "/home/carts", "cart").len(), 1);
}

#[test]
fn a_dropped_cart_plays_unless_the_editors_are_open() {
    let mut host = Host::with_menu(&[]);
    host.storage.put("/dropped.cart", GAME);
    host.app.open(vec![Origin::File("/dropped.cart".into())]);
    assert_eq!(host.wait(A_WHILE), "started\n");
    host.tap("f2");
    host.app.open(vec![Origin::File("/dropped.cart".into())]);
    assert_eq!(
        (host.wait(A_WHILE), host.app.mode()),
        (String::new(), Mode::Editing)
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_panel_offers_each_system_whose_program_is_in_the_users_folder() {
    let mut host = Host::playing(GAME);
    host.tap("f4 down down down enter");
    assert!(host.saved("shared/up-away").starts_with(b"program"));

    let sign = b"A fantasy console for Lua games that you type in";
    host.storage
        .put("/home/typein.exe", [b"MZ", &sign[..]].concat());
    host.storage.put(
        "/home/typein-mac",
        [b"\xcf\xfa\xed\xfe", &sign[..]].concat(),
    );
    host.storage
        .put("/home/typein_setup.exe", "MZ but not ours");
    host.storage.put("/home/typein.html", "<!DOCTYPE html>");
    host.tap("f4 down down down enter");
    host.looks_like("programs");
    host.tap("down enter");
    assert!(host.saved("shared/up-away.exe").starts_with(b"MZ"));
}
