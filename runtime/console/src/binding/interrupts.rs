//! Looking for an interrupt where Luau would not, and with no thread to raise one.

use std::cell::Cell;
use std::ffi::{CString, c_int, c_void};

use mlua::ffi::{self, lua_CFunction, lua_State};
use mlua::{Function, Lua, Value};

use super::call::Call;
use crate::memory::MEMORY_LIMIT;

/// A standard function that first looks for an interrupt. It must have no upvalue and no
/// continuation. If it `reads_arguments` to their ends, as in making numbers of strings, it also
/// refuses more text than Lua could hold, which is one string passed many times.
pub fn make_stoppable(
    lua: &Lua,
    function: &Function,
    reads_arguments: bool,
) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn enter<const READS: bool>(thread: *mut lua_State) -> c_int {
        // SAFETY: Luau is calling the closure that is made below.
        let call = unsafe { Call::new(thread) };
        call.heed_interrupt();
        if READS && call.count() > 2 {
            let strings = (0..call.count()).filter_map(|index| call.argument(index).string());
            if strings.map(|text| text.len() as u64).sum::<u64>() > MEMORY_LIMIT as u64 {
                call.raise("the strings in this call add up to more than 64 MiB".into());
            }
        }
        // SAFETY: the upvalue is the standard function, which needs nothing from its own closure.
        unsafe { std::mem::transmute::<*const c_void, lua_CFunction>(call.upvalue())(thread) }
    }
    // Luau's messages name the function that is running.
    let name = CString::new(function.info().name.unwrap_or_default()).unwrap_or_default();
    let entrance = if reads_arguments {
        enter::<true>
    } else {
        enter::<false>
    };
    // SAFETY: `exec_raw` protects the call and leaves room for the value pushed; Luau copies the name.
    unsafe {
        lua.exec_raw(function, |thread| {
            if let Some(standard) = ffi::lua_tocfunction(thread, -1) {
                ffi::lua_pop(thread, 1);
                ffi::lua_pushlightuserdata(thread, standard as *mut c_void);
                ffi::lua_pushcclosured(thread, entrance, name.as_ptr(), 1);
            }
        })
    }
}

/// Replaces the first value that a function has captured.
pub fn set_upvalue(lua: &Lua, function: &Function, value: Value) -> mlua::Result<()> {
    // SAFETY: `exec_raw` protects the call, and has pushed both values.
    unsafe {
        lua.exec_raw((function, value), |thread| {
            ffi::lua_setupvalue(thread, -2, 1);
        })
    }
}

/// Calls and turns of loops between two polls. Reading a clock costs about as much as ten of them.
const POLL_EVERY: usize = 32;
/// One call can work through all that Lua holds, so beyond this much the polls come sooner.
const SMALL_HEAP: usize = 2 * 1024 * 1024;

struct Poll(Box<dyn Fn()>);

/// Has running Lua call `poll` now and then, until mlua's interrupt is armed and takes its place.
/// mlua's own would cost more than the loops that it watched.
pub fn poll_until_interrupted(lua: &Lua, poll: impl Fn() + 'static) {
    unsafe extern "C-unwind" fn count(thread: *mut lua_State, _: c_int) {
        // Consoles on one thread share it, and are none the worse.
        thread_local!(static PASSED: Cell<usize> = const { Cell::new(0) });
        // SAFETY: the thread is live, and -1 asks for the total.
        PASSED.set(PASSED.get() + unsafe { ffi::lua_totalbytes(thread, -1) }.max(SMALL_HEAP));
        if PASSED.get() >= POLL_EVERY * SMALL_HEAP {
            PASSED.set(0);
            // SAFETY: mlua made this VM, and it is running.
            let lua = unsafe { Lua::get_or_init_from_ptr(thread) };
            if let Some(poll) = lua.app_data_ref::<Poll>() {
                poll.0();
            }
        }
    }
    lua.set_app_data(Poll(Box::new(poll)));
    // SAFETY: the VM is live, and nothing has been able to arm its interrupt yet.
    lua.exec_raw_lua(|raw| unsafe { (*ffi::lua_callbacks(raw.state())).interrupt = Some(count) });
}
