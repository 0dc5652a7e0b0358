//! The circle and the fade.

use image::Rgb;

use crate::support::{assert_golden, picture, play, project};

const STRIPES: &str = "function _draw() for x = 0, 159 do line(x, 0, x, 103, 8 + x // 4 % 6) end print('chunky', 48, 38, 0) end";

#[test]
fn the_circle_is_smooth_over_chunky_pixels() {
    let played = play(&format!("iris(nil, 60, 40, 40) {STRIPES}"), "", 13).unwrap();
    let shown = picture(&played.run.console().view(), 4);
    assert_golden(&shown, &project("tests/goldens/drawing/iris.png"));
    let lit = shown
        .enumerate_pixels()
        .filter(|(.., pixel)| **pixel != Rgb([0; 3]));
    let distance = |x: u32, y: u32| (f64::from(x) + 0.5 - 240.0).hypot(f64::from(y) + 0.5 - 160.0);
    let radius = lit.map(|(x, y, _)| distance(x, y)).fold(0.0, f64::max);
    for (x, y, pixel) in shown
        .enumerate_pixels()
        .filter(|(x, y, _)| (radius - 30.0..radius - 0.1).contains(&distance(*x, *y)))
    {
        assert_ne!(*pixel, Rgb([0; 3]), "a gap at {x}, {y}");
    }
}

#[test]
fn both_go_black_at_the_turn_and_end_unchanged() {
    for call in ["iris(nil, 0, 104, 20)", "fade(nil, 20)"] {
        let at = |steps| {
            picture(
                &play(&format!("{call} {STRIPES}"), "", steps)
                    .unwrap()
                    .run
                    .console()
                    .view(),
                2,
            )
        };
        let whole = picture(&play(STRIPES, "", 1).unwrap().run.console().view(), 2);
        assert!(
            at(1) == whole && at(6) != whole && at(21) == whole,
            "{call}"
        );
        assert!(at(11).pixels().all(|pixel| *pixel == Rgb([0; 3])), "{call}");
    }
}

#[test]
fn the_circle_opens_where_the_action_says() {
    let shown = picture(
        &play(
            "cls(7) iris(function() return 150, 10 end, 5, 5, 20)",
            "",
            13,
        )
        .unwrap()
        .run
        .console()
        .view(),
        1,
    );
    assert_eq!(
        (shown.get_pixel(150, 10).0, shown.get_pixel(5, 5).0),
        ([255; 3], [0; 3])
    );
}
