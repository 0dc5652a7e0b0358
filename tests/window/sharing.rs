//! Exports on real threads, the real clipboard, and a stand-alone game.

use std::fs;
use std::process::{Command, Stdio};

use crate::stage::{Running, Stage, picture_of};

const CART: &str = "--[[#cart 1\ntitle ../Up & Away\nfps 2\n]]\nlog('started')
function _update() log('step', time() * 2) end
function _draw() cls(3) print('hello', 70, 49, 7) end\n";

impl Stage {
    /// Waits until `typein` says that it has saved this file in the user's folder.
    #[track_caller]
    fn until_saved(&self, name: &str) -> Vec<u8> {
        let path = self.scratch.path("home").join(name);
        let news = format!("Saved {}\n", path.display());
        self.until("a file is saved", |stage| stage.file("err").contains(&news));
        fs::read(path).unwrap()
    }

    fn clipboard(&self) -> Vec<u8> {
        let mut xclip = self.client("xclip");
        xclip
            .args(["-selection", "clipboard", "-o"])
            .output()
            .unwrap()
            .stdout
    }

    fn offer(&self, text: &str) -> Running {
        self.scratch.write("clip", text);
        let mut xclip = self.client("xclip");
        xclip
            .args(["-quiet", "-selection", "clipboard"])
            .arg(self.scratch.path("clip"));
        let owner = Running(xclip.stderr(Stdio::null()).spawn().unwrap());
        self.until("the clipboard is set", |stage| {
            stage.clipboard() == text.as_bytes()
        });
        owner
    }
}

#[test]
fn a_cart_goes_out_and_comes_in_by_the_clipboard_and_exports_leave_no_thread() {
    let mut stage = Stage::new();
    stage.scratch.write("home/carts/a.cart", "-- Mine");
    stage.launch("");
    stage.keys("End ctrl+c");
    stage.until("the cart is copied", |stage| {
        stage.clipboard() == b"-- Mine"
    });
    let _cart = stage.offer(CART);
    stage.keys("ctrl+v");
    stage.until_logged("step\t2");

    let tasks = format!("/proc/{}/task", stage.typein.as_ref().unwrap().0.id());
    let threads = || fs::read_dir(&tasks).unwrap().count();
    let before = threads();
    stage.keys("F4 Down Return");
    stage.until_saved("shared/up-away.cart.png");
    stage.until("the export's threads end", |_| threads() <= before);
}

#[test]
fn a_new_export_of_a_stand_alone_game_finds_the_last_ones_save() {
    let mut stage = Stage::new();
    for (name, before) in [("first", "nil\n"), ("second", "first\n")] {
        let cart = format!("log(dget('last')) dset('last', '{name}') quit()");
        stage.scratch.write("my.cart", cart);
        stage
            .scratch
            .typein(&format!("export my.cart --exe -o {name}"));
        let mut game = Command::new(stage.scratch.path(name));
        game.env("TYPEIN_HOME", stage.scratch.path("a friend's"))
            .env_remove("WAYLAND_DISPLAY");
        stage.start_program(game, "");
        assert_eq!((stage.status(), &*stage.file("out")), (0, before));
    }
}

#[test]
fn a_stand_alone_game_has_no_menu_and_does_not_nest() {
    let mut stage = Stage::new();
    stage.scratch.write("my.cart", CART);
    stage.scratch.typein("export my.cart --exe -o game");
    let mut game = Command::new(stage.scratch.path("game"));
    game.env("TYPEIN_HOME", stage.scratch.path("home"))
        .env_remove("WAYLAND_DISPLAY");
    stage.launch_program(game, "");
    stage.until_showing("the game starts", &picture_of(CART, "", 1), 4);
    stage.keys("F2 F4 Down Down Return");
    assert!(stage.until_saved("shared/up-away") == fs::read(stage.scratch.path("game")).unwrap());
    // Where the console has Menu, this has Quit.
    stage.keys("Escape Up Return");
    assert_eq!(stage.status(), 0);
}
