//! A cart's Lua: the allowed names and nothing else, with a limit on memory.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::chunk::{ChunkMode, Compiler};
use mlua::state::{GcIncParams, GcMode};
use mlua::{Function, Lua, LuaOptions, StdLib, Table, Value};
use typein_cart::Problem;

use crate::api::{self, Body};
use crate::effort::Effort;
use crate::fault::{CHUNK, Fault};
use crate::state::State;
use crate::{Launch, binding, bytecode};

pub const MEMORY_LIMIT: usize = 64 * 1024 * 1024;
/// What Lua's own messages call the API functions that are written in Lua.
pub const API_CHUNK: &str = "typein";
const STACK_FOR_NESTING: usize = 4 * 1024 * 1024;
const STACK_PER_BYTE: usize = 256;

pub fn new_lua() -> mlua::Result<Lua> {
    let libraries = StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8;
    let libraries = libraries | StdLib::BIT | StdLib::MATH | StdLib::BUFFER | StdLib::VECTOR;
    let lua = Lua::new_with(libraries, LuaOptions::new())?;
    binding::check_layout(&lua)?;
    lua.set_memory_limit(MEMORY_LIMIT)?;
    pace_collector(&lua);
    Ok(lua)
}

/// Luau does not collect when an allocation fails, so the nearer a cart is to
/// the limit, the less garbage it may pile up.
pub fn pace_collector(lua: &Lua) {
    let (goal, effort) = if lua.used_memory() < MEMORY_LIMIT / 4 {
        (150, 300)
    } else {
        (110, 1000)
    };
    lua.gc_set_mode(GcMode::Incremental(
        GcIncParams::default().goal(goal).step_multiplier(effort),
    ));
    // The next cycle may have been set for the old goal, beyond the limit, so begin it now.
    if lua.used_memory() > MEMORY_LIMIT / 2 {
        let _ = lua.gc_step();
    }
}

/// Replaces the globals with the API and the allowed standard names.
pub fn furnish(lua: &Lua, state: &Rc<RefCell<State>>, launch: &Launch) -> mlua::Result<()> {
    lua.set_app_data(Rc::clone(state));
    let standard = lua.globals();
    guard_libraries(lua, &standard)?;
    let is_native = lua.create_function(|_, function: Function| Ok(function.info().what == "C"))?;
    load(lua, API_CHUNK, include_str!("guards.luau"), Effort::Inlined)?.call::<()>(is_native)?;
    // Luau's fast calls need libraries and globals that it can trust not to change.
    standard.for_each(|_: Value, value: Value| {
        if let Value::Table(library) = value {
            library.set_readonly(true);
        }
        Ok(())
    })?;
    if let Some(strings) = lua.type_metatable::<mlua::LuaString>() {
        strings.set_readonly(true);
    }
    standard.set_safeenv(true);

    // One flat table: behind a proxy, as Luau's own sandbox has it, `_G` would be read-only.
    let globals = lua.create_table()?;
    for &name in api::STANDARD_NAMES {
        globals.raw_set(name, standard.raw_get::<Value>(name)?)?;
    }
    globals.raw_set("_G", &globals)?;
    let written_in_lua: Table = load(lua, API_CHUNK, &lua_entries(), Effort::Inlined)?.call(())?;
    for entry in api::entries() {
        let value = match entry.body {
            Body::Native(entrance) => Value::Function(entrance.function(lua, state)?),
            Body::Lua(_) | Body::Alias(_) => written_in_lua.raw_get(entry.name)?,
            Body::Value(make) => make(lua, launch)?,
            Body::Callback => continue,
        };
        match entry.name.split_once('.') {
            None => globals.raw_set(entry.name, value)?,
            Some((table, member)) => {
                let members = globals
                    .raw_get::<Option<Table>>(table)?
                    .map_or_else(|| lua.create_table(), Ok)?;
                members.set_readonly(false);
                members.raw_set(member, value)?;
                members.set_readonly(true);
                globals.raw_set(table, members)?;
            }
        }
    }
    let seed = (launch.seed >> 32) as u32 ^ launch.seed as u32;
    written_in_lua
        .raw_get::<Function>("srand")?
        .call::<()>(seed)?;
    globals.set_safeenv(true);
    lua.set_globals(globals)
}

/// Lets a cart be stopped at any call of a standard function whose cost has no bound.
fn guard_libraries(lua: &Lua, standard: &Table) -> mlua::Result<()> {
    for name in ["bit32", "math", "string", "table", "utf8"] {
        let library: Table = standard.raw_get(name)?;
        for (key, value) in library
            .pairs::<Value, Value>()
            .collect::<Result<Vec<_>, _>>()?
        {
            if let Value::Function(function) = value {
                let guarded = binding::make_stoppable(lua, &function, name != "table")?;
                library.raw_set(key, guarded)?;
            }
        }
    }
    for name in ["next", "tonumber", "unpack"] {
        let guarded = binding::make_stoppable(lua, &standard.raw_get(name)?, false)?;
        standard.raw_set(name, guarded)?;
    }
    // `pairs` hands out a `next` of its own.
    binding::set_upvalue(lua, &standard.raw_get("pairs")?, standard.raw_get("next")?)
}

/// A chunk that returns the entries that are written in Lua. It keeps the
/// standard globals, so a cart that uses one of their names cannot upset it.
fn lua_entries() -> String {
    let fields = api::entries().filter_map(|entry| match entry.body {
        Body::Lua(statements) => Some((entry.name, entry.lua_function(statements))),
        Body::Alias(standard) => Some((entry.name, standard.into())),
        _ => None,
    });
    let fields: String = fields
        .map(|(name, value)| format!("api['{name}'] = {value}\n"))
        .collect();
    format!("local api = {{}}\n{fields}return api")
}

pub fn load_cart(lua: &Lua, source: &str) -> mlua::Result<Function> {
    let effort = Effort::affordable(source);
    #[cfg(not(target_family = "wasm"))]
    lua.enable_jit(effort != Effort::Interpreted);
    with_stack_for(source, || {
        load(lua, CHUNK, &prefaced(source, effort), effort)
    })
}

/// Runs `work` with room to recurse through the syntax tree of `source`. Luau limits nesting, and
/// chains of operators, but not the two together: `((a+a+...)+a+...)` is as deep as it is long.
/// Only the part of the stack that is used takes memory.
pub fn with_stack_for<T>(source: &str, work: impl FnOnce() -> T) -> T {
    let size = STACK_FOR_NESTING + STACK_PER_BYTE * source.len();
    #[cfg(not(target_family = "wasm"))]
    return stacker::maybe_grow(size, size, work);
    #[cfg(target_family = "wasm")]
    (size, work()).1
}

/// Gives the compiler's complaint about a cart as it would be run. That can differ from
/// [`compile`]'s, since optimising changes what fits in Luau's registers.
pub fn compile_as_run(source: &str) -> Result<(), Problem> {
    let effort = Effort::affordable(source);
    compile_with(&compiler(effort), effort, source)
}

/// Gives the compiler's own complaint, quickly.
pub fn compile(source: &str) -> Result<(), Problem> {
    let effort = Effort::Interpreted;
    compile_with(&compiler(effort).set_optimization_level(0), effort, source)
}

fn compile_with(compiler: &Compiler, effort: Effort, source: &str) -> Result<(), Problem> {
    let compiled = with_stack_for(source, || compiler.compile(prefaced(source, effort)));
    compiled.map(drop).map_err(|error| {
        let message = crate::fault::bare_message(&error);
        Fault::from(mlua::Error::runtime(format!(
            "{CHUNK}:{}",
            message.trim_start_matches(':')
        )))
        .problem
    })
}

/// Luau turns `math.sin` into a fast call, and a local that stands for it, but
/// not a global that does. The locals go on the first line, so none moves.
fn prefaced(source: &str, effort: Effort) -> String {
    let locals = api::entries().filter_map(|entry| match entry.body {
        Body::Alias(standard) if source.contains(entry.name) => {
            Some(format!("local {} = {standard}; ", entry.name))
        }
        _ => None,
    });
    // A cart can raise the level with `--!optimize` or `@native`, but at no level does Luau inline
    // in a text that mentions `getfenv`.
    let restraint = (effort != Effort::Inlined).then(|| "do local _ = getfenv end ".into());
    locals.chain(restraint).collect::<String>() + source
}

fn compiler(effort: Effort) -> Compiler {
    Compiler::new()
        .set_optimization_level(if effort == Effort::Inlined { 2 } else { 1 })
        .set_type_info_level(1)
        .add_mutable_global("args")
}

fn load(lua: &Lua, name: &str, text: &str, effort: Effort) -> mlua::Result<Function> {
    // The only bytecode that is ever loaded is what this has just made from text.
    lua.load(bytecode::stoppable(&compiler(effort).compile(text)?)?)
        .set_name(format!("={name}"))
        .set_mode(ChunkMode::Binary)
        .into_function()
}
