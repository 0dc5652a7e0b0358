//! What follows from the declarations.

use std::collections::BTreeSet;
use std::fs;

use typein_console::api::{self, reference};

use crate::support::{self, play};

#[test]
fn the_globals_are_the_declarations_and_the_allowed_names() {
    let log = play(
        "for name in _G do log(name) end for name in ai do log('ai.' .. name) end",
        "",
        1,
    )
    .unwrap()
    .log;
    let members = api::entries()
        .map(|entry| entry.name)
        .filter(|name| name.contains('.'));
    assert_eq!(
        log.lines().collect::<BTreeSet<_>>(),
        api::global_names().chain(members).collect()
    );
}

#[test]
fn every_example_runs_and_shows_its_function() {
    for entry in api::entries() {
        assert!(entry.example.contains(entry.name), "{}", entry.name);
        if let Err(fault) = play(entry.example, "2 a b right click text:\"Ann\\n\"", 70) {
            panic!("{}: {fault}", entry.name);
        }
    }
}

#[test]
fn generated_files_are_current() {
    for (file, text) in [
        ("docs/api.md", reference::markdown()),
        ("docs/typein.d.lua", reference::stubs()),
    ] {
        if support::blessing() {
            fs::write(support::project(file), &text).unwrap();
        }
        assert!(
            fs::read_to_string(support::project(file)).unwrap() == text,
            "{file} is stale: run with TYPEIN_BLESS=1"
        );
    }
}

#[test]
fn a_wrong_argument_is_a_string_error_that_names_it() {
    let log = play(
        "\nlog(select(2, pcall(function() rect(1, 2, {}, 4) end)))",
        "",
        1,
    )
    .unwrap()
    .log;
    assert_eq!(
        log,
        "cart:2: rect: argument 3 (x1) must be a number, but is table\n"
    );
}

/// Lua for values that no function expects.
const ODD: &str = r#"
local cycle = {} cycle[1], cycle.cells, cycle.players = cycle, cycle, cycle
local trap = setmetatable({}, {__index = function() cls() error("index") end, __len = function() return 1e9 end,
  __tostring = function() pset(1, 1) error("tostring") end})
local odd = {false, true, 0, 1, -1, 3, 7.5, -0.5, 255, 256, 2^31, -2^31, 2^53, 2^63, -2^63, 1e300, -1e300, 5e-324,
  0/0, math.huge, -math.huge, "", "a", "12", "1e999", "hard", "\0\255\n", string.rep("c\n", 2^15), {}, {1, 2}, {"..", ".#"}, cycle, trap,
  table.freeze({1}), function() end, coroutine.create(print), buffer.create(0), buffer.create(20000), vector.zero}
local numbers = {}
for _, value in odd do if type(value) == "number" then add(numbers, value) end end
local pick, pcall, select = math.random, pcall, select
"#;

fn callable() -> impl Iterator<Item = &'static api::Entry> {
    api::entries()
        .filter(|entry| entry.is_function() && !entry.is_callback() && entry.name != "quit")
}

#[test]
fn a_huge_string_in_any_place_gives_a_result_or_a_lua_error() {
    for entry in callable() {
        let cart = format!(
            "for _, piece in {{'c\\n', '00'}} do
              local huge = string.rep(piece, 2^21)
              for place = 1, {count} do
                local arguments = table.create({count}, 1)
                arguments[place] = huge
                local fine, message = coroutine.wrap(pcall)({name}, unpack(arguments))
                assert(fine or type(message) == 'string')
              end
            end
            log('survived')",
            name = entry.name,
            count = entry.params.len(),
        );
        let played = play(&cart, "", 1).unwrap_or_else(|fault| panic!("{}: {fault}", entry.name));
        assert!(played.log.ends_with("survived\n"), "{}", entry.name);
    }
}

#[test]
fn odd_arguments_give_a_result_or_a_lua_error() {
    for entry in callable() {
        // Half of the calls keep to numbers where numbers belong, to get past the decoding.
        let arguments = entry.params.iter().map(|param| match param.kind {
            "number" => "if round % 2 == 0 then numbers[pick(#numbers)] else odd[pick(#odd + 3)]",
            _ => "odd[pick(#odd + 3)]",
        });
        let arguments: String = arguments.map(|argument| format!(", {argument}")).collect();
        let cart = format!(
            "{ODD}
            for round = 1, 400 do
              if round % 40 == 0 then camera(numbers[pick(#numbers)], numbers[pick(#numbers)]) elseif round % 20 == 0 then camera() end
              local fine, message = coroutine.wrap(pcall)({name}{arguments})
              assert(fine or type(message) == 'string')
            end
            log('survived')",
            name = entry.name,
        );
        let played = play(&cart, "", 1).unwrap_or_else(|fault| panic!("{}: {fault}", entry.name));
        assert!(played.log.ends_with("survived\n"), "{}", entry.name);
    }
}
