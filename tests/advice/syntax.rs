//! The hints for carts that do not compile.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use typein_advice::check_syntax;

use crate::support::{files_in, play};
use crate::told::assert_told;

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
