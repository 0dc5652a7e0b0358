//! Saved data.

use typein_console::{Datum, SavedData};

use crate::support::play;

const SAVES: &str = r#"dset("best", 0.1) dset(1, "é") dset("1", "\255") dset("far", -math.huge)
    dset("party", {10, 20, name = {true}}) dset("gone", 1) dset("gone", nil)"#;
/// Version 1, as it is on players' disks.
const FILE: &str = r#"{"version":1,"data":[[1.0,"é"],["1",{"bytes":[255]}],["best",0.1],["far",{"bits":18442240474082181120}],["party",[[1.0,10.0],[2.0,20.0],["name",[[1.0,true]]]]]]}"#;

#[test]
fn nan_is_refused_as_a_key_by_that_name() {
    let fault = play("dset(0 / 0, 1)", "", 1).err().unwrap();
    assert_eq!(fault.problem.message, "dset: NaN cannot be a key");
}

#[test]
fn it_is_written_as_version_1() {
    assert_eq!(
        play(SAVES, "", 1).unwrap().run.console().saved().to_json(),
        FILE
    );
}

#[test]
fn it_is_there_before_any_code_runs() {
    let reads = r#"party = dget("party")
        log(dget("best"), dget(1), dget("1") == "\255", dget("far"), #party, party.name[1], dget("gone"), dget("gone", 5))"#;
    assert_eq!(
        play(reads, &format!("saved {FILE}"), 1).unwrap().log,
        "0.1\té\ttrue\t-inf\t2\ttrue\tnil\t5\n"
    );
}

#[test]
fn a_refused_value_changes_nothing() {
    let cart = "dset('a', string.rep('x', 60000)) dset('a', string.rep('y', 65000))
        cycle = {} cycle.next = cycle
        for _, value in {string.rep('z', 66000), cycle, {print}} do assert(not pcall(dset, 'a', value)) end
        assert(not pcall(dset, 'b', string.rep('z', 1000)) and not pcall(dset, nil, 1))
        log(#dget('a'), dget('b'))";
    assert_eq!(play(cart, "", 1).unwrap().log, "65000\tnil\n");
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let cause = |text: &str| SavedData::from_json(text).unwrap_err().to_string();
    assert!(cause(r#"{"version":2}"#).contains("newer Typein"));
    assert!(cause(&FILE[..40]).contains("line 1"));
    assert!(
        cause(&format!(
            r#"{{"version":1,"data":[["a","{}"]]}}"#,
            "x".repeat(70_000)
        ))
        .contains("64 KiB")
    );
}

#[test]
fn another_windows_change_is_input_and_is_recorded() {
    let cart = "function _update() log(dget('best'), dget('name')) end";
    let replay = r#"saved {"version":1,"data":[["name","Ann"]]}
        1 saved:[["best",10],["name",null]] a
        3"#;
    let played = play(cart, replay, 3).unwrap();
    assert_eq!(played.log, "nil\tAnn\n10\tnil\n10\tnil\n");
    let recorded = played.run.record().to_string();
    assert!(recorded.contains("\n1 a saved:[[\"best\",10.0],[\"name\",null]]\n2 a\n"));
    assert_eq!(play(cart, &recorded, 3).unwrap().log, played.log);
}

#[test]
fn writing_over_a_change_that_was_not_read_is_reported() {
    let cart = "flip() dget('read') dset('read', 3) dset('unread', 3) dset('same', 10)";
    let replay = r#"1 saved:[["read",10],["unread",10],["same",10]]"#;
    let mut played = play(cart, replay, 1).unwrap();
    played.run.step_scripted().unwrap();
    let keys = played.run.take_output().overwritten;
    assert_eq!(keys, [Datum::String("unread".into())]);
}
