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
fn saving_by_rename_reloads_and_the_run_is_recorded() {
    let cart = |version| {
        format!("log({version}) function _update() if btnp(A) then log(rnd()) quit() end end")
    };
    let mut stage = Stage::new();
    stage.scratch.write("my.cart", cart(1));
    stage.launch("my.cart --record run.replay");
    stage.until_logged("1");
    stage.scratch.write("my.new", cart(2));
    std::fs::rename(stage.scratch.path("my.new"), stage.scratch.path("my.cart")).unwrap();
    stage.until_logged("2");
    stage.keys("z");
    assert_eq!(stage.status(), 0);
    let again = stage
        .scratch
        .typein("run my.cart --headless --input run.replay");
    assert_eq!(format!("1\n{}", again.out), stage.file("out"));
}

#[test]
fn two_programs_that_save_at_every_step_lose_none_of_each_others_keys() {
    let cart = "n = 0 function _update()
          if args.count then
            for key = 1, 240 do n += (dget('a' .. key) or 0) + (dget('b' .. key) or 0) end
            log(n) quit()
          end
          n += 1 dset(args.own .. n, 1)
          if n == 240 then quit() end
        end";
    // A display each, since a window that is covered pauses.
    let mut stages = [Stage::new(), Stage::new()];
    stages[0].scratch.write("my.cart", cart);
    let starts = ["--set own=a", "--set own=b", "--set count=1"].map(|arguments| {
        let mut command = stages[0].scratch.command();
        command.arg("my.cart").args(arguments.split(' '));
        command
    });
    let [one, two, count] = starts;
    stages[0].start_program(one, "");
    stages[1].start_program(two, "");
    assert_eq!(stages.each_mut().map(Stage::status), [0, 0]);
    stages[0].start_program(count, "");
    stages[0].until_logged("480");
}
