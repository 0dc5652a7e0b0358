//! Reading the stack of a thread that has stopped.

use std::ffi::CStr;

use mlua::{Thread, ffi};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caller {
    /// `None` for the cart's top level, and for functions with no name.
    pub name: Option<String>,
    pub line: usize,
}

/// The functions of `chunk` that were running when `thread` failed, innermost first.
pub fn callers(thread: &Thread, chunk: &str, most: usize) -> Vec<Caller> {
    let text = |pointer: *const std::ffi::c_char| {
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
                let found =
                    ffi::lua_getinfo(thread.state(), level, c"sln".as_ptr(), &mut info) != 0;
                found.then(|| (text(info.short_src), text(info.name), info.currentline))
            }
        })
        .filter(|(source, ..)| source.as_deref() == Some(chunk))
        .map(|(_, name, line)| Caller {
            name,
            line: line.max(0) as usize,
        })
        .take(most)
        .collect()
}
