//! A look at a cart's values that changes nothing, and runs none of its code.

use std::collections::{BTreeMap, BTreeSet};
use std::marker::PhantomData;

use mlua::Lua;
use typein_luau::{Engine, Vm};

use crate::api;

#[derive(Clone)]
pub enum Value<'a> {
    Nil,
    Table(Table<'a>),
    /// Known only by the name of its type.
    Other(&'static str),
}

/// It borrows its console, so that no step can run while it is being read.
#[derive(Clone)]
pub struct Table<'a> {
    table: mlua::Table,
    lua: PhantomData<&'a Lua>,
}

impl<'a> Value<'a> {
    /// As Lua's `type` has it.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Table(_) => "table",
            Self::Other(name) => name,
        }
    }

    pub fn into_table(self) -> Option<Table<'a>> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }
}

impl<'a> Table<'a> {
    pub(crate) fn globals(lua: &'a Lua) -> Self {
        Self {
            table: lua.globals(),
            lua: PhantomData,
        }
    }

    /// A field's value, unless a metatable might supply it.
    pub fn field(&self, name: &str) -> Option<Value<'a>> {
        Some(match self.table.raw_get(name).ok()? {
            mlua::Value::Nil if self.table.metatable().is_some() => return None,
            mlua::Value::Nil => Value::Nil,
            mlua::Value::Table(table) => Value::Table(Self { table, ..*self }),
            mlua::Value::Integer(_) => Value::Other("number"),
            other => Value::Other(other.type_name()),
        })
    }

    pub fn is_readonly(&self) -> bool {
        self.table.is_readonly()
    }

    /// The keys that are names of at most `longest` bytes.
    pub fn names(&self, longest: usize) -> BTreeSet<String> {
        let pairs = self.table.pairs::<mlua::Value, mlua::Value>();
        let names = pairs.filter_map(|pair| {
            let (key, _) = pair.ok()?;
            let key = key.as_string()?.to_str().ok()?;
            let is_name =
                key.len() <= longest && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            is_name.then(|| key.to_owned())
        });
        names.collect()
    }
}

/// Each read-only table that a cart starts with, and the names of its members.
pub type Libraries = BTreeMap<&'static str, BTreeSet<String>>;

/// The standard libraries as Luau itself has them, and the API's own, such as `ai`.
pub fn libraries() -> Libraries {
    let mut libraries = Libraries::new();
    if let Ok(vm) = Vm::new(Engine::default(), false) {
        let globals = Table::globals(vm.lua());
        for &name in api::STANDARD_NAMES.iter().filter(|&&name| name != "_G") {
            if let Some(Value::Table(library)) = globals.field(name) {
                libraries.insert(name, library.names(usize::MAX));
            }
        }
    }
    for (table, member) in api::entries().filter_map(|entry| entry.name.split_once('.')) {
        libraries.entry(table).or_default().insert(member.into());
    }
    libraries
}
