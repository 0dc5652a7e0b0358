//! `typein check`: what it finds, and what it must leave alone.

use std::fs;

use typein_advice::check::{MOST_PROBLEMS, check};
use typein_console::api;

use crate::support::{Scratch, files_in, play, project};

/// Each problem as `line: message / hint`.
fn found(source: &str) -> Vec<String> {
    let findings = check(source);
    assert!(!findings.names_skipped, "{source}");
    let problems = findings.problems.into_iter();
    problems
        .map(|problem| {
            format!(
                "{}: {problem} / {}",
                problem.line,
                problem.hint.as_deref().unwrap_or("-")
            )
        })
        .collect()
}

#[test]
fn it_is_silent_on_the_bundled_carts() {
    let carts = [files_in("carts", "cart"), files_in("docs/guide", "cart")].concat();
    let output = Scratch::new()
        .command()
        .arg("check")
        .args(carts)
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success() && output.stdout.is_empty());
}

#[test]
fn it_is_silent_on_the_examples() {
    let page = fs::read_to_string(project("docs/lua.md")).unwrap();
    let listings = page
        .split("```lua")
        .skip(1)
        .map(|rest| rest.split_once("```").unwrap().0);
    for source in api::entries().map(|entry| entry.example).chain(listings) {
        assert_eq!(found(source), [""; 0], "{source}");
    }
}

#[test]
fn a_function_that_is_defined_twice_is_found() {
    assert_eq!(
        found("function _draw() cls() end\nspeed = 2\nfunction _draw() end"),
        [
            "3: `_draw` is defined again, so the one at line 1 never runs / delete one of them, or give it another name"
        ]
    );
}

#[test]
fn it_raises_no_false_alarm() {
    for source in [
        "function _draw() print(score) end function _init() score = 0 end",
        "local function f(n, ...) return f(n - 1, ...) end",
        "function _draw() end old = _draw function _draw() old() end",
        "function f() end function g() f() end x = g() function f() end",
        "if args.easy then function f() end else function f() end end",
        "function f() end function g() function f() end end",
        "repeat local done = true until done",
        "for i = 1, 2 do print(i) end for k, v in {} do print(k, v) end",
        "t = {} function t:f() return function() return self end end",
        "t = {key = 1} print(t.other, t:method())",
        "a, b = 1, 2 print(a, b)",
        "best = best or 0",
        "const limit = 3 const function f() return limit, f end",
        "type Ship = {x: number} local s: Ship = {x = 1} type T = typeof(never) print(s :: any)",
        "local n = 1 print(`{n} {if n then n else -n}`) n //= 2 for _ = 1, 2 do continue end",
        "_G.lives = 3 print(lives)",
        "for k, v in {a = 1} do _G[k] = v end print(a)",
        "local math = {tau = 6} print(math.tau) math.pi = 3",
        "function line(text) end line('a')",
        "local function f(spr) spr() end",
        "pset(mouse()) rect(unpack({1, 2, 3, 4})) local function f(...) pset(...) end",
        "print() cls() log() fset(1, 2) print(math.pi, ('a').len, vector.zero)",
        "function _draw() end function draw() end",
        "play('o' .. 4) play('c\\n') play('') local function play(name) end play('level one')",
        "--[[map 1 2\nis the hard one\n]] --[[ sprite 3 ]] --[[flags\n]]",
        "-- é “a”\r\nx = 'é' print(x) --[[ y ]]",
    ] {
        assert_eq!(found(source), [""; 0], "{source}");
    }
}

#[test]
fn it_finds_names_and_arguments() {
    for (source, expected) in [
        (
            "rectfil(1, 2, 3, 4)",
            "1: `rectfil` is read, but never set / did you mean `rectfill`?",
        ),
        (
            "score = 0\nscroe += 1\nprint(scroe)",
            "2: `scroe` is read, but never set / did you mean `score`?",
        ),
        (
            "x = x + 1",
            "1: `x` is read, but never set / this line builds on",
        ),
        ("x -= 1", "give it a first value"),
        ("if x <= 1 then end", "never set / -"),
        (
            "play('c d')\nplay('c o9 d', 1)",
            "2: the octave `o` must be",
        ),
        (
            "cls()\n--[[sprite 1 ball\n77\n]]",
            "2: without a `#`, this data is only a comment / write `--[[#sprite`",
        ),
        (
            "function f(speed) return `{sped}` end",
            "did you mean `speed`?",
        ),
        ("function f(speed) end print(sped)", "never set / -"),
        ("if ture then end", "did you mean `true`?"),
        (
            "do local n = 1 end\nprint(n)",
            "2: `n` is read, but never set / the local of that name on line 1",
        ),
        ("local f = function() return f() end", "`f` is read"),
        ("for i = 1, i do end", "`i` is read"),
        ("if true then local a else print(a) end", "`a` is read"),
        ("t = {} function t.f() return self end", "`self` is read"),
        ("function ship.move() end", "`ship` is read"),
        ("ship.x = 1", "`ship` is read"),
        ("print(os.time())", "`time()`"),
        (
            "print(math.flor(1))",
            "`math` has no `flor` / did you mean `floor`?",
        ),
        ("ai.pth()", "`ai` has no `pth` / did you mean `path`?"),
        ("function string.trim() end", "read-only"),
        (
            "rectfill(1, 2, 3)",
            "`rectfill` needs 4 arguments, but is given 3 / rectfill(x0,",
        ),
        ("x = flr()", "`flr` needs 1 argument,"),
        ("ai.path()", "`ai.path` needs"),
        (
            "function update() end",
            "nothing calls `update` / did you mean `_update`?",
        ),
        (
            "function _draw()\n  if a then\n    cls()\nend",
            "2: this `if` has no `end`",
        ),
        ("--[[#sprite 1\n11", "1: "),
    ] {
        let found = found(source);
        assert!(
            found.len() == 1 && found[0].contains(expected),
            "{source}: {found:?}"
        );
    }
}

#[test]
fn the_command_reports_every_cart() {
    let scratch = Scratch::new();
    scratch.write("a.cart", "cls(blak)\n--[[#sprite 1\n1z\n]]\npset(1)\n");
    scratch.write("b.cart", "--[[#cart 1\ntitel B\n]]\nif a != b then end\n");
    let ended = scratch.typein("check a.cart gone.cart snake b.cart");
    let places = ended
        .err
        .lines()
        .filter_map(|line| Some(line.split_once(": ")?.0))
        .filter(|place| place.contains(".cart"));
    assert_eq!(
        places.collect::<Vec<_>>(),
        [
            "a.cart:1",
            "a.cart:3",
            "a.cart:5",
            "gone.cart",
            "b.cart:2",
            "b.cart:4"
        ]
    );
    assert!(
        ended.err.contains("1 | cls(blak)\n  |     ^^^^\n") && ended.err.ends_with("6 problems\n")
    );
    assert_eq!((ended.status, scratch.typein("check").status), (1, 2));
}

#[test]
fn a_flood_of_problems_is_cut_short() {
    let findings = check(
        &(0..999)
            .map(|n| format!("print(name{n})\n"))
            .collect::<String>(),
    );
    assert!(findings.cut_short && findings.problems.len() == MOST_PROBLEMS);
}

#[test]
fn deep_source_overflows_no_stack() {
    let nested =
        |open: &str, close: &str, depth| format!("{}a{}", open.repeat(depth), close.repeat(depth));
    for (open, close, depth) in [
        ("(", ")", 990),
        ("{", "}", 240),
        ("a(", ")", 240),
        ("a^", "", 100),
        ("if a then a else ", "", 990),
        ("function() return ", " end", 490),
    ] {
        assert_eq!(
            found(&format!("a = 1 a = {}", nested(open, close, depth))),
            [""; 0],
            "{open}"
        );
        let refused = found(&format!("a = 1 a = {}", nested(open, close, 9000)));
        assert!(refused[0].contains("recursion depth"), "{refused:?}");
    }
    // Within both of those limits, and yet far deeper. A constant or a type needs no registers.
    let chains = |count| nested("(", &("+1".repeat(498) + ")"), count).replace('a', "1");
    for deepest in [
        format!("log{}", chains(4)),
        format!("type T = typeof{}", chains(200)),
    ] {
        assert_eq!(found(&deepest), [""; 0]);
        play(&deepest, "", 1).unwrap();
    }
    assert!(found(&format!("log{}", chains(5)))[0].contains("2000 operators deep"));
}
