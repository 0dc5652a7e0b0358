//! The editors in a real window, with real files.

use std::fs;

use typein_cart::Cart;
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
    stage.keys("Escape Return");
    assert_eq!(stage.status(), 0);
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
    // The caret is at the start of that line.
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
fn a_file_that_changed_is_overwritten_only_when_asked() {
    let stage = editing("game.cart", CART);
    stage.type_text("log('mine') ");
    stage.until("it is typed", |stage| !recovery_copies(stage).is_empty());
    stage.scratch.write("game.cart", "log('theirs')\n");
    stage.keys("ctrl+s Escape F5");
    stage.until_logged("mine");
    assert_eq!(stage.file("game.cart"), "log('theirs')\n");

    stage.keys("Escape ctrl+s Down Down Return F5");
    stage.until_logged("theirs");
    stage.keys("Escape ctrl+z F5");
    stage.until("mine runs again", |stage| {
        stage.file("out").ends_with("theirs\nmine\nfirst\n")
    });
    stage.scratch.write("game.cart", "log('again')\n");
    stage.keys("Escape ctrl+s Down Return");
    until_file(&stage, "game.cart", "log('mine') log('first')\n");
}

#[test]
fn a_run_from_the_editors_reloads_when_another_program_saves() {
    let stage = editing("game.cart", CART);
    stage.keys("F5");
    stage.until_logged("first");
    stage.scratch.write("game.cart", "log('the second')\n");
    stage.until_logged("the second");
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
fn a_read_only_file_is_kept_and_so_is_the_work() {
    let stage = editing("game.cart", CART);
    let path = stage.scratch.path("game.cart");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
    stage.type_text("x = 1 ");
    stage.keys("ctrl+s Return");
    until_file(&stage, "home/carts/game.cart", "x = 1 log('first')\n");
    assert_eq!(stage.file("game.cart"), CART);
}

#[test]
fn saving_keeps_the_mark_and_line_endings_and_the_clipboard_works() {
    let stage = editing("game.cart", "\u{feff}a = 1\r\nb = 2");
    stage.keys("ctrl+x ctrl+End Return ctrl+v ctrl+s");
    until_file(&stage, "game.cart", "\u{feff}b = 2\r\na = 1\r\n");
}

#[test]
fn a_bundled_cart_is_copied_and_given_a_cover() {
    let mut stage = Stage::new();
    stage.launch("ball");
    stage.keys("F2");
    until_file(&stage, "home/carts/ball.cart", &support::bundled("ball"));
    stage.keys("ctrl+a");
    stage.type_text("cls(8) flip() log('drawn')");
    stage.keys("F5");
    stage.until_logged("drawn");
    stage.keys("F6 Escape ctrl+s");
    stage.until("the cover is saved", |stage| {
        stage.file("home/carts/ball.cart").starts_with("cls(8)")
    });
    let label = Cart::parse(&stage.file("home/carts/ball.cart"))
        .unwrap()
        .label
        .unwrap();
    assert!(label.pixels() == [8; 160 * 104]);
}

#[test]
fn the_error_screen_leads_to_the_line() {
    let mut stage = Stage::new();
    stage.scratch.write("game.cart", "x = 1\n  error('here')\n");
    stage.launch("game.cart");
    stage.until("it fails", |stage| stage.file("err").contains("here"));
    stage.keys("F2");
    stage.type_text("--");
    stage.keys("ctrl+s");
    until_file(&stage, "game.cart", "x = 1\n  --error('here')\n");
}

#[test]
fn the_menu_offers_a_new_cart() {
    let mut stage = Stage::new();
    stage.launch("");
    stage.keys("Escape Up Up Up Return");
    until_editing(&stage);
    assert_eq!(
        stage.file("home/carts/untitled-1.cart"),
        typein_cart::starter("untitled-1")
    );
}

#[test]
fn a_cart_with_no_edits_follows_its_file() {
    let stage = editing("game.cart", CART);
    stage.scratch.write("game.cart", "log('theirs')\n");
    stage.until("the new text runs", |stage| {
        stage.keys("F5");
        stage.file("out").contains("theirs")
    });
}

#[test]
fn a_recovery_copy_that_cannot_be_read_is_set_aside() {
    let mut stage = editing("game.cart", CART);
    stage.type_text("x");
    stage.until("the copy is made", |stage| {
        !recovery_copies(stage).is_empty()
    });
    stage.close();
    let folder = stage.scratch.path("home/recovery");
    let newer = recovery_copies(&stage)[0].replace("\"version\":1", "\"version\":2");
    fs::write(&support::files_in(&folder, "cart")[0], &newer).unwrap();
    stage.launch("edit game.cart");
    assert!(stage.file("err").contains("from another version"));
    assert_eq!(
        fs::read_to_string(&support::files_in(&folder, "unread")[0]).unwrap(),
        newer
    );
}

#[test]
fn work_outlives_a_failed_recovery_copy_and_its_own_file() {
    let mut stage = Stage::new();
    stage.scratch.write("home/recovery", "in the way");
    stage.scratch.write("game.cart", CART);
    stage.launch("edit game.cart");
    stage.type_text("x");
    stage.until("the copy fails", |stage| {
        stage.file("err").contains("Cannot write")
    });
    fs::remove_file(stage.scratch.path("home/recovery")).unwrap();
    stage.close();
    fs::remove_file(stage.scratch.path("game.cart")).unwrap();
    stage.launch("");
    assert_eq!(stage.file("home/carts/game.cart"), format!("x{CART}"));
}

#[test]
fn recovered_work_replaces_a_newer_file_only_when_asked() {
    let mut stage = editing("game.cart", CART);
    stage.type_text("log('mine') ");
    stage.until("it is typed", |stage| {
        recovery_copies(stage).concat().contains("'mine') log")
    });
    stage.close();
    stage.scratch.write("game.cart", "log('theirs')\n");
    // A look at the offer does not make the work any newer.
    stage.launch("edit game.cart");
    stage.close();
    stage.launch("edit game.cart");
    stage.keys("Return ctrl+s Return");
    until_file(&stage, "home/carts/game.cart", "log('mine') log('first')\n");
    assert_eq!(stage.file("game.cart"), "log('theirs')\n");
}

#[test]
fn a_key_that_is_held_when_the_game_fails_types_nothing() {
    let cart = "log('ready')\nfunction _update() if btn(B) then error('hit') end end\n";
    let stage = editing("game.cart", cart);
    stage.keys("F5");
    stage.until_logged("ready");
    stage.xdotool("keydown x");
    stage.until("it fails", |stage| stage.file("err").contains("hit"));
    // Long enough for the key to repeat.
    stage.xdotool("sleep 1 keyup x");
    stage.type_text("--");
    stage.keys("ctrl+s");
    until_file(&stage, "game.cart", &cart.replace("function", "--function"));
}

#[test]
fn the_button_that_chooses_a_new_cart_is_not_typed_into_it() {
    let mut stage = Stage::new();
    stage.launch("");
    stage.keys("Escape Up Up Up z minus minus Return ctrl+s");
    let starter = typein_cart::starter("untitled-1");
    until_file(
        &stage,
        "home/carts/untitled-1.cart",
        &format!("--\n{starter}"),
    );
}

#[test]
fn edits_can_be_shared_when_their_file_is_gone() {
    let stage = editing("game.cart", CART);
    fs::remove_file(stage.scratch.path("game.cart")).unwrap();
    stage.type_text("x = 1 ");
    stage.keys("F5");
    stage.until_logged("first");
    stage.keys("F4 Return");
    until_file(&stage, "home/carts/game.cart", "x = 1 log('first')\n");
}
