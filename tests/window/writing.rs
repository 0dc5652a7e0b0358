//! Working on a cart in another editor while it runs.

use crate::stage::{Stage, picture_of};

fn counter(version: u32) -> String {
    format!(
        "presses, dice = 0, rnd() log('version {version}')
         function _update() if btnp(A) then presses += 1 log({version}, presses) end end
         function _draw() cls({version}) print(presses) end"
    )
}

#[test]
fn saving_reloads_and_f7_replays_the_moves() {
    let mut stage = Stage::new();
    stage.scratch.write("my.cart", counter(1));
    stage.launch("my.cart");
    stage.until_logged("version 1");
    for presses in 1..=3 {
        stage.keys("z");
        stage.until_logged(&format!("1\t{presses}"));
    }

    stage.scratch.write("my.cart", "\nif oops then");
    stage.until("the error shows", |stage| {
        stage.file("err").contains("my.cart:2:")
    });
    // As editors that save by rename do.
    stage.scratch.write("my.new", counter(2));
    std::fs::rename(stage.scratch.path("my.new"), stage.scratch.path("my.cart")).unwrap();
    stage.until_logged("version 2");

    stage.keys("F7");
    stage.until_showing(
        "the moves are replayed",
        &picture_of(&counter(2), "0 a\n1\n2 a\n3\n4 a", 5),
        4,
    );
    stage.keys("z");
    stage.until_logged("2\t4");
}

#[test]
fn a_recording_plays_back_exactly() {
    let cart = "runs = dget('runs', 0) + 1 dset('runs', runs) log('up', runs)
        function _update()
          if btnp(A) or mousep() or typed() ~= '' then log(time(), rnd(), typed(), args.mode, mouse()) end
          if time() > 1.2 and btnp(B) then quit() end
          if time() == 1.5 then log('late') end
        end
        function _draw() pset(rnd(160), rnd(104), rnd(16)) end";
    let mut stage = Stage::new();
    stage.scratch.write("dice.cart", cart);
    stage.launch("dice.cart");
    stage.until_logged("up\t1");
    stage.close();

    stage.launch("dice.cart --record run.replay --set mode=hard");
    stage.until_logged("up\t2");
    stage.keys("z q");
    stage.click(100, 200);
    stage.until_logged("late");
    stage.keys("x");
    assert_eq!(stage.status(), 0);
    assert!(stage.file("run.replay").contains(" check:"));

    let again = stage
        .scratch
        .typein("run dice.cart --headless --input run.replay");
    assert_eq!(
        (again.status, again.out),
        (0, stage.file("out")),
        "{}",
        again.err
    );
}
