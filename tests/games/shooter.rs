//! The shooter's classic rules, measured in the units in which they were first taught: a field of
//! 400x500 at 30 steps a second.

use crate::support;

/// Lets a test follow the cart's own variables. Its `watch` runs after each step of a game.
const PROBE: &str = "
local update = _update
function _update()
  update()
  if scene ~= 'title' then watch() end
end
";

/// Starts a classic game with the button, goes on with `replay`, and gives the numbers on each line
/// that the Lua in `watch` logs.
fn watch(watch: &str, replay: &str, frames: u64) -> Vec<Vec<f64>> {
    let cart = support::bundled("shooter");
    let source = format!("{cart}\nlocal function watch() {watch} end {PROBE}");
    let played = support::play(&source, &format!("1 a\n2\n{replay}"), frames).unwrap();
    let numbers = |line: &str| line.split('\t').map(|n| n.parse().unwrap()).collect();
    played.log.lines().map(numbers).collect()
}

const UNITS_IN_A_PIXEL: f64 = 5.0;
const FRAMES_IN_A_STEP: f64 = 2.0;

/// Holds logged `x, y` rows to a straight path of this many units a step, downward.
#[track_caller]
fn assert_vertical(path: &[Vec<f64>], speed: f64) {
    assert!(path.len() > 50, "only {} frames were seen", path.len());
    for pair in path.windows(2) {
        let moved = |axis: usize| (pair[1][axis] - pair[0][axis]) * UNITS_IN_A_PIXEL;
        assert!(moved(0).abs() < 1e-9, "{pair:?}");
        assert!(
            (moved(1) * FRAMES_IN_A_STEP - speed).abs() < 1e-9,
            "{pair:?}"
        );
    }
}

#[test]
fn the_hero_sways_whatever_is_held() {
    let rows = watch("log(tick, hero.x)", "60 left\n120 right up", 300);
    assert!(rows.len() > 200);
    for row in rows {
        let step = row[0] / FRAMES_IN_A_STEP;
        let from_centre = (row[1] - 80.0) * UNITS_IN_A_PIXEL;
        assert!((from_centre - 200.0 * (step / 10.0).sin()).abs() < 1e-9);
    }
}

#[test]
fn a_button_or_a_click_throws_one_bomb_straight_up() {
    for press in ["a", "b", "mouse:10,10 click"] {
        let each_bomb = "for bomb in all(bombs) do log(bomb.x, bomb.y) end";
        assert_vertical(&watch(each_bomb, &format!("60 {press}"), 150), -5.0);
    }
}

#[test]
fn slimes_sink() {
    let first = "if slimes[1] then log(slimes[1].x, slimes[1].y) end";
    assert_vertical(&watch(first, "", 400), 2.0);
}

#[test]
fn a_slime_comes_every_sixty_steps_less_the_score() {
    for (score, steps) in [(0, 60.0), (45, 15.0), (59, 1.0), (80, 1.0)] {
        let arrivals = format!("score = {score} if del(slimes, slimes[1]) then log(tick) end");
        let rows = watch(&arrivals, "", 500);
        assert!(rows.len() >= 3);
        for pair in rows.windows(2) {
            assert_eq!((pair[1][0] - pair[0][0]) / FRAMES_IN_A_STEP, steps);
        }
    }
}

#[test]
fn a_hit_takes_both_away_for_one_point_and_a_near_miss_does_not() {
    for (aside, expected) in [(5, [1.0, 0.0, 0.0]), (7, [0.0, 1.0, 1.0])] {
        let staged = format!(
            "if #bombs == 1 and #slimes == 0 then spawn('g', bombs[1].x + {aside}, 70) end
             if tick == 100 then log(score, #bombs, #slimes) end"
        );
        assert_eq!(watch(&staged, "60 a", 200), [expected]);
    }
}

#[test]
fn a_slime_past_the_bottom_ends_the_game_and_only_a_better_score_is_kept() {
    let three_games = "
        if tick == 1 then score = if time() < 5 then 7 elseif time() < 20 then 3 else 9 end
        if scene == 'result' and wait == 1 then
          log(slimes[1].y // 1, dget('Classic'), dget('Arcade', 0))
        end";
    let rows = watch(three_games, "900 a\n901\n1800 a\n1801", 2700);
    assert_eq!(
        rows,
        [[100.0, 7.0, 0.0], [100.0, 7.0, 0.0], [100.0, 9.0, 0.0]]
    );
}
