//! The hints for carts that compile, and then fail.

use crate::support::{Scratch, play};
use crate::told::assert_told;

#[test]
fn which_name_was_nil() {
    assert_told(&[
        ("«rectfil»(1, 2, flr(3), 4)", "did you mean `rectfill`?"),
        (
            "function jump() end\nif true then «jmup»() end",
            "did you mean `jump`?",
        ),
        (
            "local speed = 1\nx = 2 * «sped» + speed",
            "did you mean `speed`?",
        ),
        (
            "ship = {fuel = 1}\nx = «ship.feul» - 1",
            "did you mean `fuel`?",
        ),
        (
            "ship = {move = print}\n«ship:mvoe»()",
            "did you mean `move`?",
        ),
        ("x = «math.flor»(1.5)", "did you mean `floor`?"),
        ("x = «math.rnd»(2)", "`rnd` needs nothing in front"),
        ("«zz»()", "no function has that name"),
        ("«score» += 1", "give it a value"),
        ("score = «score» + 1", "give it a value"),
        ("x = «pos».x", "`pos` is nil: give it"),
        ("x = \"a\" .. «name»", "`name` is nil"),
        ("x = #«list»", "`list` is nil"),
        ("x = -«y»", "`y` is nil"),
        ("x = 1\nif x > «limit» then end", "`limit` is nil"),
        ("for i = 1, «n» do end", "`n` is nil"),
        ("for k, v in «list» do end", "`list` is nil"),
        ("t = {}\nt[«k»] = 1", "`k` is nil"),
        ("t = {{}}\nx = «t[2]».y", "`t[2]` is nil"),
        (
            "function f(e)\n  return «e.hp» - flr(1.5) - (2 * 3)\nend\nf({})",
            "`e.hp` is nil",
        ),
        (
            "function f(a, b)\n  return a + b\nend\nf(1)",
            "`a` or `b` is nil",
        ),
        (
            "function f()\n  local lives = 3\nend\nx = «lives» - 1",
            "on line 2 is known only",
        ),
        ("«go»()\nfunction go() end", "has line 2 run yet?"),
        (
            "function init() x = 0 end\nfunction _update() «x» += 1 end",
            "did you mean `_init`?",
        ),
        (
            "t = {}\nfunction t:f()\n  return «self».x\nend\nt.f()",
            "with `:`",
        ),
    ]);
}

#[test]
fn arguments() {
    assert_told(&[
        (
            "x = 1\npset(x, «y», 7)",
            "`y` is nil: give it a value before this line runs; pset(x, y, [c])",
        ),
        (
            "rectfill(1, 2)",
            "argument 3 (x1) must be a number, but is nil / rectfill(x0,",
        ),
        (
            "x = flr(«y»)",
            "flr: argument 1 (x) must be a number, but is nil / `y` is nil",
        ),
        ("x = sgn()", "sgn(x)"),
        ("x = math.floor(«y»)", "to 'floor'"),
        ("x = max(1, 2, «y»)", "max: argument 3 must"),
        ("for v in all(«list») do end", "`list` is nil"),
        ("for k in pairs(«list») do end", "`list` is nil"),
        ("s = \"a\"\nx = s:rep(«n»)", "`n` is nil"),
        ("pset(1,\n  y)", "`y` is nil"),
        ("print(\"name\", «\"Jo\"»)", "join several with `..`"),
        ("btn(«left»)", "did you mean `LEFT`?"),
    ]);
}

#[test]
fn only_an_error_that_the_api_raised_gets_its_signature() {
    assert_told(&[
        (
            "x = rnd(«print»)",
            "a number or a table, but is function / `print` is a function; rnd(",
        ),
        (
            "add(«list», 1)",
            "`list` is nil: give it a value before this line runs; add(",
        ),
        (
            "print(1, «x», 2, 7)",
            "argument 2 (x) must be a number, but is nil / `x` is nil",
        ),
        ("x = key('spcae')", "/ key("),
        (
            "coroutine.wrap(function() pset(«x», 1) end)()",
            "; pset(x, y, [c])",
        ),
        ("_, e = pcall(pset)\nerror(e)", "/ pset(x, y, [c])"),
        ("pcall(pset)\nerror('map: too small')", "no hint"),
    ]);
}

#[test]
fn values_of_the_wrong_type() {
    assert_told(&[
        ("guess = \"5\"\nif «guess» < 7 then end", "`tonumber`"),
        ("x = \"score: \" + 1", "`..` joins"),
        ("x = 2\nif 1 < x < 3 then end", "do not chain"),
        ("x = «time» * 2", "put `()` after it"),
        ("map = {}\n«map»()", "line 1 takes that name from the API"),
        ("sin = 1\n«sin»(2)", "line 1 takes that name from the API"),
    ]);
}

#[test]
fn what_the_sandbox_lacks() {
    assert_told(&[
        ("lume = «require» \"lume\"", "one file"),
        ("x = «os».time()", "`time()`"),
        ("«io».write(1)", "`print`"),
        ("x = «tostr»(1)", "`tostring`"),
        ("x = «t»()", "`time()`"),
        ("x = «t» + 1", "give it a value"),
        ("«poke»(0, 1)", "no memory map"),
        ("«math».tau = 6", "read-only"),
        ("function «string».trim() end", "read-only"),
        ("t = table.freeze({})\n«t».x = 1", "`t` is frozen"),
        ("function f() f() end\nf()", "calls itself"),
    ]);
}

#[test]
fn a_misspelt_callback_stops_the_cart() {
    assert_told(&[
        ("function «_udpate»() end", "did you mean `_update`?"),
        ("function «_update60»() end", "did you mean `_update`?"),
        (
            "function _update() end\nfunction «_Draw»() end",
            "did you mean `_draw`?",
        ),
    ]);
    for fine in [
        "function _draw2() end function _draw() end",
        "function _drew() end _drew()",
        "function draw() end",
    ] {
        play(fine, "", 1).unwrap();
    }
}

#[test]
fn no_hint_is_better_than_a_wrong_one() {
    assert_told(&[
        // `a` is nil too, but the line guards against that.
        (
            "function f(c)\n  return a and a.x or c.x\nend\nf()",
            "`a` or `c` is nil",
        ),
        // The global is not what the line reads.
        (
            "hp = 3\nfunction f(hp)\n  return «hp» + 1\nend\nf()",
            "/ `hp` is nil",
        ),
        (
            "t = setmetatable({}, {__index = {n = 1}})\nx = t.n + «m»",
            "`m` is nil",
        ),
        ("dx = 1\nx = «dy» + 1", "give it a value"),
        ("error(\"attempt to call it a day\")", "no hint"),
        (
            "x = 1 «+» * 2",
            "a value is missing after this `+` / no hint",
        ),
    ]);
}

#[test]
fn a_local_hides_a_global_only_where_it_can_be_seen() {
    assert_told(&[
        (
            "function f(a) return a end b = 1 x = «a» + b",
            "`a` is nil: the local",
        ),
        (
            "local n: number, m: number = 1, 2 x = «k» + m",
            "`k` is nil",
        ),
        (
            "local map\nmap = {}\n«map»()",
            "line 2 takes that name from the API",
        ),
        ("«go»()\n_G.go = print", "has line 2 run yet?"),
    ]);
}

#[test]
fn the_terminal_shows_place_line_hint_and_calls() {
    let scratch = Scratch::new();
    scratch.write(
        "a.cart",
        "function box()\n  rectfil(1, 2, 3, 4)\nend\nfunction _draw() box() end\n",
    );
    let ended = scratch.typein("run a.cart --headless");
    let expected = "a.cart:2: attempt to call a nil value
  |
2 |   rectfil(1, 2, 3, 4)
  |   ^^^^^^^
hint: `rectfil` is nil: did you mean `rectfill`?
  at a.cart:2 in box
  at a.cart:4 in _draw
";
    assert_eq!((ended.status, &*ended.err), (1, expected));
}
