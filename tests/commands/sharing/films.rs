//! `--gif`, read back by a decoder that composes frames as a browser does.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, RgbImage};

use crate::support::{self, Played, Scratch};

const MOVING: &str = "x = 0 function _draw() x += 1 cls(1) pset(x, 9, 7) end";

/// Each frame with its delay in milliseconds.
fn filmed(cart: &str, arguments: &str) -> Vec<(RgbImage, u32)> {
    let scratch = Scratch::new();
    scratch.write("a.cart", cart);
    scratch.does(&format!("run a.cart --headless --gif a.gif {arguments}"));
    let frames = GifDecoder::new(Cursor::new(scratch.bytes("a.gif")))
        .unwrap()
        .into_frames();
    let frames = frames.map(Result::unwrap).map(|frame| {
        let (milliseconds, divisor) = frame.delay().numer_denom_ms();
        (
            DynamicImage::from(frame.into_buffer()).to_rgb8(),
            milliseconds / divisor,
        )
    });
    frames.collect()
}

fn at(fps: u32, code: &str) -> String {
    format!("--[[#cart 1\nfps {fps}\n]]\n{code}")
}

#[test]
fn it_lasts_as_long_as_the_game_at_any_speed() {
    for (fps, steps, arguments) in [
        (60, 60, ""),
        (60, 1, ""),
        (60, 31, "--gif-fps 30"),
        (59, 20, ""),
        (51, 20, ""),
        (50, 9, ""),
        (30, 31, ""),
        (7, 9, ""),
        (1, 3, ""),
    ] {
        let cart = at(fps, MOVING);
        let frames = filmed(&cart, &format!("--frames {steps} {arguments}"));
        let total: u32 = frames.iter().map(|(_, delay)| delay).sum();
        assert!(
            total.abs_diff(steps * 1000 / fps) <= 5,
            "{total} ms at {fps} fps"
        );
        assert!(frames.iter().all(|&(_, delay)| delay >= 20), "at {fps} fps");
        assert!(fps > 50 || frames.len() == steps as usize, "at {fps} fps");
        let played = support::play(&cart, "", steps.into()).unwrap();
        assert!(frames.last().unwrap().0 == support::picture(&played.run.console().view(), 1));
    }
}

#[test]
fn frames_are_the_screen_through_circles_fades_and_new_palettes() {
    let cart = at(
        25,
        "n = 0
        function _update()
          n += 1
          if n == 3 then iris(function() end, 40, 30, 6) end
          if n == 5 then setrgb(1, 200, 10, 10) end
          if n == 7 then fade(function() end, 4) end
        end
        function _draw() cls(1) for c = 0, 15 do rectfill(c * 9, n, c * 9 + 5, 50, c) end end",
    );
    let frames = filmed(&cart, "--frames 20 --gif-from 1 --scale 2");
    let by_step = frames
        .iter()
        .flat_map(|(frame, delay)| std::iter::repeat_n(frame, *delay as usize / 40));
    let mut played = Played::start(&cart, "").unwrap();
    for (frame, step) in by_step.zip(2..) {
        played.until(step).unwrap();
        assert!(
            *frame == support::picture(&played.run.console().view(), 2),
            "step {step}"
        );
    }
    assert_eq!(played.run.console().steps(), 20);
}

#[test]
fn a_picture_may_stay_for_longer_than_one_delay_can_say() {
    let frames = filmed(&at(1, "cls(2)"), "--frames 700");
    assert_eq!(
        frames.iter().map(|&(_, delay)| delay).collect::<Vec<_>>(),
        [350_000; 2]
    );
    assert!(frames[0].0 == frames[1].0);
}

#[test]
fn a_gif_of_nothing_is_refused() {
    let scratch = Scratch::new();
    scratch.refuses(
        "run ball --headless --frames 5 --gif-from 5 --gif a.gif",
        "not one step",
    );
    assert!(!scratch.path("a.gif").exists());
}
