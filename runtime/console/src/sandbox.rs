//! A cart's Lua: the allowed names and nothing else, with a limit on memory.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, Lua, LuaOptions, StdLib, Table, Value};

use crate::api::{self, Body, in_lua};
use crate::compile_level::CompileLevel;
use crate::compiler::load;
use crate::fault::API_CHUNK;
use crate::memory::{MEMORY_LIMIT, pace_collector};
use crate::state::State;
use crate::{Launch, api_error, binding};

pub fn new_lua() -> mlua::Result<Lua> {
    let libraries = StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8;
    let libraries = libraries | StdLib::BIT | StdLib::MATH | StdLib::BUFFER | StdLib::VECTOR;
    let lua = Lua::new_with(libraries, LuaOptions::new())?;
    binding::check_layout(&lua)?;
    lua.set_memory_limit(MEMORY_LIMIT)?;
    pace_collector(&lua);
    Ok(lua)
}

/// Replaces the globals with the API and the allowed standard names.
pub fn furnish(lua: &Lua, state: &Rc<RefCell<State>>, launch: &Launch) -> mlua::Result<()> {
    lua.set_app_data(Rc::clone(state));
    api_error::prepare(lua);
    let standard = lua.globals();
    guard_libraries(lua, &standard)?;
    let is_native = lua.create_function(|_, function: Function| Ok(function.info().what == "C"))?;
    load(
        lua,
        API_CHUNK,
        include_str!("guards.luau"),
        CompileLevel::Inlined,
    )?
    .call::<()>(is_native)?;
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
    let written_in_lua: Table = load(lua, API_CHUNK, &in_lua::chunk(), CompileLevel::Inlined)?
        .call(in_lua::WRONG_TYPE.function(lua, state)?)?;
    for entry in api::entries() {
        let value = match &entry.body {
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
