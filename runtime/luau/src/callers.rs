//! Reading the stack of a thread that has stopped.

use std::ffi::{CStr, c_char};

use mlua::Thread;
use mlua::ffi::{self, lua_State};

/// What Lua's own messages call the cart.
pub const CART_CHUNK: &str = "cart";
const MOST_CALLERS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caller {
    /// `None` for the cart's top level, and for functions with no name.
    pub name: Option<String>,
    pub line: usize,
}

/// The cart's functions that were running when `thread` failed, innermost first.
pub fn callers(thread: &Thread) -> Vec<Caller> {
    // SAFETY: the handle keeps the thread alive.
    unsafe { callers_of(thread.state()) }
}

/// # Safety
///
/// `thread` must be live.
pub(crate) unsafe fn callers_of(thread: *mut lua_State) -> Vec<Caller> {
    let text = |pointer: *const c_char| {
        (!pointer.is_null()).then(|| {
            // SAFETY: Luau gives C strings or null, which live while the thread's stack does.
            unsafe { CStr::from_ptr(pointer) }
                .to_string_lossy()
                .into_owned()
        })
    };
    (0..)
        .map_while(|level| {
            // SAFETY: all zeroes is a valid `lua_Debug`, and these options push nothing.
            unsafe {
                let mut info: ffi::lua_Debug = std::mem::zeroed();
                let found = ffi::lua_getinfo(thread, level, c"sln".as_ptr(), &mut info) != 0;
                found.then(|| (text(info.short_src), text(info.name), info.currentline))
            }
        })
        .filter(|(source, ..)| source.as_deref() == Some(CART_CHUNK))
        .map(|(_, name, line)| Caller {
            name,
            line: line.max(0) as usize,
        })
        .take(MOST_CALLERS)
        .collect()
}
