//! The raw binding to Luau, and all of Typein's `unsafe`. mlua's safe functions
//! cost more than a pixel or a sprite does, so API calls come through here.
//!
//! Luau raises errors as C++ exceptions. They pass through Rust frames by the
//! `C-unwind` ABI, and destructors run on the way.
#![allow(unsafe_code)]

mod interrupts;

use std::cell::{Cell, RefCell, RefMut};
use std::ffi::{CStr, c_int, c_void};
use std::marker::PhantomData;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, Thread, Value};

use crate::fault::{CHUNK, Caller};
use crate::state::State;
pub use interrupts::{make_stoppable, poll_until_interrupted};

/// The start of Luau's `lua_State`, from `lstate.h`.
#[repr(C)]
struct RawThread {
    header: [u8; 7],
    top: *const RawValue,
    base: *const RawValue,
}

/// Luau's `TValue`, from `lobject.h`.
#[repr(C)]
struct RawValue {
    payload: Payload,
    extra: c_int,
    tag: c_int,
}

#[repr(C)]
union Payload {
    number: f64,
    pointer: *const c_void,
}

/// Luau's `Closure` for a C function, from `lobject.h`.
#[repr(C)]
struct RawClosure {
    header: [u8; 7],
    pointers: [*const c_void; 5],
    upvalue: RawValue,
}

/// A function of the API, as its declaration expands.
pub trait Native {
    /// Returns how many results it pushed, or the message of a Lua error.
    fn call(call: Call<'_>) -> Result<c_int, String>;
}

/// Where Luau comes in to call a [`Native`].
#[derive(Clone, Copy, Debug)]
pub struct Entrance(ffi::lua_CFunction);

impl Entrance {
    pub const fn to<N: Native>() -> Self {
        Self(enter::<N>)
    }

    pub fn function(self, lua: &Lua, state: &Rc<RefCell<State>>) -> mlua::Result<Function> {
        // The VM's own share keeps the pointer below alive for as long as Lua can run.
        let kept = lua
            .app_data_ref::<Rc<RefCell<State>>>()
            .is_some_and(|own| Rc::ptr_eq(&own, state));
        if !kept {
            return Err(mlua::Error::runtime("this Lua belongs to another console"));
        }
        // SAFETY: `exec_raw` protects the call and leaves room for the one value pushed.
        unsafe {
            lua.exec_raw((), |thread| {
                ffi::lua_pushlightuserdata(thread, Rc::as_ptr(state).cast_mut().cast());
                ffi::lua_pushcclosure(thread, self.0, 1);
            })
        }
    }
}

unsafe extern "C-unwind" fn enter<N: Native>(thread: *mut lua_State) -> c_int {
    let call = Call {
        thread,
        running: PhantomData,
    };
    N::call(call).unwrap_or_else(|message| call.raise(message))
}

/// Checks [`RawThread`], [`RawValue`] and [`RawClosure`] against the Luau that was linked.
pub fn check_layout(lua: &Lua) -> mlua::Result<()> {
    unsafe extern "C-unwind" fn probe(thread: *mut lua_State) -> c_int {
        let call = Call {
            thread,
            running: PhantomData,
        };
        let read = |index| call.argument(index).exact_number();
        // Each test shows that the pointers which the next one follows are what they seem.
        let agrees = call.count() == 3
            && [0, 1, 2].map(read) == [Some(0.25), None, Some(-7.5)]
            && call.upvalue() == thread.cast();
        call.push_boolean(agrees);
        1
    }
    // SAFETY: `exec_raw` protects the call and leaves room for the one value pushed.
    let probe: Function = unsafe {
        lua.exec_raw((), |thread| {
            ffi::lua_pushlightuserdata(thread, thread.cast());
            ffi::lua_pushcclosure(thread, probe, 1);
        })
    }?;
    if probe.call((0.25, true, -7.5))? {
        return Ok(());
    }
    Err(mlua::Error::runtime(
        "Typein was built with a Luau that it does not know",
    ))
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

/// The cart's functions that were running when `thread` failed, innermost first.
pub fn callers(thread: &Thread, most: usize) -> Vec<Caller> {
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
        .filter(|(source, ..)| source.as_deref() == Some(CHUNK))
        .map(|(_, name, line)| Caller {
            name,
            line: line.max(0) as usize,
        })
        .take(most)
        .collect()
}

/// One call from Lua, for as long as it runs. Luau leaves it 20 free slots.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    thread: *mut lua_State,
    running: PhantomData<&'a ()>,
}

impl<'a> Call<'a> {
    /// The machine. Lua code that runs while this is held cannot call the API.
    #[inline(always)]
    pub fn state(self) -> Result<RefMut<'a, State>, String> {
        // SAFETY: `Entrance::function` stored this pointer, and the VM keeps its target alive.
        let state = unsafe { &*self.upvalue().cast::<RefCell<State>>() };
        state
            .try_borrow_mut()
            .map_err(|_| "cannot be called from inside another of the console's functions".into())
    }

    #[inline(always)]
    fn upvalue(self) -> *const c_void {
        // SAFETY: the running function lies just below its arguments, and each that this module
        // makes has a pointer as its upvalue.
        unsafe {
            let function = (*self.thread.cast::<RawThread>()).base.sub(1);
            (*(*function).payload.pointer.cast::<RawClosure>())
                .upvalue
                .payload
                .pointer
        }
    }

    pub fn lua(self) -> &'a Lua {
        // SAFETY: mlua made this VM, and it outlives the call.
        unsafe { Lua::get_or_init_from_ptr(self.thread) }
    }

    /// How many values are on the stack: the arguments, until something is pushed.
    #[inline(always)]
    pub fn count(self) -> usize {
        // SAFETY: the thread is live, and `check_layout` has passed.
        let raw = unsafe { &*self.thread.cast::<RawThread>() };
        raw.top.addr().wrapping_sub(raw.base.addr()) / size_of::<RawValue>()
    }

    /// Counted from 0.
    #[inline(always)]
    pub fn argument(self, index: usize) -> Slot<'a> {
        Slot { call: self, index }
    }

    /// Whether the caller runs directly on `thread`, and may be suspended.
    pub fn can_suspend(self, thread: &Thread) -> bool {
        // SAFETY: the thread is live.
        self.thread == thread.state() && unsafe { ffi::lua_isyieldable(self.thread) } != 0
    }

    /// Suspends the caller, if the result is returned from the call.
    pub fn suspend(self) -> c_int {
        // SAFETY: Luau raises an error if the thread cannot yield.
        unsafe { ffi::lua_yield(self.thread, 0) }
    }

    #[inline(always)]
    pub fn push_number(self, number: f64) {
        // SAFETY: no function has results enough to fill the free slots.
        unsafe { ffi::lua_pushnumber(self.thread, number) }
    }

    #[inline(always)]
    pub fn push_boolean(self, value: bool) {
        // SAFETY: as for `push_number`.
        unsafe { ffi::lua_pushboolean(self.thread, value.into()) }
    }

    pub fn push_nil(self) {
        // SAFETY: as for `push_number`.
        unsafe { ffi::lua_pushnil(self.thread) }
    }

    pub fn push_string(self, bytes: &[u8]) {
        // SAFETY: as for `push_number`; Luau copies the bytes.
        unsafe { ffi::lua_pushlstring_(self.thread, bytes.as_ptr().cast(), bytes.len()) }
    }

    pub fn push_value(self, value: &Value) -> mlua::Result<()> {
        // SAFETY: the value goes through one checked slot of mlua's own thread.
        self.lua().exec_raw_lua(|raw| unsafe {
            ffi::lua_rawcheckstack(raw.state(), 2);
            raw.push_value(value)?;
            ffi::lua_xmove(raw.state(), self.thread, 1);
            Ok(())
        })
    }

    /// Raises a string that starts with the caller's line, as `error` does.
    #[cold]
    fn raise(self, message: String) -> ! {
        // SAFETY: two free slots are used, and the error leaves this call.
        unsafe {
            ffi::luaL_where(self.thread, 1);
            self.push_string(message.as_bytes());
            drop(message);
            ffi::lua_concat(self.thread, 2);
            ffi::lua_error(self.thread)
        }
    }
}

/// An argument, or the place of one that was not given. Its value stays on the
/// stack, and so alive and unmoved, until the call ends.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub call: Call<'a>,
    pub index: usize,
}

impl<'a> Slot<'a> {
    /// Read afresh each time, since running Lua code may move the stack.
    #[inline(always)]
    fn raw(self) -> Option<*const RawValue> {
        // SAFETY: the index is below the stack's top.
        (self.index < self.call.count())
            .then(|| unsafe { (*self.call.thread.cast::<RawThread>()).base.add(self.index) })
    }

    #[inline(always)]
    fn tag(self) -> c_int {
        // SAFETY: `raw` points into the live stack.
        self.raw()
            .map_or(ffi::LUA_TNIL, |value| unsafe { (*value).tag })
    }

    fn position(self) -> c_int {
        self.index as c_int + 1
    }

    #[inline(always)]
    pub fn is_nil(self) -> bool {
        self.tag() == ffi::LUA_TNIL
    }

    #[inline(always)]
    pub fn is_true(self) -> bool {
        // SAFETY: a slot that is not nil is on the stack.
        !self.is_nil() && unsafe { ffi::lua_toboolean(self.call.thread, self.position()) } != 0
    }

    #[inline(always)]
    pub fn exact_number(self) -> Option<f64> {
        // SAFETY: the tag says that the value is a number.
        self.raw()
            .filter(|_| self.tag() == ffi::LUA_TNUMBER)
            .map(|value| unsafe { (*value).payload.number })
    }

    /// A number, or a string that spells one, as Lua's own functions take.
    #[inline(always)]
    pub fn number(self) -> Option<f64> {
        self.exact_number().or_else(|| self.spelled_number())
    }

    #[cold]
    fn spelled_number(self) -> Option<f64> {
        self.string()?;
        let mut is_number = 0;
        // SAFETY: the slot holds a string, which this leaves as it is.
        let number =
            unsafe { ffi::lua_tonumberx(self.call.thread, self.position(), &mut is_number) };
        (is_number != 0).then_some(number)
    }

    #[inline]
    pub fn string(self) -> Option<&'a [u8]> {
        // SAFETY: the slot holds a string, and strings never change.
        (self.tag() == ffi::LUA_TSTRING).then(|| unsafe {
            let mut length = 0;
            let start = ffi::lua_tolstring(self.call.thread, self.position(), &mut length);
            std::slice::from_raw_parts(start.cast(), length)
        })
    }

    /// The value as `tostring` gives it, which then takes its place. This may run Lua code.
    #[inline]
    pub fn shown(self) -> &'a [u8] {
        // A buffer stays, as `buffer` may have lent it out.
        if ![ffi::LUA_TNIL, ffi::LUA_TSTRING, ffi::LUA_TBUFFER].contains(&self.tag()) {
            self.call.heed_interrupt();
            // SAFETY: the slot is on the stack, and the value pushed is popped.
            unsafe {
                ffi::luaL_tolstring_(self.call.thread, self.position(), std::ptr::null_mut());
                ffi::lua_replace(self.call.thread, self.position());
            }
        }
        self.string().unwrap_or_else(|| self.type_name().as_bytes())
    }

    pub fn buffer(self) -> Option<&'a [Cell<u8>]> {
        // SAFETY: a buffer never changes size, and cells allow Lua to write to it too.
        (self.tag() == ffi::LUA_TBUFFER).then(|| unsafe {
            let mut length = 0;
            let start = ffi::lua_tobuffer(self.call.thread, self.position(), &mut length);
            std::slice::from_raw_parts(start.cast(), length)
        })
    }

    /// The value for mlua's safe functions.
    pub fn value(self) -> Value {
        if self.is_nil() {
            return Value::Nil;
        }
        self.call.heed_interrupt();
        // SAFETY: the slot is on the stack, and is copied through one checked
        // slot of mlua's own thread.
        self.call.lua().exec_raw_lua(|raw| unsafe {
            ffi::lua_rawcheckstack(raw.state(), 2);
            ffi::lua_xpush(self.call.thread, raw.state(), self.position());
            raw.pop_value()
        })
    }

    pub fn type_name(self) -> &'static str {
        // SAFETY: Luau's type names are constants.
        let name = unsafe { CStr::from_ptr(ffi::lua_typename(self.call.thread, self.tag())) };
        name.to_str().unwrap_or("value")
    }
}
