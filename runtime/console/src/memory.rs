//! The limit on a cart's memory, and the pace of the collector that keeps it under it.

use mlua::Lua;
use mlua::state::{GcIncParams, GcMode};

pub const MEMORY_LIMIT: usize = 64 * 1024 * 1024;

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
