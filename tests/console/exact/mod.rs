//! A run depends on the cart, its launch and its input, and on nothing else.

mod programs;

use std::io::Write;
use std::{env, fs};

use typein_console::{Alarm, Console, Engine, Launch};
use typein_machine::Input;

use programs::Grammar;

/// Native code and the interpreter, under a collector that is usual, frantic or all but asleep.
const ENGINES: [(bool, u16, u16); 3] = [(true, 150, 300), (true, 100, 3000), (false, 60_000, 100)];

/// What a cart has logged when it says `end`.
fn log_of(source: &str, (native, goal, effort): (bool, u16, u16)) -> String {
    let engine = Engine {
        native,
        goal,
        effort,
    };
    let failed = |fault| -> ! { panic!("{fault} in\n{source}") };
    let mut console = Console::with_engine(source, &Launch::default(), &Alarm::default(), engine)
        .unwrap_or_else(|fault| failed(fault));
    let mut log = String::new();
    while !log.ends_with("end\n") {
        assert!(console.steps() < 5000, "no end to\n{source}");
        console
            .step(&Input::default(), true)
            .unwrap_or_else(|fault| failed(fault));
        log += &console.take_output().log;
    }
    log
}

/// The one log that `source` gives in every engine.
#[track_caller]
fn agreed(source: &str) -> String {
    let [first, rest @ ..] = ENGINES.map(|engine| log_of(source, engine));
    for (other, engine) in rest.iter().zip(&ENGINES[1..]) {
        let differing = first
            .lines()
            .zip(other.lines())
            .find(|(one, two)| one != two);
        assert!(
            first == *other,
            "{source}\ndiffers in {engine:?}: {differing:#?}"
        );
    }
    first
}

/// `TYPEIN_PROGRAMS=0..5000` picks the seeds. `TYPEIN_RESULTS=FILE` keeps each program and its log,
/// as lines of JSON, for `tests/browser/exact.test.ts`.
#[test]
fn generated_programs_give_one_result() {
    let seeds = env::var("TYPEIN_PROGRAMS").unwrap_or("0..300".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let mut results = env::var_os("TYPEIN_RESULTS").map(|path| fs::File::create(path).unwrap());
    let grammars = [false, true].map(Grammar::new);
    for seed in first.parse::<u64>().unwrap()..end.parse().unwrap() {
        let source = format!("-- {seed}\n{}", grammars[seed as usize % 2].program(seed));
        let result = serde_json::json!({ "source": source, "log": agreed(&source) });
        if let Some(file) = &mut results {
            file.write_all(format!("{result}\n").as_bytes()).unwrap();
        }
    }
}

#[test]
fn keys_that_come_and_go_keep_one_order_over_a_long_game() {
    agreed(
        "things, sum = {}, 0
        for frame = 1, 600 do
          for i = 1, 6 do
            local name = 'e' .. flr(rnd(40))
            things[name] = if things[name] then nil else rnd(160)
          end
          things[{}] = if frame % 10 == 0 then frame else nil
          for i = 1, 300 do junk = {i, i} end
          for _, x in pairs(things) do sum = (sum * 31 + flr(x)) % 1000003 end
          flip()
        end
        log(sum) log('end')",
    );
}

#[test]
fn a_weak_table_loses_just_what_the_cart_cannot_reach() {
    let log = agreed(
        "seen = setmetatable({}, {__mode = 'v'})
        function new(name) local it = {} seen[name] = it return it end
        function tell()
          collectgarbage()
          local names = {}
          for name in seen do add(names, name) end
          table.sort(names) log(table.concat(names, ' '))
        end
        global = new('global') new('dropped')
        do local gone = new('out-of-scope') end
        local unused = new('local')
        for _ in {new('loop')} do tell() end
        select(1, new('argument'), tell())
        walk = coroutine.wrap(function(...) return {new('item'), coroutine.yield()} end)
        walk(new('vararg')) tell()
        walk, global, unused = nil tell()
        log('end')",
    );
    let expected = "global local loop\nargument global local\nglobal item local vararg\n\nend\n";
    assert_eq!(log, expected);
}

#[test]
fn a_weak_cache_does_not_fill_the_memory() {
    agreed(
        "cache = setmetatable({}, {__mode = 'v'})
        for i = 1, 300 do cache['k' .. i] = buffer.create(2^20) end
        for i = 1, 200 do table.insert(cache, buffer.create(2^20)) rawset(cache, -i, table.create(2^16)) end
        for i = 1, 200 do for j = 1, 6000 do table.insert(cache, {j, j, j, j}) end flip() end
        frozen = table.freeze(setmetatable({__index = {}, {}}, {__mode = 'v'}))
        collectgarbage() assert(frozen[1] == nil and setmetatable({}, frozen).x == nil)
        log('end')",
    );
}

#[test]
fn the_count_of_memory_rises_and_falls_with_what_is_alive() {
    agreed(
        "local function mebibytes() return math.round(collectgarbage('count') / 1024) end
        kept = buffer.create(5 * 2^20) assert(mebibytes() == 5)
        kept = nil collectgarbage() assert(mebibytes() == 0)
        collectgarbage('stop') assert(not collectgarbage('isrunning'))
        for i = 1, 3 do buffer.create(2^20) end assert(mebibytes() == 3)
        collectgarbage('restart') repeat until collectgarbage('step') assert(mebibytes() == 0)
        log(collectgarbage('count')) log('end')",
    );
}

#[test]
fn numbers_at_the_edges_have_defined_results() {
    let log = agreed(
        "nan, big = 0 / 0, 0xf0000000 * 0xc2b2ae35
        log(bit32.bxor(big, 0), string.format('%d %x %f %f', 2^63, 2^63, nan, -nan))
        assert(string.pack('d', nan) == string.pack('d', -nan))
        for i = 1, 1000 do
          local a, b, wide = rnd(100), rnd(100), math.random(0xffffffff)
          assert(math.lerp(a, b, 0.3) == a + (b - a) * 0.3)
          assert(wide >= 1 and wide <= 0xffffffff and wide % 1 == 0)
          most = max(most or 0, wide)
        end
        assert(most > 0xf0000000) log('end')",
    );
    assert_eq!(
        log,
        "0\t-9223372036854775808 8000000000000000 nan nan\nend\n"
    );
}

/// Each of these is rare among the generated programs.
#[test]
fn native_code_keeps_to_the_interpreter_where_luaus_own_does_not() {
    agreed(
        "for _, x in {-3e21, 8e16, -0, 0 / 0} do
          log(pcall(function() return vector.create(x, 2.497e7, 1) // vector.create(-8e16, 5.88653, x) end))
          log(pcall(function() return vector.dot(vector.create(-1, -1, -1), vector.create(x, x, x) * 0) end))
          log(pcall(function() return math.round(math.clamp(x, 64.07, x)) end))
          local bytes = buffer.create(8)
          buffer.writef64(bytes, 0, -x) log(buffer.readu32(bytes, 4))
        end
        log('end')",
    );
}
