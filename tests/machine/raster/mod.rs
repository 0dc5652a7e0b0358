//! The fast rasteriser against a plain one, on seeded random calls.

mod plain;

use std::sync::LazyLock;

use plain::{Plain, State, in_oval, in_triangle, on_edge, on_line, on_triangle};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use typein_machine::{
    Color, Flip, Font, HEIGHT, Map, Pattern, Point, Px, Rect, Screen, Sheet, WIDTH,
};

#[derive(Clone, Debug)]
enum Call {
    Plot(Point),
    Line(Point, Point),
    Rect(Rect, bool),
    Oval(Rect, bool),
    Triangle([Point; 3], bool),
    Flood(Point),
    Sprite(u8, Rect, Flip),
    Stretch(Rect, Rect, Flip),
    Map(Rect, Point, u8),
    Text(String, Point),
    /// Changes a sprite between two drawings of it.
    Edit(u8, Rect),
}

static ART: LazyLock<(Sheet, Map)> = LazyLock::new(|| {
    let (mut sheet, mut map, mut dice) = (
        Sheet::default(),
        Map::default(),
        fastrand::Rng::with_seed(1),
    );
    for (x, y) in (0..256).flat_map(|y| (0..256).map(move |x| (x, y))) {
        sheet.set(x, y, Color::new(dice.u8(..24).saturating_sub(8)));
        sheet.set_flags(x as u8, dice.u8(..));
        map.set(x, y, dice.u8(..).saturating_sub(20));
    }
    (sheet, map)
});

/// Mostly on or near the screen, sometimes far off it.
fn point() -> impl Strategy<Value = Point> {
    let along = |size: usize| prop_oneof![8 => -12..size as Px + 12, 1 => -300..300i64, 1 => -40_000..40_000i64];
    (along(WIDTH), along(HEIGHT)).prop_map(Point::from)
}

fn area() -> impl Strategy<Value = Rect> {
    prop_oneof![
        (point(), point()).prop_map(|(a, b)| Rect::between(a, b)),
        (point(), -1..36i64, -1..20i64)
            .prop_map(|(at, width, height)| Rect::new(at.x, at.y, width, height)),
        (point(), -1..30i64).prop_map(|(at, radius)| Rect::around(at, radius)),
    ]
}

fn call() -> impl Strategy<Value = Call> {
    let flip = || any::<(bool, bool)>().prop_map(|(x, y)| Flip { x, y });
    let near =
        |at: Point| (-6..7i64, -6..7i64).prop_map(move |(x, y)| Point::new(at.x + x, at.y + y));
    let small_triangle = point().prop_flat_map(move |at| [near(at), near(at), near(at)]);
    let corners = prop_oneof![[point(), point(), point()], small_triangle];
    prop_oneof![
        1 => point().prop_map(Call::Plot),
        3 => (point(), point()).prop_map(|(a, b)| Call::Line(a, b)),
        2 => (area(), any::<bool>()).prop_map(|(area, filled)| Call::Rect(area, filled)),
        4 => (area(), any::<bool>()).prop_map(|(area, filled)| Call::Oval(area, filled)),
        4 => (corners, prop::bool::weighted(0.8)).prop_map(|(corners, filled)| Call::Triangle(corners, filled)),
        1 => point().prop_map(Call::Flood),
        2 => (any::<u8>(), point(), flip()).prop_map(|(n, at, flip)| Call::Sprite(n, Rect::new(at.x, at.y, 8, 8), flip)),
        2 => (any::<u8>(), area(), flip()).prop_map(|(n, area, flip)| Call::Sprite(n, area, flip)),
        2 => (area(), area(), flip()).prop_map(|(source, area, flip)| Call::Stretch(source, area, flip)),
        2 => (area(), point(), 0..4u8).prop_map(|(cells, at, flags)| Call::Map(cells, at, flags)),
        3 => ("[a-zA-Z0-9 \n\réЖアが♥漢]{0,60}", point()).prop_map(|(text, at)| Call::Text(text, at)),
        1 => (any::<u8>(), point()).prop_map(|(n, at)| Call::Edit(n, Rect::new(at.x, at.y, 8, 8))),
    ]
}

fn state() -> impl Strategy<Value = State> {
    let color = || any::<u8>().prop_map(Color::new);
    let camera = prop_oneof![Just((0, 0)), (-20..20i64, -20..20i64)];
    let clip = prop_oneof![2 => Just(Rect::new(0, 0, 160, 104)), 1 => area()];
    let swaps = prop_oneof![
        Just(std::array::from_fn(|color| color as u8)),
        prop::array::uniform16(0..16u8)
    ];
    let pattern = prop::option::weighted(0.3, (any::<u16>(), prop::option::of(color())));
    (
        camera,
        clip,
        swaps,
        prop::array::uniform16(prop::bool::weighted(0.2)),
        pattern,
    )
        .prop_map(|(camera, clip, swaps, transparent, pattern)| State {
            camera: camera.into(),
            clip,
            swaps,
            transparent,
            pattern,
        })
}

fn enter(screen: &mut Screen, state: &State) {
    screen.set_camera(state.camera);
    screen.set_clip(state.clip);
    screen.set_pattern(
        state
            .pattern
            .map(|(bits, second)| Pattern::new(bits, second)),
    );
    for color in Color::all() {
        screen.swap_color(color, Color::new(state.swaps[usize::from(color.index())]));
        screen.set_transparent(color, state.transparent[usize::from(color.index())]);
    }
}

fn draw_fast(screen: &mut Screen, call: &Call, color: Color) {
    match *call {
        Call::Plot(at) => screen.plot(at, color),
        Call::Line(a, b) => screen.line(a, b, color),
        Call::Rect(area, true) => screen.fill_rect(area, color),
        Call::Rect(area, false) => screen.outline_rect(area, color),
        Call::Oval(area, true) => screen.fill_oval(area, color),
        Call::Oval(area, false) => screen.outline_oval(area, color),
        Call::Triangle(corners, true) => screen.fill_triangle(corners, color),
        Call::Triangle(corners, false) => screen.outline_triangle(corners, color),
        Call::Flood(at) => screen.flood(at, color),
        Call::Sprite(n, area, flip) => screen.sprite(n, area, flip),
        Call::Stretch(source, area, flip) => screen.stretch_sprite(source, area, flip),
        Call::Map(cells, at, flags) => screen.map(&ART.1, cells, at, flags),
        Call::Text(ref text, at) => screen.text(Font::small(), text, at, color),
        Call::Edit(n, area) => {
            let corner = Sheet::corner(n);
            screen.sprite(n, area, Flip::NONE);
            screen.sheet_mut().set(corner.x + 3, corner.y + 4, color);
            screen.sprite(n, area, Flip::NONE);
        }
    }
}

fn draw_plain(plain: &mut Plain, call: &Call, color: Color) {
    match *call {
        Call::Plot(at) => plain.shape(color, |point| point == at),
        Call::Line(a, b) => plain.shape(color, |point| on_line(point, a, b)),
        Call::Rect(area, true) => plain.shape(color, |point| area.contains(point)),
        Call::Rect(area, false) => {
            plain.shape(color, |point| on_edge(point, |point| area.contains(point)))
        }
        Call::Oval(area, true) => plain.shape(color, |point| in_oval(point, area)),
        Call::Oval(area, false) => {
            plain.shape(color, |point| on_edge(point, |point| in_oval(point, area)))
        }
        Call::Triangle(corners, true) => plain.shape(color, |point| in_triangle(point, corners)),
        Call::Triangle(corners, false) => plain.shape(color, |point| on_triangle(point, corners)),
        Call::Flood(at) => plain.flood(at, color),
        Call::Sprite(n, area, flip) => {
            let corner = Sheet::corner(n);
            plain.stretch(
                Rect::new(corner.x, corner.y, area.width(), area.height()),
                area,
                flip,
            );
        }
        Call::Stretch(source, area, flip) => plain.stretch(source, area, flip),
        Call::Map(cells, at, flags) => plain.map(cells, at, flags),
        Call::Text(ref text, at) => plain.text(text, at, color),
        Call::Edit(n, area) => {
            let (sprite, corner) = (Call::Sprite(n, area, Flip::NONE), Sheet::corner(n));
            draw_plain(plain, &sprite, color);
            plain.sheet.set(corner.x + 3, corner.y + 4, color);
            draw_plain(plain, &sprite, color);
        }
    }
}

fn with_art() -> Screen {
    let mut screen = Screen::new(WIDTH, HEIGHT);
    *screen.sheet_mut() = ART.0.clone();
    screen
}

fn first_difference(one: &[u8], other: &[u8]) -> Option<(usize, usize)> {
    one.iter()
        .zip(other)
        .position(|(one, other)| one != other)
        .map(|index| (index % WIDTH, index / WIDTH))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(104), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_call_draws_what_the_plain_one_does(calls in prop::collection::vec((state(), call(), 1..16u8), 1..10)) {
        let mut fast = with_art();
        let mut plain = Plain { pixels: vec![0; WIDTH * HEIGHT], sheet: ART.0.clone(), map: &ART.1, state: calls[0].0.clone() };
        for (state, call, color) in calls {
            enter(&mut fast, &state);
            plain.state = state;
            draw_fast(&mut fast, &call, Color::new(color));
            draw_plain(&mut plain, &call, Color::new(color));
            prop_assert_eq!(first_difference(fast.canvas().pixels(), &plain.pixels), None);
        }
    }

    #[test]
    fn a_quarter_turn_and_a_straight_texture_are_exact(n: u8, x in 8..150i64, y in 8..96i64) {
        let corner = Sheet::corner(n);
        let [mut turned, mut textured] = [with_art(), with_art()];
        turned.turn_sprite(Rect::new(corner.x, corner.y, 8, 8), (x, y), std::f64::consts::FRAC_PI_2, 1.0);
        let corners = [(0, 0), (14, 0), (0, 14)];
        textured.texture_triangle(corners.map(|(u, v)| Point::new(x + u, y + v)), corners.map(|(u, v)| [corner.x + u, corner.y + v].map(|at| at as f64)));
        for (u, v) in (0..8).flat_map(|v| (0..8).map(move |u| (u, v))) {
            let color = ART.0.get(corner.x + u, corner.y + v);
            prop_assert_eq!(turned.pixel((x + 3 - v, y - 4 + u)), color);
            prop_assert_eq!(textured.pixel((x + u, y + v)), color);
        }
    }

    #[test]
    fn turned_and_textured_pictures_clip_to_a_crop(corners in [point(), point(), point()], clip in area(), angle in 0.0..7.0f64, scale in 0.1..20.0f64) {
        let [mut whole, mut clipped] = [with_art(), with_art()];
        clipped.set_clip(clip);
        for screen in [&mut whole, &mut clipped] {
            screen.texture_triangle(corners, [[0.0, 0.0], [angle * 40.0, -scale], [3.5, 99.0]]);
            screen.turn_sprite(Rect::new(8, 8, 16, 8), corners[0], angle, scale);
        }
        for at in (0..104).flat_map(|y| (0..160).map(move |x| (x, y))) {
            assert_eq!(clipped.pixel(at), if clip.contains(at) { whole.pixel(at) } else { Color::BLACK });
        }
    }
}
