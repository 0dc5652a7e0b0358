//! Code with a safepoint wherever one may go does what it did without.

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Lua, VmState};
use std::cell::Cell;
use std::rc::Rc;

use super::*;

/// What the program returns or raises, and how often it looked for an interrupt.
fn outcome(bytecode: &[u8], is_native: bool) -> (String, usize) {
    let lua = Lua::new();
    lua.enable_jit(is_native);
    lua.globals().set_safeenv(true);
    let looks = Rc::new(Cell::new(0));
    let counted = Rc::clone(&looks);
    lua.set_interrupt(move |_| {
        counted.set(counted.get() + 1);
        Ok(VmState::Continue)
    });
    let program = lua.load(bytecode).set_mode(ChunkMode::Binary);
    let result = program.set_name("=test").call::<String>(());
    let result = result.unwrap_or_else(|error| error.to_string());
    (result, looks.get())
}

/// Gives the program's result and the fewest looks, having tried it each way that a cart is run.
fn same_with_safepoints(source: &str, stride: usize) -> (String, usize) {
    let outcomes = [(1, false), (1, true), (2, true)].map(|(level, is_native)| {
        let compiler = Compiler::new().set_optimization_level(level);
        let plain = compiler.set_type_info_level(1).compile(source).unwrap();
        let edited = chunk::edit(&plain, |code| safepoints::add(code, stride)).unwrap();
        let (result, looks) = outcome(&edited, is_native);
        assert_eq!(result, outcome(&plain, is_native).0, "{source:.2000}");
        (result, looks)
    });
    outcomes.into_iter().min_by_key(|run| run.1).unwrap()
}

const PRELUDE: &str = "
    a, b = 3, -2.5
    local c: number, d, list, seen = a + 4, b * 3, {1, 2, 3, x = 4}, {}
    local shape = {x = 1, y = 2, on = true, v = vector.create(1, 2, 3)}
    local function small(n) return n % 7 + 1 end
    local function many(...) return select('#', ...), ... end
    function list:get(n) return self.x + n end
    local function note(n) seen[#seen + 1] = tostring(n) end
";

fn expression(random: &mut fastrand::Rng, depth: u32) -> String {
    const LEAVES: &str = "a b c d 2 0.5 list.x list[2] #list shape.y shape.v.z math.pi";
    const FORMS: &str = "($ + $)|($ - $)|($ * $)|($ / 3)|(7 - $)|($ % 5)|($ // 2)|(- $)\
        |(if $ < $ then $ else $)|($ >= $ and $ or $)|(($ == $) and 1 or 0)|#tostring($ <= $)\
        |math.abs($)|math.max($, $)|math.clamp($, -9, 9)|math.min($, 4)|math.max($, many($, $))\
        |small($)|list:get($)|#($ .. $)|({$, many($)})[2]|({x = $, y = 1}).x\
        |select(2, pcall(small, $))|math.min(math.max(unpack({$, $})))\
        |(function(...) return math.max(...) + c end)($, $)";
    let forms = if depth == 0 {
        LEAVES.split(' ')
    } else {
        FORMS.split('|')
    };
    let form = random.choice(forms.collect::<Vec<_>>()).unwrap();
    fill(form, '$', || {
        let depth = random.u32(..depth);
        expression(random, depth)
    })
}

fn block(random: &mut fastrand::Rng, depth: u32) -> String {
    const SIMPLE: [&str; 6] = [
        "note($)",
        "a = $",
        "c, d = $, $",
        "list.x += $",
        "list[2] = $",
        "local e = $ note(e + e)",
    ];
    const NESTED: [&str; 7] = [
        "if $ < $ then @ elseif $ == 2 then @ else @ end",
        "for i = 1, small(a) // 3 do @ if $ > i then continue end @ end",
        "for k, v in ipairs({1, 2}) do @ if $ < v then break end end",
        "for k, v in {1, 2} do @ end",
        "for k, v in pairs({1}) do @ end",
        "do local n = 0 while n < 2 do n += 1 @ end end",
        "do local n = 0 repeat n += 1 @ until n > 1 or $ > 0 end",
    ];
    let statements = (0..random.usize(1..4)).map(|_| {
        let forms: &[&str] = if depth > 0 && random.bool() {
            &NESTED
        } else {
            &SIMPLE
        };
        let form = fill(random.choice(forms).unwrap(), '$', || expression(random, 3));
        // Far apart, so that lines are kept in several spans.
        fill(&form, '@', || block(random, depth - 1)) + &"\n".repeat(random.usize(1..200))
    });
    statements.collect()
}

fn fill(form: &str, hole: char, mut filling: impl FnMut() -> String) -> String {
    let mut parts = form.split(hole);
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| text + &filling() + part)
}

#[test]
fn random_programs_give_the_same_results_and_the_same_lines() {
    for seed in 0..60 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let blocks: String = (0..3).map(|_| block(random, 2)).collect();
        let source = format!("{PRELUDE}{blocks}error(`{{a}} {{c}} {{table.concat(seen, ' ')}}`)");
        let line = format!("test:{}: ", source.lines().count());
        for stride in [0, 3] {
            let (result, _) = same_with_safepoints(&source, stride);
            assert!(result.contains(&line), "{seed}: {result}");
        }
    }
}

#[test]
fn jumps_still_reach_over_long_blocks() {
    // Just within the reach of a short jump, and beyond it.
    for length in [30_000, 34_000] {
        let body = "n += 1 ".repeat(length);
        for form in [
            "for i = 1, two do if i > 1 then @ end end",
            "for _ in ipairs({1}) do @ end",
            "while n == 0 do @ end",
        ] {
            let body = form.replace('@', &body);
            let source = format!("two = 2 local n = two - 2 {body} return tostring(n)");
            assert_eq!(same_with_safepoints(&source, STRIDE).0, length.to_string());
        }
    }
}

#[test]
fn no_path_goes_far_without_a_safepoint() {
    for statement in [
        "x = s < t",
        "x = s + 1",
        "x = s .. t",
        "x = tonumber(s)",
        "x = string.sub(s, 2)",
        "x = #{...}",
        "for i = t, s do end",
        "if s > t then print() end",
        "x = s < t or print()",
        "if s < t then else print(s + 1, s + 2, s + 3) end",
    ] {
        let row = format!("{statement}\n").repeat(20 * STRIDE);
        let source = format!("S, T = '1', '2' local s, t, x = S, T {row} return 'done'");
        let (result, looks) = same_with_safepoints(&source, STRIDE);
        assert!(result == "done" && looks >= 19, "{statement}: {looks}");
    }
}

#[test]
fn a_function_that_grows_beyond_the_reach_of_a_jump_is_refused() {
    let plain = Compiler::new().compile("\nfunction long() end").unwrap();
    let grown = chunk::edit(&plain, |code| {
        let (code, places) = (vec![0; 1 << 23], (0..code.len()).collect());
        Some(chunk::Edit { code, places })
    });
    assert_eq!(
        grown.unwrap_err().to_string(),
        "the function at line 2 is too long to compile"
    );
}

#[test]
fn safepoints_take_little_room() {
    let plain = Compiler::new().compile("x += 1\n".repeat(5000)).unwrap();
    assert!(stoppable(&plain).unwrap().len() < plain.len() * 105 / 100);
}
