//! A cart's Lua: the allowed names and nothing else.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, Table, Value};
use typein_luau::Vm;

use crate::api::{self, Body, in_lua};
use crate::fault::API_CHUNK;
use crate::state::State;
use crate::{Launch, api_error};

/// Replaces the globals with the API and the allowed standard names.
pub fn furnish(vm: &mut Vm, state: &Rc<RefCell<State>>, launch: &Launch) -> mlua::Result<()> {
    let lua = &vm.lua().clone();
    lua.set_app_data(Rc::clone(state));
    api_error::prepare(lua);
    let standard = lua.globals();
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
    let helpers = (in_lua::WRONG_TYPE.function(lua, state)?, vm.all_items()?);
    let written_in_lua: Table = vm.load(API_CHUNK, &in_lua::chunk())?.call(helpers)?;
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
