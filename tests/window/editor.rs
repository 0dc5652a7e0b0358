//! The editors in a real window, with real files.

use std::fs;

use typein_editor::Editor;

use crate::stage::Stage;
use crate::support;

const CART: &str = "log('first')\n";

/// Waits until the window has grown for the editors.
fn until_editing(stage: &Stage) {
    stage.until("the editors show", |stage| {
        stage.screenshot().dimensions() == (960, 624)
    });
}

fn editing(file: &str, contents: impl AsRef<[u8]>) -> Stage {
    let mut stage = Stage::new();
    stage.scratch.write(file, contents);
    stage.launch(&format!("edit {file}"));
    until_editing(&stage);
    stage
}

fn until_file(stage: &Stage, name: &str, wanted: &str) {
    stage.until("the file is saved", |stage| stage.file(name) == wanted);
}

fn recovery_copies(stage: &Stage) -> Vec<String> {
    let copies = support::files_in(stage.scratch.path("home/recovery"), "cart");
    copies
        .iter()
        .map(|path| fs::read_to_string(path).unwrap_or_default())
        .collect()
}

#[test]
fn a_whole_game_is_made_without_leaving() {
    let mut stage = Stage::new();
    stage.launch("edit new.cart");
    let editor = Editor::new("new.cart", typein_cart::starter("new"));
    // The status line may be saying that there is no sound.
    let top =
        |picture: image::RgbImage| image::imageops::crop_imm(&picture, 0, 0, 960, 590).to_image();
    stage.until("the starter shows", |stage| {
        top(stage.screenshot()) == top(support::picture(&editor.view(), 2))
    });

    stage.keys("ctrl+a");
    stage.type_text(
        "function _init()\rmusic(0)\rmap()\rlog(`{pget(17, 8)} {mget(3, 1)} [@]`)\rend\r",
    );
    stage.keys("ctrl+2 x f");
    stage.click(100, 100);
    stage.keys("ctrl+3");
    stage.xdotool(
        "mousemove --window WINDOW 104 138 mousedown 1 mousemove --window WINDOW 136 138 mouseup 1",
    );
    stage.keys("ctrl+5 z c b F5");
    stage.until_logged("8 1 [@]");
    // Back in the tune, after its third note.
    stage.keys("Escape q ctrl+s");
    stage.until("it is saved", |stage| {
        stage.file("new.cart").contains("o4 c e g >c")
    });
    assert_eq!(stage.close(), 0);
    assert_eq!(recovery_copies(&stage), [""; 0]);

    assert!(
        stage
            .file("new.cart")
            .starts_with("function _init()\n  music(0)\n")
    );
    let ended = stage
        .scratch
        .typein("run new.cart --headless --frames 30 --wav tune.wav");
    assert_eq!(
        (ended.status, &*ended.out),
        (0, "8 1 [@]\n"),
        "{}",
        ended.err
    );
    let samples = hound::WavReader::open(stage.scratch.path("tune.wav"))
        .unwrap()
        .into_samples::<i16>();
    assert!(samples.flatten().any(|sample| sample > 1000));
}

#[test]
fn unsaved_work_survives_an_endless_loop_a_kill_and_a_closed_window() {
    let mut stage = editing("game.cart", CART);
    stage.keys("ctrl+End");
    stage.type_text("while true do end");
    stage.keys("F5");
    stage.until("the loop is stopped", |stage| {
        stage
            .file("err")
            .contains("game.cart:2: this step took too long")
    });
    // Keys count once the error is on show. The caret is at the start of its line.
    std::thread::sleep(std::time::Duration::from_millis(500));
    stage.type_text("--");
    stage.until("the copy is made", |stage| {
        recovery_copies(stage)
            .concat()
            .ends_with("--while true do end")
    });
    stage.typein.take().unwrap().0.kill().unwrap();
    assert_eq!(stage.file("game.cart"), CART);

    stage.launch("");
    until_editing(&stage);
    stage.keys("Return");
    stage.type_text("log('second')\r");
    stage.keys("F5");
    stage.until_logged("second");
    assert_eq!(stage.close(), 0);

    stage.launch("edit game.cart");
    stage.keys("Return ctrl+s");
    until_file(
        &stage,
        "game.cart",
        "log('second')\nlog('first')\n--while true do end",
    );
    stage.until("the copy is gone", |stage| {
        recovery_copies(stage).is_empty()
    });
}

#[test]
fn a_click_after_a_run_lands_where_the_pointer_is() {
    let cart = "function _draw() cls(12) log(mouse() == 16 and 'moved' or 'running') end\n";
    let stage = editing("game.cart", cart);
    stage.keys("ctrl+2 F5");
    let game_shows = |stage: &Stage| stage.screenshot().get_pixel(0, 0).0 == [0x3a, 0xa5, 0xf5];
    stage.until("the game shows", game_shows);
    stage.xdotool("mousemove --window WINDOW 100 100");
    stage.until_logged("moved");
    stage.keys("Escape");
    stage.until("the editors show", |stage| !game_shows(stage));
    stage.xdotool("click 1");
    stage.keys("ctrl+s");
    stage.until("a pixel is painted", |stage| {
        stage.file("game.cart").contains("#sprite")
    });
}

#[test]
fn a_window_that_is_closed_with_work_in_no_file_asks_where_it_should_go() {
    let mut stage = Stage::new();
    stage.start_manager();
    stage.scratch.write("home", "in the way");
    stage.scratch.write("game.cart", CART);
    stage.launch("edit game.cart");
    until_editing(&stage);
    stage.type_text("x = 1 ");
    stage.keys("alt+F4");
    stage.until("it asks", |stage| stage.file("err").contains("asks where"));
    stage.keys("Down Return");
    assert_eq!(stage.status(), 0);
    assert_eq!(stage.file("user/game.cart"), "x = 1 log('first')\n");
}
