//! The share panel, captures and the clipboard, with real keys.

use std::fs::{self, File};
use std::io::BufReader;
use std::process::{Command, Stdio};

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::stage::{Running, Stage, picture_of};
use crate::support;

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
fn a_game_is_captured_kept_and_shared() {
    let mut stage = Stage::new();
    stage.scratch.write("my.cart", CART);
    stage.scratch.write("home/carts/up-away.cart", "-- another");
    stage.launch("my.cart");
    stage.until_logged("step\t2");
    stage.keys("F9 F8");
    let picture = image::load_from_memory(&stage.until_saved("captures/up-away.png")).unwrap();
    let played = support::play(CART, "", 1).unwrap();
    assert!(picture.to_rgb8() == support::picture(&played.run.console().view(), 4));
    stage.until_saved("captures/up-away.gif");

    stage.keys("F4 Return");
    assert_eq!(stage.until_saved("carts/up-away-2.cart"), CART.as_bytes());
    assert_eq!(stage.file("home/carts/up-away.cart"), "-- another");
    let tasks = format!("/proc/{}/task", stage.typein.as_ref().unwrap().0.id());
    let threads = || fs::read_dir(&tasks).unwrap().count();
    let before = threads();
    stage.keys("F4 Down Down Return");
    stage.until_saved("shared/up-away.cart.png");
    stage.until("the export's threads end", |_| threads() <= before);
    stage
        .scratch
        .typein("import home/shared/up-away.cart.png -o back.cart");
    assert_eq!(stage.file("back.cart"), CART);
}

#[test]
fn a_gif_is_finished_even_if_the_game_ends_at_once() {
    let cart =
        "function _update() if time() == 1 then log('ready') end if btnp(A) then quit() end end
        function _draw() cls(rnd(16)) end";
    let mut stage = Stage::new();
    stage.scratch.write("my.cart", cart);
    stage.launch("my.cart");
    stage.until_logged("ready");
    stage.keys("F9 z");
    assert_eq!(stage.status(), 0);
    let file = File::open(stage.scratch.path("home/captures/my.gif")).unwrap();
    let frames = GifDecoder::new(BufReader::new(file)).unwrap().into_frames();
    let delays = frames.map(|frame| frame.unwrap().delay().numer_denom_ms().0);
    assert!(delays.sum::<u32>() >= 1000);
}

#[test]
fn the_menu_lists_pictures_and_copies_and_pastes() {
    let mut stage = Stage::new();
    stage
        .scratch
        .write("a.cart", CART.replace("../Up & Away", "Zzyzx"));
    stage.scratch.write("home/carts/.keep", "");
    stage
        .scratch
        .typein("export a.cart -o home/carts/a.cart.png");
    stage.launch("");
    stage.type_text("zzyzx");
    stage.keys("ctrl+c");
    stage.until("the cart is copied", |stage| {
        stage.clipboard() == stage.file("a.cart").as_bytes()
    });

    let _secret = stage.offer("correct horse battery");
    stage.keys("ctrl+v");
    stage.until("the paste is refused", |stage| {
        stage.file("err").contains("no cart on the clipboard")
    });
    assert!(!stage.file("err").contains("horse"));
    let _cart = stage.offer(CART);
    stage.keys("ctrl+v");
    stage.until_logged("started");
    assert_eq!(stage.file("home/carts/up-away.cart"), CART);
    assert_eq!(
        fs::read_dir(stage.scratch.path("home/carts"))
            .unwrap()
            .count(),
        3
    );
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
