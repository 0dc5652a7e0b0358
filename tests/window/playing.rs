//! From the menu into a game and back, on each way of drawing.

use image::RgbImage;

use crate::stage::{Stage, picture_of};

const WALKER: &str = "--[[#cart 1\ntitle Zebra Walk\nauthor Typein\n]]
x = dget('x', 20)
log('at', x)
function _update()
  if btnp(RIGHT) then x += 30 dset('x', x) sfx(0) end
  if btnp(B) then iris(nil, 60, 40, 100000) end
end
function _draw()
  for c = 0, 15 do rectfill(c * 10, 0, c * 10 + 9, 103, c) end
  circfill(x, 52, 9, 7)
end";

/// The middle of each of the screen's pixels.
fn shrunk(window: &RgbImage) -> RgbImage {
    RgbImage::from_fn(160, 104, |x, y| *window.get_pixel(x * 4 + 2, y * 4 + 2))
}

/// Waits until the window is still, with the menu's yellow name at its top.
fn menu(stage: &Stage) -> RgbImage {
    let mut last = (RgbImage::new(1, 1), 0);
    stage.until("the menu is still", |stage| {
        let now = stage.screenshot();
        let is_menu =
            now.dimensions() == (640, 416) && now.get_pixel(22, 10).0 == [0xff, 0xe1, 0x4d];
        let has_notice = is_menu && now.get_pixel(2, 94 * 4).0 == [0; 3];
        last = if is_menu && !has_notice && now == last.0 {
            (now, last.1 + 1)
        } else {
            (now, 0)
        };
        last.1 > 20
    });
    shrunk(&last.0)
}

fn there_and_back(arguments: &str, uses_gpu: bool) {
    let mut stage = Stage::new();
    stage.scratch.write("home/carts/walk.cart", WALKER);
    stage.launch(arguments);
    stage.until("it says that there is no sound", |stage| {
        stage.file("err").contains("sound")
    });
    let first = menu(&stage);
    stage.type_text("zebra");
    stage.until("the search shows", |stage| {
        shrunk(&stage.screenshot()) != first
    });
    let found = menu(&stage);

    stage.keys("Return");
    stage.until_showing("the game shows", &picture_of(WALKER, "", 1), 4);
    stage.keys("Right");
    stage.until_showing("an arrow walks", &picture_of(WALKER, "0 right", 1), 4);
    stage.keys("d");
    let walked = picture_of(WALKER, "0 right\n1\n2 right", 3);
    stage.until_showing("both sets of keys walk", &walked, 4);

    for (size, scale) in [("1001 777", 6), ("333 500", 2), ("640 416", 4)] {
        stage.xdotool(&format!("windowsize --sync WINDOW {size}"));
        stage.until_showing("the picture fits the new size", &walked, scale);
    }

    stage.keys("Escape Up Return");
    stage.until_showing("the menu is back where it was", &found, 4);
    stage.keys("Return");
    stage.until_logged("at\t80");

    let pid = stage.typein.as_ref().unwrap().0.id();
    assert_eq!(
        std::fs::read_to_string(format!("/proc/{pid}/maps"))
            .unwrap()
            .contains("libvulkan_lvp"),
        uses_gpu
    );
    assert_eq!(stage.close(), 0);
    let complaints = stage.file("err");
    assert_eq!(complaints.matches("sound").count(), 1, "{complaints}");
    assert!(!complaints.contains("without the GPU"), "{complaints}");
}

#[test]
fn through_pixels_on_software_vulkan() {
    there_and_back("--gpu", true);
}

#[test]
fn with_no_adapter_at_all() {
    there_and_back("", false);
}

#[test]
fn the_gpu_window_lives_through_a_storm_of_resizes() {
    let cart = "function _update() cls(time() * 60) if btn(A) then quit() end end";
    let mut stage = Stage::new();
    stage.scratch.write("flash.cart", cart);
    stage.launch("flash.cart --gpu");
    let resize = |step| {
        format!(
            "windowsize WINDOW {} {} sleep 0.005",
            400 + step,
            600 - step
        )
    };
    stage.xdotool(&(0..300).map(resize).collect::<Vec<_>>().join(" "));
    stage.keys("z");
    assert_eq!(stage.status(), 0);
    assert!(!stage.file("err").contains("without the GPU"));
}

#[test]
fn the_circle_is_cut_as_in_a_screenshot() {
    let cart = "cls(12) circfill(60, 40, 9, 8) iris(nil, 60, 40, 240)";
    let mut played = crate::support::Played::start(cart, "").unwrap();
    let mut frames = Vec::new();
    for step in 1..240 {
        played.until(step).unwrap();
        frames.push(crate::support::picture(&played.run.console().view(), 4));
    }
    let is_fine = |frame: &RgbImage| {
        frame
            .enumerate_pixels()
            .any(|(x, y, pixel)| pixel != frame.get_pixel(x & !3, y & !3))
    };
    for arguments in ["iris.cart --gpu", "iris.cart --software"] {
        let mut stage = Stage::new();
        stage.scratch.write(
            "iris.cart",
            format!("{} while true do flip() iris(nil, 60, 40, 240) end", cart),
        );
        stage.launch(arguments);
        stage.until("a smooth circle shows", |stage| {
            let shown = stage.screenshot();
            frames.contains(&shown) && is_fine(&shown)
        });
    }
}

#[test]
fn a_runaway_ends_on_the_error_screen_and_the_console_lives_on() {
    let mut stage = Stage::new();
    stage
        .scratch
        .write("loop.cart", "x = 1\nwhile true do x += 1 end");
    stage.launch("loop.cart");
    stage.until("the error shows", |stage| {
        stage.screenshot().get_pixel(2, 2).0 == [0xe8, 0x32, 0x4a]
    });
    assert!(
        stage
            .file("err")
            .contains("loop.cart:2: this step took too long")
    );
    stage.keys("Escape");
    menu(&stage);
    assert_eq!(stage.close(), 0);
}

#[test]
fn settings_are_remembered() {
    let mut stage = Stage::new();
    stage.scratch.write(
        "keys.cart",
        "function _update() if btnp(LEFT) then log('left') quit() end end log('up')",
    );
    stage.launch("keys.cart");
    stage.until_logged("up");
    // Controls: Left becomes Q. Then the volume and the scale go down by one.
    stage.keys("Escape Down Down Return Return q Escape Down Left Down Left");
    stage.until("the window shrinks", |stage| {
        stage.screenshot().dimensions() == (480, 312)
    });
    assert_eq!(stage.close(), 0);
    assert!(stage.file("home/settings.toml").contains("volume = 7"));

    stage.launch("keys.cart");
    stage.until_logged("up");
    assert_eq!(stage.screenshot().dimensions(), (480, 312));
    stage.keys("q");
    assert_eq!(stage.status(), 0);
    assert_eq!(stage.file("out"), "up\nleft\n");
}

#[test]
fn files_that_cannot_be_read_are_reported_and_kept() {
    let mut stage = Stage::new();
    stage.scratch.write(
        "save.cart",
        "dset('runs', dget('runs', 0) + 1) log(dget('runs'))",
    );
    stage.launch("save.cart");
    stage.until_logged("1");
    stage.close();
    let save = crate::support::files_in(stage.scratch.path("home/saves"), "json").remove(0);
    let (newer, mistyped) = (r#"{"version":2,"data":"?"}"#, "scale = 4\nvolume = loud\n");
    std::fs::write(&save, newer).unwrap();
    stage.scratch.write("home/settings.toml", mistyped);

    stage.launch("save.cart");
    stage.until_logged("1");
    stage.keys("Escape Down Down Down Down Left");
    stage.until("the window shrinks", |stage| {
        stage.screenshot().width() == 480
    });
    stage.close();
    assert!(
        stage.file("err").contains("settings.toml:2:")
            && stage.file("err").contains("from a newer Typein")
    );
    assert_eq!(
        (
            std::fs::read_to_string(save).unwrap(),
            stage.file("home/settings.toml")
        ),
        (newer.into(), mistyped.into())
    );
}
