//! Copying a whole VM, and putting the copy back.
//!
//! That is sound because nothing in a sealed VM owns memory outside its heap, and because it is
//! refused unless Rust holds just the same Lua values as it did then.

use std::ffi::{c_int, c_void};

use mlua::ffi::{self, lua_State};

use crate::brake::Stop;
use crate::heap::HeapCopy;
use crate::host::{typein_handles, typein_heap, typein_room};
use crate::vm::Vm;

pub struct Snapshot {
    heap: HeapCopy,
    /// It tells the VM too: the copy keeps its address from being used again.
    handles: *mut lua_State,
    held: Vec<Held>,
    stop: Option<Stop>,
}

/// A value that Rust holds: its place on the thread of handles, its type and its address.
type Held = (c_int, c_int, *const c_void);

impl Vm {
    /// One from before the VM was sealed cannot be restored.
    pub fn snapshot(&mut self) -> Snapshot {
        // SAFETY: the heap lives as long as its VM.
        let heap = (self.lua()).exec_raw_lua(|raw| unsafe { &*typein_heap(raw.state()) });
        let (handles, held) = self.handles().unwrap_or_default();
        Snapshot {
            heap: heap.borrow().copy(),
            handles,
            held,
            stop: self.brake().reason(),
        }
    }

    /// Returns whether it could. If not, nothing has changed: the snapshot is of another VM, or Rust
    /// has taken or dropped a Lua value since.
    #[must_use]
    pub fn restore(&mut self, snapshot: &Snapshot) -> bool {
        let handles = snapshot.handles;
        let is_same = |(own, held): (_, Vec<_>)| own == handles && held == snapshot.held;
        if !self.handles().is_some_and(is_same) {
            return false;
        }
        // SAFETY: the copy is of this heap, and has all that Rust holds. Native code points only at
        // functions that the VM keeps for ever. mlua remembers how far its thread has grown, so that
        // is put back; the places that it gains are free ones, and nil.
        unsafe {
            let (top, room) = (ffi::lua_gettop(handles), typein_room(handles));
            (*typein_heap(handles)).borrow_mut().restore(&snapshot.heap);
            ffi::lua_rawcheckstack(handles, (room - ffi::lua_gettop(handles)).max(0));
            ffi::lua_settop(handles, top);
        }
        self.brake().reset(snapshot.stop);
        true
    }

    fn handles(&self) -> Option<(*mut lua_State, Vec<Held>)> {
        // SAFETY: the VM is live, and only places below the thread's top are read.
        self.lua().exec_raw_lua(|raw| unsafe {
            let handles = typein_handles(raw.state());
            let read = |at| {
                (
                    at,
                    ffi::lua_type(handles, at),
                    ffi::lua_topointer(handles, at),
                )
            };
            (!handles.is_null()).then(|| {
                let places = (1..=ffi::lua_gettop(handles)).map(read);
                (
                    handles,
                    places.filter(|held| held.1 != ffi::LUA_TNIL).collect(),
                )
            })
        })
    }
}
