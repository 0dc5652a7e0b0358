//! The read-only tables that a cart starts with.

use std::collections::{BTreeMap, BTreeSet};

use mlua::Table;

use crate::hints::names::keys;
use crate::{api, sandbox};

/// Each table's name, and its members.
pub type Libraries = BTreeMap<&'static str, BTreeSet<String>>;

/// The standard libraries as Luau itself has them, and the API's own, such as `ai`.
pub fn members() -> Libraries {
    let mut libraries = Libraries::new();
    if let Ok(lua) = sandbox::new_lua() {
        for &name in api::STANDARD_NAMES.iter().filter(|&&name| name != "_G") {
            if let Ok(library) = lua.globals().raw_get::<Table>(name) {
                libraries.insert(name, keys(&library));
            }
        }
    }
    for (table, member) in api::entries().filter_map(|entry| entry.name.split_once('.')) {
        libraries.entry(table).or_default().insert(member.into());
    }
    libraries
}
