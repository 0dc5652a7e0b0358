//! Links, listings and art that come in by a drop, a dialog or the clipboard.

use typein_app::memory::MemoryStorage;
use typein_app::{Answer, Command, Mode, Origin};
use typein_cart::listing::Listing;
use typein_convert::link;

use crate::host::{A_WHILE, CART, Host, files_in, storage_with, texts_in};

const GAME: &str =
    "--[[#cart 1\ntitle Rain\n]]\nlog('rain', dget('n'))\ndset('n', 1)\npset(160, 104, 12)\n";

fn given(name: &str, bytes: impl AsRef<[u8]>) -> Origin {
    Origin::Given(name.into(), bytes.as_ref().into())
}

fn carts(host: &Host) -> Vec<String> {
    texts_in(&host.storage, "/home/carts", "cart")
}

fn pasting(storage: &MemoryStorage, text: &str) -> Host {
    let mut host = Host::at_menu(storage);
    host.app.platform.clipboard = text.into();
    host.tap("ctrl+v");
    host
}

#[test]
fn a_link_is_copied_played_and_kept_only_if_asked() {
    let storage = storage_with(CART, GAME);
    storage.put(
        "/home/settings.toml",
        "address = 'https://a.example/t.html'",
    );
    let mut maker = Host::running(&storage, CART);
    maker.tap("f4 down down down down down enter");
    let link = &maker.app.platform.clipboard;
    assert!(
        link.starts_with("https://a.example/t.html#typein.1."),
        "{link}"
    );

    let mut friend = pasting(&MemoryStorage::default(), &format!("Try this: {link}!"));
    assert_eq!(friend.wait(A_WHILE), "rain nil\n");
    assert!(carts(&friend).is_empty());
    friend.tap("f4 enter");
    friend.settle();
    assert_eq!(friend.file("/home/carts/rain.cart"), GAME);
}

#[test]
fn a_link_is_a_stranger_to_every_save_of_its_title() {
    let mut owner = Host::playing(GAME);
    owner.wait(A_WHILE);
    let other = link::make("", GAME.replace("rain", "theirs").as_bytes()).unwrap();
    assert_eq!(
        pasting(&owner.storage, &other).wait(A_WHILE),
        "theirs nil\n"
    );

    // As version 0.1.0 left it: with no owner, for the first cart of its title to take.
    let storage = MemoryStorage::default();
    let save = files_in(&owner.storage, "/home/saves", "json")
        .into_iter()
        .max()
        .unwrap();
    storage.put(&save, owner.file(&save));
    assert_eq!(pasting(&storage, &other).wait(A_WHILE), "theirs nil\n");
    storage.put(CART, GAME);
    assert_eq!(Host::running(&storage, CART).wait(2), "rain 1\n");
}

#[test]
fn a_cut_link_says_so() {
    let link = link::make("", GAME.as_bytes()).unwrap();
    let mut host = pasting(&MemoryStorage::default(), &link[..60]);
    host.wait(A_WHILE);
    host.looks_like("cut-link");
    assert_eq!(host.reports(), "link: this link has been cut short\n");
}

#[test]
fn a_listing_with_a_slip_opens_in_the_editors_with_its_repair() {
    let listing = Listing::new(GAME).to_string();
    let mut host = Host::at_menu(&MemoryStorage::default());
    host.app
        .open(vec![given("rain.txt", listing.replace("160", "16O"))]);
    assert_eq!(host.app.edited_text(), Some(&*GAME.replace("160", "16O")));
    host.looks_like("listing-slip");

    let host = pasting(
        &MemoryStorage::default(),
        "12 K7M is the door code\n13 ACD and the safe's",
    );
    assert!(host.reports().contains("no cart on the clipboard") && carts(&host).is_empty());
}

#[test]
fn several_carts_are_kept_and_the_rest_are_named() {
    let mut host = Host::at_menu(&MemoryStorage::default());
    host.tap("ctrl+o");
    assert!(host.app.platform.dialog.is_some());
    let wide: Vec<_> = "\u{feff}x = 1"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let files = vec![
        given("a.cart", GAME),
        given("b.lua", wide),
        given("c.txt", Listing::new("y = 2\n").to_string()),
        given("notes.txt", "Dear Ann"),
    ];
    host.app.platform.answers.push_back(Answer::Picked(files));
    host.wait(1);
    assert_eq!(carts(&host), [GAME, "x = 1", "y = 2\n"]);
    assert!(host.reports().contains("notes.txt is not a cart"));
    assert!(host.reports().contains("3 of those 4"));
}

#[test]
fn art_goes_into_the_cart_in_the_editors_and_can_be_undone() {
    let mut png = std::io::Cursor::new(Vec::new());
    let red = image::RgbImage::from_pixel(8, 8, image::Rgb([255, 0, 0]));
    red.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let art = [
        given("red.HEX", "000000\nff0000\n"),
        given("red.png", png.get_ref()),
    ];

    let mut host = Host::playing(GAME);
    host.app.open(vec![art[1].clone()]);
    assert!(host.reports().contains("open it in a cart's editors"));
    host.tap("f2");
    art.into_iter().for_each(|file| host.app.open(vec![file]));
    let cart = typein_cart::Cart::parse(host.app.edited_text().unwrap()).unwrap();
    assert_eq!(
        [7, 8, 15, 16].map(|x| cart.sheet.get(x, 0).index()),
        [0, 1, 1, 0]
    );
    host.tap("ctrl+z ctrl+z");
    assert_eq!(host.app.edited_text(), Some(GAME));
}

#[test]
fn the_editors_check_and_share_what_is_not_saved() {
    let storage = storage_with("/home/carts/my.cart", "x = y\n");
    let mut host = Host::editing(&storage, "/home/carts/my.cart");
    host.type_text("prnt(1) ");
    host.tap("ctrl+b");
    host.looks_like("check");
    host.tap("escape f4 enter");
    host.settle();
    assert_eq!(host.file("/home/shared/my.cart"), "prnt(1) x = y\n");
    assert_eq!(host.app.mode(), Mode::Editing);

    host.app.obey(Command::ExportAll);
    host.settle();
    let zip = String::from_utf8_lossy(&host.storage.get("/home/shared/my-carts.zip").unwrap())
        .into_owned();
    host.app.hide();
    host.settle();
    let mut other = Host::at_menu(&storage);
    other.app.obey(Command::ExportAll);
    other.settle();
    assert_eq!(
        files_in(&storage, "/home/shared", "zip").len(),
        1,
        "the same bytes"
    );
    assert!(zip.contains("my.cartx = y\n") && zip.contains("my (unsaved 1).cartprnt(1) x"));
}

#[test]
fn a_listing_pasted_in_the_editors_loses_its_numbers() {
    let mut host = Host::editing(&storage_with(CART, ""), CART);
    let listing = Listing::new(GAME).to_string();
    for (pasted, text) in [(&*listing, GAME), (&format!("--[=[\n{listing}]=]"), "")] {
        host.app.platform.clipboard = pasted.into();
        host.tap("ctrl+a ctrl+v");
        assert_eq!(
            host.app.edited_text(),
            Some(if text.is_empty() { pasted } else { text })
        );
    }
}

#[test]
fn editing_a_built_in_cart_again_offers_the_last_copy() {
    let mut host = Host::with_menu(&[GAME.into()]);
    host.tap("f2");
    host.type_text("x = 1 ");
    host.tap("ctrl+s f10 home f2");
    host.looks_like("earlier-copy");
    host.tap("enter");
    assert!(host.app.edited_text().unwrap().starts_with("x = 1 "));
    host.tap("f10 home f2 down enter");
    assert_eq!(
        (host.app.edited_text(), carts(&host).len()),
        (Some(GAME), 2)
    );
}

#[test]
fn in_a_browser_a_cart_is_deleted_only_when_that_is_chosen() {
    let mut host = Host::at_menu(&storage_with("/home/carts/rain.cart", GAME));
    host.app.platform.features.window = false;
    host.tap("escape up up enter");
    host.looks_like("delete");
    host.tap("enter");
    assert_eq!(carts(&host), [GAME]);
    host.tap("escape up up enter up enter");
    assert!(carts(&host).is_empty() && host.selected().is_none());
}
