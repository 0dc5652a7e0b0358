//! Working on a cart in another editor while it runs, and replays.

use typein_app::{IfExists, Mode, Origin, Place, Plan};
use typein_console::Replay;
use typein_machine::sound::SoundCommand;

use crate::host::{A_WHILE, CART, Host, storage_with, texts_in, visit};
use crate::support;

impl Host {
    /// Saves the cart as another program would, and waits until it has started again.
    fn reload(&mut self, source: &str) {
        self.storage.put(CART, source);
        self.app.take_stall();
        let is_reloaded = (0..A_WHILE).any(|_| {
            self.wait(1);
            self.app.take_stall()
        });
        assert!(is_reloaded);
    }
}

fn following(source: &str, replay: &str) -> Host {
    let plan = Plan {
        script: Replay::parse(replay).unwrap(),
        is_seeded: true,
        ..Plan::default()
    };
    Host::following(&storage_with(CART, source), CART, plan)
}

#[test]
fn a_changed_cart_follows_its_replay_without_drifting() {
    let mut host = following("", "replay 2\n0 a check:0");
    host.reload("cls(3) log(btn(A))");
    assert_eq!((host.wait(2), host.app.fault()), ("true\n".into(), None));
}

#[test]
fn a_reload_covers_the_picture_only_briefly() {
    for (keys, ticks) in [(&[][..], 30), (&["z"], 75)] {
        let mut host = Host::playing("");
        keys.iter().for_each(|key| host.tap(key));
        host.wait(1);
        host.reload("cls(3)");
        let covered = [ticks - 2, 4].map(|ticks| {
            host.wait(ticks);
            host.app.view().to_rgb(1).contains(&[255; 3])
        });
        assert_eq!(covered, [true, false], "{keys:?}");
    }
}

#[test]
fn a_rerun_survives_further_saves_and_restarts_the_music() {
    let cart = |fault: &str| {
        format!(
            "x = 0 music(0) function _update() if btn(RIGHT) then x += 1 {fault} end if btnp(A) then log(x) end end\n--[[#music 0\ncde\n]]"
        )
    };
    let mut host = Host::playing(&cart(""));
    host.key("right", true);
    host.wait(50);
    host.key("right", false);
    for source in [cart("assert(x < 9)"), "if".into(), cart("x += 1")] {
        host.reload(&source);
        host.wait(5);
        host.tap("f7");
        while host.app.fast_forward() {}
    }
    host.tap("z");
    assert_eq!(host.wait(1), "100\n");
    let last = host.app.platform.sounds.last();
    assert!(matches!(last, Some(SoundCommand::Music { .. })));
}

/// Plays until 50 is the stored best score, and then reloads with `gain` points for each step.
fn reloaded_with_a_best_score(gain: u32) -> Host {
    let cart = |gain| {
        format!(
            "x, best = 0, dget('best', 0) function _update()
               if btn(RIGHT) then x += {gain} end
               if btnp(A) then x += 5 end
               if x > best then best = x dset('best', x) end
             end"
        )
    };
    let mut host = Host::playing(&cart(2));
    host.key("right", true);
    host.wait(25);
    host.key("right", false);
    host.reload(&cart(gain));
    host.wait(A_WHILE);
    host
}

/// What is stored after a rerun, and after then scoring 5 more.
fn saves_of_a_rerun(host: &mut Host) -> [String; 2] {
    ["f7", "z"].map(|key| {
        host.tap(key);
        host.wait(A_WHILE);
        texts_in(&host.storage, "/home/saves", "json").concat()
    })
}

fn best(score: u32) -> String {
    format!(r#"{{"version":1,"data":[["best",{score}.0]]}}"#)
}

#[test]
fn a_rerun_saves_nothing_until_it_has_caught_up() {
    let mut host = reloaded_with_a_best_score(2);
    host.tap("f7");
    host.storage
        .fail(|path| panic!("{} is written", path.display()));
    while host.app.fast_forward() {
        host.settle();
    }
    host.storage.fail(|_| false);
    assert_eq!(saves_of_a_rerun(&mut host), [best(50), best(55)]);
    assert_eq!(host.app.sign(), None);
}

#[test]
fn a_rerun_that_comes_out_differently_never_saves() {
    let mut host = reloaded_with_a_best_score(1);
    // The second one arrives at the first one's data, which is still not the player's.
    host.tap("f7");
    host.wait(1);
    assert_eq!(saves_of_a_rerun(&mut host), [best(50), best(50)]);
    assert_eq!(host.app.sign(), Some("Saving is off until you restart"));
}

#[test]
fn a_replay_says_that_it_plays_and_that_saving_is_off() {
    let cart = "--[[#cart 1\ntitle Run\n]] dset('n', dget('n', 0) + 1) log(dget('n')) cls(3)";
    let mut host = Host::playing(cart);
    assert_eq!(host.wait(A_WHILE), "1\n");
    host.app.open(vec![Origin::Given(
        "run.replay".into(),
        br#"saved {"version":1,"data":[["n",40]]}
9"#[..]
            .into(),
    )]);
    assert_eq!(host.wait(9), "41\n");
    assert_eq!(
        host.app.title(),
        "Run - Playing a replay; saving is off - Typein"
    );
    host.wait(2);
    assert_eq!(
        host.app.sign(),
        Some("Replay over; saving is off until you restart")
    );
    host.looks_like("replay-over");
    host.tap("escape down enter");
    assert_eq!((host.wait(A_WHILE), host.app.sign()), ("2\n".into(), None));
}

#[test]
fn a_dropped_replay_with_a_mistake_leaves_the_game_as_it_is() {
    let mut host = Host::playing("log('start') function _update() if btn(A) then log('a') end end");
    host.wait(1);
    host.storage.put("/bad.replay", "0 jump");
    host.storage.put("/good.replay", "0 a\n1");
    host.app.open(vec![Origin::File("/bad.replay".into())]);
    assert_eq!(
        (host.wait(2), host.app.mode()),
        (String::new(), Mode::Playing)
    );
    host.app.open(vec![Origin::File("/good.replay".into())]);
    assert_eq!(host.wait(2), "start\na\n");
}

#[test]
fn a_recording_plays_back_exactly_with_what_another_window_saved() {
    let cart = "dset('runs', dget('runs', 0) + 1)
        function _update() if time() * 60 % 7 < 1 or btnp(A) then log(rnd(), dget('runs')) end end
        function _draw() pset(rnd(160), rnd(104), dget('runs')) end";
    let storage = storage_with(CART, cart);
    visit(&storage, CART);
    let plan = Plan {
        record: Some(Place::Exact("/run.replay".into(), IfExists::Refuse)),
        ..Plan::default()
    };
    let mut host = Host::following(&storage, CART, plan);
    let mut log = host.wait(A_WHILE);
    visit(&storage, CART);
    host.tap("z");
    log += &host.wait(2 * A_WHILE);
    assert!(log.contains(" 2\n") && log.ends_with(" 3\n"), "{log}");
    host.close();

    let replay = crate::host::text_of(&storage, "/run.replay");
    assert!(replay.contains(" check:"));
    let played = support::play(cart, &replay, 3 * u64::from(A_WHILE)).unwrap();
    assert_eq!(played.log.replace('\t', " "), log);
}

#[test]
fn f7_replays_the_moves_after_an_edit_in_the_editors() {
    let mut host = Host::playing("function _update() if btnp(A) then log(word) end end\n");
    host.wait(5);
    host.tap("z");
    assert_eq!(host.wait(5), "nil\n");
    host.tap("f2 ctrl+end");
    host.type_text("word = ");
    // A run that does not compile, or has no moves, does not cost the play.
    host.tap("f5 ctrl+end");
    host.type_text("1");
    host.tap("f5");
    host.wait(5);
    host.tap("f7");
    assert_eq!(host.wait(1), "1\n");
    host.tap("escape");
    host.type_text("2");
    host.tap("f7");
    assert_eq!(host.wait(1), "12\n");
}
