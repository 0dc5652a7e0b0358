//! A cart as a link, and the console as a page.

use super::HELLO;
use crate::support::Scratch;

#[test]
fn every_command_takes_a_link() {
    let scratch = Scratch::new();
    let saved = format!("\u{feff}{}", HELLO.replace('\n', "\r\n"));
    scratch.write("hello.cart", &saved);
    let link = scratch.does("export hello.cart --link https://a.example/it's.html#old");
    assert!(link.starts_with("https://a.example/it's.html#typein.1."));
    scratch.does("export hello.cart --link typein.html -o link.txt");
    scratch.write(
        "mail.txt",
        format!("Look:\n> {}\n> {}", &link[..36], &link[36..]),
    );
    for cart in [&*link, "link.txt", "mail.txt"] {
        assert_eq!(
            scratch.does(&format!("run {cart} --headless --set to=you")),
            "hello\tyou\n"
        );
        assert_eq!(
            scratch.does(&format!("list {cart}")),
            scratch.does("list hello.cart")
        );
        scratch.does(&format!("check {cart}"));
        for command in ["import", "export"] {
            scratch.does(&format!("{command} {cart} -o back.cart --force"));
            assert_eq!(scratch.read("back.cart"), saved);
        }
    }
    scratch.refuses(
        &format!("check {}", &link[..70]),
        "this link has been cut short",
    );
    scratch.refuses("edit https://a.example/t.html", "Typein fetches nothing");
    scratch.refuses(
        "export hello.cart --link x -o hello.cart --force",
        "also being read",
    );
}

#[test]
fn a_link_is_under_a_carts_limits() {
    let scratch = Scratch::new();
    scratch.write("loop.cart", "\nwhile true do end");
    let link = scratch.does("export loop.cart --link x");
    scratch.refuses(
        &format!("run {link} --headless"),
        "link:2: this step took too long",
    );
}

#[test]
fn the_console_is_one_small_page() {
    let scratch = Scratch::new();
    scratch.does("web -o console.html");
    assert!(scratch.read("console.html").len() < 1_500_000);
    scratch.refuses("web -o console.html", "--force");
}

#[test]
fn a_games_page_gives_its_cart_back_and_other_downloads_are_named() {
    let scratch = Scratch::new();
    scratch.write("hello.cart", HELLO);
    scratch.does("export hello.cart -o hello.html");
    scratch.does("import hello.html -o back.cart");
    assert_eq!(scratch.read("back.cart"), HELLO);
    scratch.does("web");
    scratch.refuses("check typein.html", "this web page has no game");
    scratch.write("all.zip", b"PK\x03\x04\0\xff");
    scratch.refuses("check all.zip", "unpack it");
}
