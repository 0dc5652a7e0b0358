//! A console that is put back to a snapshot goes on as it did before.

use std::fs;

use typein_console::{Alarm, Console, Fault, Launch, Replay};
use typein_machine::Input;

use crate::support::{bundled, files_in, picture};

/// It has a part in everything that a snapshot must hold.
const BUSY: &str = r##"
weak, things = setmetatable({}, {__mode = "k"}), {}
board = {cells = {"...+.", ".#.#."}, players = {
  {x = 0, y = 0, power = 1, alive = true}, {x = 128, y = 0, power = 1, alive = true}}}
walk = coroutine.wrap(function() for n = 1, math.huge do coroutine.yield({n}) end end)
for step = 1, math.huge do
  things[flr(rnd(9))] = if rnd() < 0.3 then nil else ai.bomber("hard", step)
  for key, brain in things do log(key, brain, ai.think(brain, board, 1)) end
  log(pcall(spr, "no")) log(pcall(ai.path, {1}, 0, 0, 1, 1)) log(pcall(error, {}))
  log(#ai.path({"....", "...."}, 0, 0, 3, 1), walk()[1], collectgarbage("count"))
  weak[{}] = buffer.create(rnd(40000)) log(next(weak))
  sset(rnd(8), rnd(8), rnd(16)) mset(rnd(20), rnd(13), 1) sset(8 + rnd(8), 0, rnd(16)) map()
  dset("steps", dget("steps", 0) + 1) log(dget("steps"), btnp(A))
  if step % 9 == 0 then iris(function() print(step) fade(function() log("faded") end, 4) end, 9, 9, 6) end
  if step % 25 == 0 then log(input("name? ")) end
  flip()
end"##;

fn start(source: &str, launch: &Launch) -> Console {
    Console::new(source, launch, &Alarm::default()).unwrap()
}

/// All that shows of one step.
fn outcome(console: &mut Console, input: &Input, draw: bool) -> impl PartialEq + use<> {
    let result: Result<(), Fault> = console.step(input, draw);
    let (output, view) = (console.take_output(), console.view());
    let screen = (view.canvas.clone(), view.palette, view.veils);
    (
        result,
        screen,
        output.log,
        output.sounds.len(),
        console.saved(),
        console.steps(),
    )
}

#[test]
fn every_golden_replay_is_the_same_with_each_step_rolled_back() {
    for folder in files_in("tests/goldens", "") {
        for path in files_in(&folder, "replay") {
            let source = bundled(folder.file_name().unwrap().to_str().unwrap());
            let replay = Replay::parse(&fs::read_to_string(&path).unwrap()).unwrap();
            let mut console = start(&source, &replay.launch);
            for moment in (0..replay.frames()).map(|frame| replay.at(frame)) {
                let before = console.snapshot();
                let first = outcome(&mut console, &moment.input, !moment.skipped);
                assert!(console.restore(&before));
                let second = outcome(&mut console, &moment.input, !moment.skipped);
                let check = || crc32fast::hash(console.view().canvas.pixels());
                let is_as_recorded = moment.check.is_none_or(|recorded| recorded == check());
                assert!(
                    first == second && is_as_recorded,
                    "{path:?}, frame {}",
                    moment.frame
                );
            }
        }
    }
}

#[test]
fn any_moment_can_be_gone_back_to_in_any_order() {
    let input = |step: usize| Input {
        text: ["a", "", "b", "\n", ""][step % 5].into(),
        ..Input::default()
    };
    let mut plain = start(BUSY, &Launch::default());
    let expected: Vec<_> = (0..200)
        .map(|step| outcome(&mut plain, &input(step), true))
        .collect();
    plain.step(&input(0), true).unwrap();
    let (mut console, mut rng) = (start(BUSY, &Launch::default()), fastrand::Rng::with_seed(1));
    let mut kept = vec![console.snapshot()];
    for _ in 0..150 {
        assert!(console.restore(&kept[rng.usize(kept.len().saturating_sub(4)..kept.len())]));
        let from = console.steps() as usize;
        for (step, expected) in expected
            .iter()
            .enumerate()
            .skip(from)
            .take(rng.usize(1..14))
        {
            assert!(
                outcome(&mut console, &input(step), true) == *expected,
                "step {step}"
            );
        }
        kept.push(console.snapshot());
        if kept.len() > 8 {
            kept.remove(rng.usize(..kept.len()));
        }
    }
    assert!(console.steps() > 100, "{}", console.steps());
}

#[test]
fn a_restore_brings_back_the_picture_and_undoes_a_fault_or_a_quit() {
    for ending in [
        "error('x')",
        "quit()",
        "t = {} while true do add(t, buffer.create(1e6)) end",
    ] {
        let source = format!("cls(8) flip() cls(1) if btn(A) then {ending} end log('on')");
        let mut console = start(&source, &Launch::default());
        console.step(&Input::default(), true).unwrap();
        let (before, red) = (console.snapshot(), picture(&console.view(), 1));
        let press = Replay::parse("0 a").unwrap().at(0).input;
        let ended = console.step(&press, true);
        assert!(ended.is_err() || console.has_quit());
        let after = console.snapshot();
        assert!(console.restore(&before) && picture(&console.view(), 1) == red);
        console.step(&Input::default(), true).unwrap();
        assert_eq!(console.take_output().log, "on\n");
        assert!(console.restore(&after));
        assert_eq!((console.step(&press, true), console.steps()), (ended, 2));
    }
}

#[test]
fn the_host_hears_when_a_restore_changes_the_saved_data() {
    let mut console = start("dset('best', 3)", &Launch::default());
    let before = console.snapshot();
    console.step(&Input::default(), true).unwrap();
    console.take_output();
    assert!(console.restore(&before));
    assert!(console.take_output().saved_changed && console.saved().is_empty());
}

#[test]
fn another_consoles_snapshot_is_refused() {
    let stranger = start("log(1)", &Launch::default()).snapshot();
    let mut console = start("log(2)", &Launch::default());
    assert!(!console.restore(&stranger));
    console.step(&Input::default(), true).unwrap();
    assert_eq!(console.take_output().log, "2\n");
}
