//! Advice on a name that stands for nothing. `typein check` gives the same.

use typein_cart::{LONGEST_NAME, near_name};
use typein_console::api;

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

/// What a cart does with a name. A variable `pos` is no slip for the function `cos`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Called,
    Read,
}

/// Advice on a global that nothing sets. `own` are the cart's names that it could be a slip for.
pub fn advice<'a>(
    name: &str,
    usage: Usage,
    own: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let absent = ABSENT
        .iter()
        .find(|(names, _)| names.split(' ').any(|absent| absent == name));
    if let Some((_, advice)) =
        absent.filter(|_| usage == Usage::Called || ABSENT_VALUES.contains(&name))
    {
        return Some((*advice).into());
    }
    let is_function = |name| api::find(name).is_some_and(|entry| entry.is_function());
    let words: &[&str] = match usage {
        Usage::Called => &["return"],
        Usage::Read => &["true", "false", "nil"],
    };
    let given = api::global_names()
        .filter(|&given| usage == Usage::Called || !is_function(given))
        .chain(words.iter().copied())
        .filter(|given| given.len() > 2);
    let mut known: Vec<&str> = own.into_iter().take(MOST_NAMES).collect();
    known.extend(given.map(|given| -> &str { given }));
    did_you_mean(name, known)
}

/// Advice on a global whose name is only ever declared as a local.
pub fn out_of_reach(line: usize) -> String {
    format!("the local of that name on line {line} is known only after it, and inside its block")
}

/// Advice on a member that a library lacks.
pub fn member_advice<'a>(name: &str, members: impl IntoIterator<Item = &'a str>) -> Option<String> {
    match api::find(name) {
        Some(_) => Some(format!("`{name}` needs nothing in front of it")),
        None => did_you_mean(name, members),
    }
}

pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    near_name(name, known).map(|near| format!("did you mean `{near}`?"))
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
