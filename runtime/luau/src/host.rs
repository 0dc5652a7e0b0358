//! The functions of `typein/` that Rust calls. Each is described where it is defined.

use std::cell::RefCell;
use std::ffi::c_int;

use mlua::ffi::lua_State;

use crate::heap::Heap;

// C++ never looks inside the heap.
#[allow(improper_ctypes)]
unsafe extern "C-unwind" {
    pub fn typein_prepare(thread: *mut lua_State, goal: c_int, effort: c_int);
    pub fn typein_make_native(thread: *mut lua_State, keep_stores: bool);
    pub fn typein_seal(thread: *mut lua_State, with_census: bool);
    pub fn typein_resume(thread: *mut lua_State, arguments: c_int) -> c_int;
    pub fn typein_heap(thread: *mut lua_State) -> *const RefCell<Heap>;
    pub fn typein_handles(thread: *mut lua_State) -> *mut lua_State;
    pub fn typein_room(thread: *mut lua_State) -> c_int;
    pub fn typein_raise_stop(thread: *mut lua_State);
    pub fn typein_all(thread: *mut lua_State) -> c_int;
}
