//! What a cart cannot do.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use typein_console::{Alarm, Console, Fault, Launch, STEP_LIMIT};
use typein_machine::Input;

use crate::support::play;

/// Runs a cart on a clock that goes ten times too fast.
fn stopped(source: &str) -> Fault {
    let (alarm, is_over) = (Alarm::default(), AtomicBool::new(false));
    let mut console = Console::new(source, &Launch::default(), &alarm).unwrap();
    thread::scope(|scope| {
        scope.spawn(|| {
            while !is_over.load(Ordering::Relaxed) {
                thread::sleep(Duration::from_millis(50));
                alarm.pass(STEP_LIMIT / 4);
            }
        });
        let fault = (0..60).find_map(|_| console.step(&Input::default(), true).err());
        is_over.store(true, Ordering::Relaxed);
        fault.unwrap_or_else(|| panic!("it was not stopped: {source}"))
    })
}

/// A statement written out many times, after two strings that are slow to compare or convert.
fn in_a_row(statement: &str, times: usize) -> String {
    let strings = "local s = string.rep('0', 1e7) local t, x = s .. 1";
    format!("{strings} {}", statement.repeat(times))
}

#[test]
fn every_runaway_is_stopped_at_its_line() {
    for runaway in [
        "while true do end",
        "function _draw() repeat until false end",
        "while true do pcall(function() while true do end end) end",
        "pcall(function() while true do end end)",
        "local function spin() while true do end end while true do xpcall(spin, spin) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "local x = setmetatable({}, {__index = function() while true do end end}).x",
        "print(setmetatable({}, {__tostring = function() while true do end end}))",
        "table.sort({3, 2, 1}, function() while true do end end)",
        "iris(function() while true do end end)",
        "string.find(string.rep('a', 200), string.rep('a*', 40) .. 'b')",
        "local function twice() pcall(twice) pcall(twice) end twice()",
        "while true do play('[[[[cde]9]9]9]9') sfx(-1) music(-1) end",
        "while true do dset('n', rnd()) end",
        "local s, t = string.rep('a', 1e6), {} for i = 1, 1e5 do t[i] = s end table.sort(t, string.upper)",
        "local s = string.rep('a', 1e7) local t = {s .. 1, s .. 2} for i = 3, 1e6 do t[i] = t[i - 2] end table.sort(t)",
        "table.foreachi(table.create(1e6, 0), function() fill(1, 1, rnd(16)) end)",
        "local m = {__eq = table.clear} table.find(table.create(1e6, setmetatable({}, m)), setmetatable(table.create(1e6, 0), m))",
        "table.move({}, 1, 2^31 - 2, 2) while true do end",
        // Standard functions as metamethods, many times in one call or one operation.
        "local t = setmetatable(table.create(1e6, ''), {__tostring = table.concat}) string.format(string.rep('%*', 1e5), unpack(table.create(1e5, t)))",
        "local t = setmetatable(table.create(1e6, ''), {__tostring = table.concat}) log(unpack(table.create(1e5, t)))",
        "local t = table.create(1e6) t.x = 1 setmetatable(t, {__tostring = pairs(t)}) string.format(string.rep('%*', 1e5), unpack(table.create(1e5, t)))",
        // The collector meets one long key in many tables.
        "local s, t = string.rep('k', 2e7), {} for i = 1, 1e5 do t[i] = {[s] = 1} t[i][s] = nil end while true do collectgarbage() end",
        // One long string many times over, in one call.
        "math.max(unpack(table.create(7000, string.rep('0', 2e7))))",
        "string.rep('%d', 7000):format(unpack(table.create(7000, string.rep('0', 2e7))))",
        "error(setmetatable({}, {__tostring = function() while true do end end}))",
        // With no call and no loop, in native code and in the interpreter.
        &in_a_row("x = s < t ", 20_000),
        &in_a_row("x = s + 1 ", 100_000),
        &in_a_row("if x then log() end x = not tonumber(t) ", 10_000),
        &in_a_row("x = s .. 1 ", 50_000),
        &in_a_row("for i = t, 0 do end ", 20_000),
        &format!(
            "local t = table.create(9e5, 1) local function f(...) local x {} end f(unpack(t))",
            "x = math.max(...) ".repeat(20_000)
        ),
    ] {
        let fault = stopped(&format!("local before = 1\n{runaway}\nlocal after = 1"));
        assert!(
            fault.problem.message.contains("too long"),
            "{runaway:.200}: {fault}"
        );
        assert_eq!(fault.problem.line, 2, "{runaway:.200}");
    }
}

#[test]
fn a_search_for_an_object_gives_what_luaus_own_does() {
    let cart = "local kind = {__eq = function(a, b) return a.n == b.n end}
        local function new(n) return setmetatable({n = n}, kind) end
        local list = {new(1), false, new(2), new(1)}
        log(table.find(list, new(2)), table.find(list, new(1), 2), table.find(list, new(3)))
        log(table.find(list, false), del(list, new(2)).n, #list)";
    assert_eq!(play(cart, "", 1).unwrap().log, "3\t4\tnil\n2\t2\t3\n");
}

#[test]
fn standard_functions_keep_their_names_and_results() {
    let cart = "log(select(2, pcall(function() string.rep() end)))
        local text = string.rep('7', 2e7)
        log(table.pack(text, text, text, text).n, math.max('3', 4, '5'), pairs({})({7}))";
    assert_eq!(
        play(cart, "", 1).unwrap().log,
        "cart:1: missing argument #1 to 'rep' (string expected)\n4\t5\t1\t7\n"
    );
}

#[test]
fn every_excess_is_an_error_at_its_line() {
    for (excess, cause) in [
        ("t = {} while true do t[#t + 1] = {} end", "out of memory"),
        ("s = 'x' while true do s ..= s end", "out of memory"),
        ("b = buffer.create(65 * 2^20)", "out of memory"),
        (
            "coroutine.wrap(function() return string.rep('x', 2^29) end)()",
            "out of memory",
        ),
        (
            "function deep() return 1 + deep() end deep()",
            "stack overflow",
        ),
        (
            "function deep() coroutine.wrap(deep)() end deep()",
            "stack overflow",
        ),
        (
            "s = string.rep('x', 2^20) while true do log(s) end",
            "16 MiB",
        ),
        (
            "s = string.rep('a', 1e7) s:find(s:sub(5e6) .. 'b', 1, true)",
            "too long to search",
        ),
        (
            "s = string.rep('a', 1e7) s:split(s:sub(5e6) .. 'b')",
            "too long to search",
        ),
        (
            "string.match(string.rep('a', 1e7), '[' .. string.rep('b', 1e6) .. 'a]*')",
            "too long to search",
        ),
        ("play(string.rep('[', 1e6))", "play:"),
        ("for i = 1, 1e9 do dset(i, i) end", "64 KiB"),
        (
            &format!("x = {}1{}", "(".repeat(100_000), ")".repeat(100_000)),
            "recursion",
        ),
        (&format!("x = 1{}", " + y".repeat(300_000)), "recursion"),
        (&format!("x = y{}", "()".repeat(300_000)), "recursion"),
    ] {
        let source = format!("\n{excess}");
        // Luau's parser needs more stack than a test's thread has when it is not optimised.
        let run = thread::Builder::new()
            .stack_size(8 << 20)
            .spawn(move || play(&source, "", 1).err().unwrap());
        let problem = run.unwrap().join().unwrap().problem;
        assert!(
            problem.message.contains(cause) && problem.line == 2,
            "{:.60}: {problem:?}",
            excess
        );
    }
}

#[test]
fn calls_are_not_inlined_without_end_even_if_the_cart_asks() {
    // Inlined, these would be a million additions, which take megabytes.
    let mut chain = String::from("local function f0() total += 1 end\n");
    for n in 1..5 {
        let calls = format!("f{}() ", n - 1).repeat(6);
        chain += &format!("local function f{n}() {calls}end\n");
    }
    chain += &format!("function unused() {}end\n", "f4() ".repeat(800));
    chain += "total = 0 f4() assert(total == 6^4)";
    for request in ["", "--!optimize 2\n", "--!native\n", "@native "] {
        let played = play(&format!("{request}{chain}"), "", 1).unwrap();
        assert!(played.run.console().memory() < 1 << 20, "{request}");
    }
}

#[test]
fn a_cart_near_the_memory_limit_may_still_make_garbage() {
    let cart = "kept = {} for i = 1, 48 do kept[i] = buffer.create(2^20) end
        function _update() for i = 1, 100000 do junk = {i, i} end end";
    assert!(play(cart, "", 20).unwrap().run.console().memory() > 48 << 20);
}

#[test]
fn only_what_is_alive_counts_against_the_limit() {
    for cart in [
        // A few survivors on each of many pages.
        "local all = {} for i = 1, 220000 do all[i] = {kind = 1, hp = 3, seen = false} end
         kept = {} for i = 1, #all, 50 do add(kept, all[i]) end all = nil
         rows = {} for i = 1, 14000 do add(rows, table.create(256, 0)) end",
        "world = {} while collectgarbage('count') < 58 * 1024 do add(world, {kind = 1, hp = 3}) end
         for i = 1, 400000 do junk = {x = i, y = i} end",
        // A loop that is left waiting, while its list changes and changes.
        "list = {1} waiting = all(list) waiting() for i = 1, 1e6 do add(list, i, 1) deli(list, 1) end",
        "s = string.rep('x', 15e6) for i = 1, 30 do t = s .. i end",
    ] {
        play(cart, "", 1).unwrap_or_else(|fault| panic!("{fault}: {cart}"));
    }
}

#[test]
fn the_line_that_passes_the_memory_limit_is_named_and_pcall_cannot_hide_it() {
    for line in [
        "b = buffer.create(40 * 2^20)",
        "pcall(function() b = table.create(2.5e6) end)",
    ] {
        let cart = format!("a = buffer.create(40 * 2^20)\n{line}\nx = 1\ny = 2");
        let problem = play(&cart, "", 1).err().unwrap().problem;
        assert!(
            problem.message.contains("out of memory") && problem.line == 2,
            "{problem:?}"
        );
    }
}

#[test]
fn an_error_that_is_not_a_string_is_shown_whole() {
    for (raised, shown) in [
        ("{code = 1}", "{code = 1}"),
        (
            "{'a', 2, why = {x = 1}, [true] = 0}",
            r#"{"a", 2, [true] = 0, why = {x = 1}}"#,
        ),
        (
            "setmetatable({}, {__tostring = function() return 'mine' end})",
            "mine",
        ),
        (
            "setmetatable({}, {__tostring = error})",
            "an error that is a table",
        ),
        ("(function(t) t[1] = t return t end)({})", "{{{{...}}}}"),
        (
            "table.create(1e6, 0)",
            "{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ...}",
        ),
        ("nil", "nil"),
        (r"{'a\nb'}", r#"{"a\nb"}"#),
        (
            "setmetatable({}, {__metatable = false, __tostring = function() error('inner') end})",
            "inner",
        ),
    ] {
        let problem = play(&format!("\nerror({raised})"), "", 1)
            .err()
            .unwrap()
            .problem;
        assert_eq!((problem.line, problem.message.as_str()), (2, shown));
    }
}

#[test]
fn a_built_in_is_replaced_through_the_table_of_globals() {
    for setting in [
        "_G.NAME = f",
        "_G['NAME'] = f",
        "rawset(_G, 'NAME', f)",
        "local g = _G._G g.NAME = f",
    ] {
        for name in ["btn", "flr", "tostring", "pairs"] {
            let cart = format!("function f() return 'mine' end {setting} log((NAME(0)))");
            assert_eq!(
                play(&cart.replace("NAME", name), "", 1).unwrap().log,
                "mine\n",
                "{cart}"
            );
        }
    }
}

#[test]
fn large_garbage_is_collected_in_time() {
    for size in [200_000, 3_000_000] {
        let cart = format!(
            "kept = {{}} for i = 1, 100000 do kept[i] = {{i}} end
             s = string.rep('x', {size}) for i = 1, 3e8 / #s do t = s .. i end log('fine')"
        );
        assert_eq!(play(&cart, "", 1).unwrap().log, "fine\n");
    }
}

#[test]
fn nothing_reaches_outside() {
    for name in [
        "require",
        "loadstring",
        "load",
        "dofile",
        "getfenv",
        "setfenv",
        "os",
        "io",
        "debug",
        "package",
    ] {
        assert_eq!(play(&format!("log({name})"), "", 1).unwrap().log, "nil\n");
    }
    for change in [
        "math.floor = print",
        "getmetatable('').__index = {}",
        "ai.path = nil",
    ] {
        assert!(play(change, "", 1).is_err(), "{change}");
    }
    // Luau's bytecode starts with a small number.
    assert_eq!(
        play("\u{6}\u{3}\u{1}\u{5}print", "", 1)
            .err()
            .unwrap()
            .problem
            .line,
        1
    );
}

#[test]
fn the_line_of_an_error_is_the_files_line() {
    let cart = "--[[#cart 1\r\ntitle T\r\n]]\r\nx = sin(1)\r\n--[[#sprite 1\r\n88\r\n]]\r\nfunction inner()\r\n  error({})\r\nend\r\nfunction _update() inner() end";
    let fault = play(cart, "", 1).err().unwrap();
    let trail: Vec<_> = fault
        .trail()
        .iter()
        .map(|caller| (caller.name.as_deref().unwrap(), caller.line))
        .collect();
    assert_eq!(
        (fault.problem.line, trail),
        (9, vec![("inner", 9), ("_update", 11)])
    );
}

#[test]
fn quit_ends_the_cart_at_once_even_inside_pcall() {
    let played = play(
        "function _update() log(1) pcall(quit) log(2) end function _draw() log(3) end",
        "",
        5,
    )
    .unwrap();
    assert_eq!(played.log, "1\n");
}

#[test]
fn the_log_cannot_drive_a_terminal() {
    assert_eq!(
        play(r#"log("\27[2J\r", nil, 1.5)"#, "", 1).unwrap().log,
        "\\u{1b}[2J\\r\tnil\t1.5\n"
    );
}
