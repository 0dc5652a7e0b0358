//! Advice on a name that stands for nothing. The hints and `check` give the same.

use typein_cart::{Code, LONGEST_NAME, near_name};
use typein_console::api;

use crate::scopes::{Access, Scopes, Use};

/// How many of a cart's names are compared with an unknown one.
const MOST_NAMES: usize = 5000;

pub const READ_ONLY: &str = "the standard libraries are read-only: give yours a name of its own";

/// Names that people bring from standard Lua, PICO-8 and elsewhere, and what to do here.
const ABSENT: &[(&str, &str)] = &[
    (
        "require dofile loadfile package",
        "a cart is one file: paste the library into it",
    ),
    (
        "load loadstring getfenv setfenv _ENV debug",
        "a cart's sandbox leaves it out",
    ),
    (
        "os",
        "a cart cannot reach the computer; use `time()` for a clock, `quit()` to stop",
    ),
    (
        "io",
        "a cart cannot reach files; use `print`, `input` and `log`, and `dset` to save",
    ),
    ("null NULL None undefined", "write `nil`"),
    ("bit", "use `bit32`"),
    ("band", "use `bit32.band`"),
    ("bor", "use `bit32.bor`"),
    ("bxor", "use `bit32.bxor`"),
    ("bnot", "use `bit32.bnot`"),
    ("shl", "use `bit32.lshift`"),
    ("shr", "use `bit32.arshift`"),
    ("lshr", "use `bit32.rshift`"),
    ("rotl", "use `bit32.lrotate`"),
    ("rotr", "use `bit32.rrotate`"),
    ("tostr str", "use `tostring`"),
    ("tonum", "use `tonumber`"),
    ("sub", "use `string.sub`"),
    ("chr", "use `string.char`"),
    ("ord", "use `string.byte`"),
    ("split", "use `string.split`"),
    ("pack", "use `table.pack`"),
    ("count len", "`#list` is the length of a list"),
    ("cocreate", "use `coroutine.create`"),
    ("coresume", "use `coroutine.resume`"),
    ("costatus", "use `coroutine.status`"),
    ("yield", "use `coroutine.yield`"),
    ("t", "use `time()`"),
    ("printh trace", "use `log`"),
    ("stop exit", "use `quit()`"),
    ("floor", "use `flr`"),
    ("random rand", "use `rnd`"),
    ("round", "use `math.round`"),
    ("tan", "use `math.tan`"),
    ("sleep wait", "`flip()` waits for one step"),
    ("cartdata", "`dset` and `dget` work without it"),
    ("stat", "use `mouse`, `key`, `typed` or `time`"),
    ("tline", "`tritex` draws textures"),
    (
        "peek peek2 peek4 poke poke2 poke4 memcpy memset reload cstore",
        "there is no memory map; use `getscreen`, `setscreen`, `sget` or `mget`",
    ),
    ("menuitem extcmd", "the pause menu is the console's own"),
];

/// The names above that are not functions.
const ABSENT_VALUES: &[&str] = &[
    "package",
    "_ENV",
    "debug",
    "os",
    "io",
    "null",
    "NULL",
    "None",
    "undefined",
    "bit",
];

/// A variable `pos` is no slip for the function `cos`, so advice depends on this.
pub fn is_called(used: &Use) -> bool {
    matches!((used.access, used.member), (Access::Call(_), None))
}

/// Advice on a global that nothing sets.
pub fn advice(code: &Code, scopes: &Scopes, used: &Use) -> Option<String> {
    let byte = |at| code.bytes(at..at + 1).start;
    let namesakes = scopes.locals.iter().filter(|local| local.name == used.name);
    let nearest = namesakes
        .map(|local| local.reach.start)
        .min_by_key(|&declared| byte(declared).abs_diff(byte(used.at)));
    match nearest {
        Some(declared) => Some(format!(
            "the local of that name on line {} is known only after it, and inside its block",
            code.line(declared)
        )),
        None => other_name(scopes, used),
    }
}

/// What to write in place of a global that has no value.
pub fn other_name(scopes: &Scopes, used: &Use) -> Option<String> {
    absent(used)
        .map(String::from)
        .or_else(|| meant(scopes, used).map(suggestion))
}

/// What to do here, if the name is one that people bring from elsewhere.
pub fn absent(used: &Use) -> Option<&'static str> {
    let (_, advice) = ABSENT
        .iter()
        .find(|(names, _)| names.split(' ').any(|absent| absent == used.name))?;
    (is_called(used) || ABSENT_VALUES.contains(&used.name)).then_some(advice)
}

/// The name, the cart's own or the console's, that an unknown one is likely to be a slip for.
pub fn meant<'a>(scopes: &Scopes<'a>, used: &Use) -> Option<&'a str> {
    let is_function = |name| api::find(name).is_some_and(|entry| entry.is_function());
    let words: &[&str] = if is_called(used) {
        &["return"]
    } else {
        &["true", "false", "nil"]
    };
    let given = api::global_names()
        .filter(|&given| is_called(used) || !is_function(given))
        .chain(words.iter().copied())
        .filter(|given| given.len() > 2);
    let locals = scopes.locals_at(used.at).map(|local| local.name);
    let own = locals.chain(scopes.set.keys().copied()).take(MOST_NAMES);
    near_name(used.name, own.chain(given.map(|given| -> &str { given })))
}

/// Advice on a member that a library lacks.
pub fn member_advice<'a>(name: &str, members: impl IntoIterator<Item = &'a str>) -> Option<String> {
    match api::find(name) {
        Some(_) => Some(format!("`{name}` needs nothing in front of it")),
        None => did_you_mean(name, members),
    }
}

pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    near_name(name, known).map(suggestion)
}

fn suggestion(name: &str) -> String {
    format!("did you mean `{name}`?")
}

/// A piece of the cart in backticks, cut short if it is long.
pub fn shown(text: &str) -> String {
    let short: String = text
        .chars()
        .take_while(|c| !c.is_control())
        .take(LONGEST_NAME)
        .collect();
    let more = if short.len() < text.len() { "..." } else { "" };
    format!("`{short}{more}`")
}
