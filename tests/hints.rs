//! Errors that teach: what each slip is told, and what the message points at.
#![allow(clippy::unwrap_used)]

mod support;

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use support::{Scratch, files_in, play};
use typein_advice::check_syntax;
use typein_cart::Problem;

fn problem(source: &str) -> Problem {
    play(source, "", 2)
        .err()
        .unwrap_or_else(|| panic!("no error in {source}"))
        .problem
}

/// Each case is a cart with `«` and `»` around what the error should point at, and words that the
/// message or the hint should have.
#[track_caller]
fn assert_told(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|&(marked, words)| {
        let source = marked.replace(['«', '»'], "");
        let problem = problem(&source);
        let mut lines: Vec<_> = source.split('\n').map(String::from).collect();
        if let Some(columns) = &problem.columns {
            lines[problem.line - 1].insert(columns.end, '»');
            lines[problem.line - 1].insert(columns.start, '«');
        }
        let (shown, told) = (
            lines.join("\n"),
            format!(
                "{problem} / {}",
                problem.hint.as_deref().unwrap_or("no hint")
            ),
        );
        (shown != marked || !told.contains(words))
            .then(|| format!("{shown}\n=> {told}\nwanted: {words}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn operators_of_other_languages() {
    assert_told(&[
        ("if a «!=» b then end", "`~=`"),
        ("if a «!==» b then end", "`~=`"),
        ("if a «<>» b then end", "`~=`"),
        ("if a «===» b then end", "write `==`"),
        ("if a «=>» b then end", "`>=`"),
        ("if a «=<» b then end", "`<=`"),
        ("if a «< =» b then end", "no space"),
        ("if a «&&» b then end", "`and`"),
        ("if a «||» b then end", "`or`"),
        ("if «!»a then end", "`not`"),
        ("x«++»\ny = 1", "`x += 1`"),
        ("ship.lives[1]«++»", "`x += 1`"),
        ("«++»x", "`x += 1`"),
        ("«x»--\ny = 1", "`x -= 1`"),
        ("x = a «**» 2", "`^`"),
        ("x = a «\\» 2", "`//`"),
        ("x = flr(a) «&» 15", "bit32.band"),
        ("x «|»= 1", "bit32.bor"),
        ("x = a «~» b", "bit32.bxor"),
        ("x = a «^^» b", "bit32.bxor"),
        ("x = a «<<» 2", "bit32.lshift"),
        ("x = 1 «<<» n", "bit32.lshift"),
        ("x = a «<<» n\ny = 1", "bit32.lshift"),
        ("x = a «>>» 2", "bit32.rshift"),
        ("x = a «?» 1 : 2", "if a then b else c"),
        ("«?»\"hello\"", "print"),
        ("«//» a note", "`--`"),
        ("«/*» a note */", "--[["),
        ("x = «[»1, 2]", "braces"),
        ("«goto» done", "no `goto`"),
        ("«::»top::\ncls()", "no `goto`"),
        ("x = 1\n«::»top::\ncls()", "no `goto`"),
    ]);
}

#[test]
fn a_slip_in_the_start_of_a_block() {
    assert_told(&[
        ("«-- [[#»sprite 1\n77\n]]", "write `--[[#sprite`"),
        (
            "cls()\n  «--[#»sfx 0 bump\n\nt240 c\n]]",
            "write `--[[#sfx`",
        ),
        ("«-[[#»cart 1\ntitle A\n]]", "write `--[[#cart`"),
        ("«–[[#»Map 0 0\n0101\n]]", "write `--[[#map`"),
        ("-- #map is its size\nif a «!=» b then end", "`~=`"),
    ]);
}

#[test]
fn statements() {
    assert_told(&[
        ("if x «=» 1 then end", "`==`"),
        ("if a and (x «=» 1) then end", "`==`"),
        ("while x «=» 1 do end", "`==`"),
        ("repeat until x «=» 1", "`==`"),
        ("«x» == 1", "write `=`"),
        ("«x» + 1", "`x += ...`"),
        ("«print» x", "print(value"),
        ("if (a«)» b = 1", "`if a then b end`"),
        ("if (btn(0)«)» x -= 1\ny = 2", "`if a then b end`"),
        ("while (a«)» b()", "`while a do b end`"),
        ("if a > «1»\n  b = 1\nend", "`then` is missing"),
        ("for i = 1, «9»\n  b = 1\nend", "`do` is missing"),
        ("if a «do» b() end", "`then`"),
        ("if (a) «{»\n  b = 1\n  c = 2\n}", "no braces"),
        ("function f() «{»\n}", "no braces"),
        ("for i = 1 «to» 9 do end", "`,`"),
        ("«fucntion» f()\nend", "`function`"),
        ("«If» a then end", "`if`"),
        ("if a «thne» end", "`then`"),
        ("if a «adn» b then end", "`and`"),
        ("if a then\n  b()\n«elif» c then\nend", "`elseif`"),
        ("if a then\n  b()\n«edn»\nc()", "`end`"),
        ("«let» x = 1", "`local`"),
        ("local «end» = 1", "another name"),
        ("x = «1O»", "`10`"),
        ("print«(»\"a\"\nx = 1", "never closed"),
        ("t = «{»1, 2\nx = 1\nfunction f() end", "never closed"),
        ("rectfill2, 2, 9, 9«)»", "has no `(`"),
        ("go«(»\na()\nb()", "never closed"),
        ("print('it's«')»", "never ends"),
        ("t = {«x» 1}", "`=` after a key"),
        ("for k, «in» t do end", "no hint"),
        ("cls(1)«)»", "has no `(`"),
        ("t = {\n  a = «1»\n  b = 2,\n}", "`,`"),
        ("print(«\"score\"» n)", "`..`"),
        (
            "function f()\n  return 1\n  «x» = 2\nend",
            "nothing may follow",
        ),
        ("x = 1\n«--[[ a note»\ny = 2", "never ends"),
        ("print(«\"a)»\r\nx = 1", "end it with `\"`"),
    ]);
}

#[test]
fn characters_from_web_pages() {
    assert_told(&[
        ("print(«“»hi”)", "curly quote (U+201C)"),
        ("x = «‘»a’", "type `'`"),
        ("print(«\"hi”)»", "`”` is a curly quote"),
        ("x = 3 «–» 1", "long dash"),
        ("«—» a note", "`--`"),
        ("x«\u{a0}»= 1", "no-break space"),
        ("if a then\n«\u{3000}»b()\nend", "full-width space"),
        ("cls«（»1）", "type `(`"),
        ("x = 1«\u{200b}»", "invisible"),
        ("caf«é» = 1", "A to Z"),
        ("if a «≠» b then end", "`~=`"),
    ]);
    play("-- “fine” – here\nx = \"‘and’\u{a0}（here）\"", "", 1).unwrap();
}

#[test]
fn an_end_too_few_or_too_many() {
    assert_told(&[
        (
            "function f()\n  «if» a then\n    b()\n  c()\nend\n\nfunction g()\nend\n",
            "after line 3",
        ),
        (
            "function f()\n  «if» a then b()\n  c()\nend\n",
            "end of this line",
        ),
        (
            "«function» f()\n  if a then\n    b()\n  end\n\nfunction g()\nend\n",
            "after line 4",
        ),
        (
            "if a then\n\t«for» i = 1, 2 do\n\t\tb()\nelse\n\tc()\nend",
            "after line 3",
        ),
        ("fade(«function»()\n  a()\n)", "after line 2"),
        ("«repeat»\n  a()\n", "no `until`"),
        (
            "function f()\n  x = if a then 1 else 2\n  «while» a do\n    b()\nend",
            "after line 4",
        ),
        (
            "«function» f()\nif a then\nb()\nend",
            "or to a block inside it",
        ),
        ("if a then\n  b()\n«else if» c then\n  d()\nend", "`elseif`"),
        (
            "function f()\n  if a then b() end\n  «end»\n  c()\nend",
            "no block to end",
        ),
        ("if a then\n  b()\nend\n«else»\n  c()\nend", "has no `if`"),
        ("repeat\n  a()\n«end»", "`until`"),
    ]);
}

/// Takes out each `end` that has a line to itself, from each bundled cart in turn.
#[test]
fn the_block_that_lost_its_end_is_found() {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let (mut tried, mut wrong) = (0, Vec::new());
    for path in files_in("carts", "cart") {
        let text = fs::read_to_string(&path).unwrap();
        let lines: Vec<_> = text.lines().collect();
        for gone in (0..lines.len())
            .filter(|&at| lines[at].trim() == "end")
            .step_by(3)
        {
            let opens = |line: &str| {
                !line.trim().is_empty()
                    && !["else", "then", "--"]
                        .iter()
                        .any(|word| line.trim().starts_with(word))
            };
            let opener =
                (0..gone).rfind(|&at| indent(lines[at]) <= indent(lines[gone]) && opens(lines[at]));
            let problem = check_syntax(&[&lines[..gone], &lines[gone + 1..]].concat().join("\n"))
                .unwrap_err();
            tried += 1;
            if Some(problem.line - 1) != opener {
                wrong.push(format!("{}:{}: {problem:?}", path.display(), gone + 1));
            }
        }
    }
    assert!(tried > 10 && wrong.is_empty(), "{wrong:#?} of {tried}");
}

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

/// Pieces of carts, good and bad, to be thrown together.
const PIECES: &str = "if then else elseif end for in do while repeat until function local return not and \
    ( ) { } [ ] , . : :: = == + - # .. << != x y flr pset math 1 \"s\" \" ` `{ }` [[ --[[ “ é \n \n \r\n \t";

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_syntax_error_points_into_the_text(pieces in prop::collection::vec(prop::sample::select(PIECES.split(' ').collect::<Vec<_>>()), 1..14)) {
        let source = pieces.join(" ");
        if let Err(problem) = check_syntax(&source) {
            let line = source.lines().nth(problem.line - 1);
            prop_assert!(line.and_then(|line| line.get(problem.columns.clone().unwrap_or_default())).is_some(), "{problem:?}");
        }
    }
}
