//! One call from Lua: its arguments, its results and its errors.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int, c_void};
use std::marker::PhantomData;
use std::mem::needs_drop;

use mlua::ffi::{self, lua_State};
use mlua::{Lua, Thread, Value};

use crate::layout::{RawClosure, RawThread, RawValue};

/// The contents of each userdata that has this tag.
#[repr(C)]
struct Plain<T>(TypeId, RefCell<T>);
const PLAIN_TAG: c_int = 7;

/// One call from Lua, for as long as it runs. Luau leaves it 20 free slots.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    thread: *mut lua_State,
    running: PhantomData<&'a ()>,
}

impl<'a> Call<'a> {
    /// # Safety
    ///
    /// `thread` must be running a C function that has a pointer as its upvalue, for all of `'a`.
    #[inline(always)]
    pub(crate) unsafe fn new(thread: *mut lua_State) -> Self {
        Self {
            thread,
            running: PhantomData,
        }
    }

    #[inline(always)]
    pub(crate) fn upvalue(self) -> *const c_void {
        // SAFETY: the running function lies just below its arguments, and each that this module
        // makes has a pointer as its upvalue.
        unsafe {
            let function = (*self.thread.cast::<RawThread>()).base.sub(1);
            (*(*function).payload.pointer.cast::<RawClosure>())
                .body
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
        // SAFETY: the thread is live.
        let raw = unsafe { &*self.thread.cast::<RawThread>() };
        raw.top.addr().wrapping_sub(raw.base.addr()) / size_of::<RawValue>()
    }

    /// Counted from 0.
    #[inline(always)]
    pub fn argument(self, index: usize) -> Argument<'a> {
        Argument { call: self, index }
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

    /// Pushes a userdata that holds `value` wholly inside the heap, so that a snapshot has it too.
    pub fn push_plain<T: Clone + 'static>(self, value: T) {
        const { assert!(!needs_drop::<T>() && align_of::<Plain<T>>() <= 8) };
        let plain = Plain(TypeId::of::<T>(), RefCell::new(value));
        // SAFETY: as for `push_number`. The userdata has the size and the alignment that are needed.
        unsafe {
            let place = ffi::lua_newuserdatatagged(self.thread, size_of_val(&plain), PLAIN_TAG);
            place.cast::<Plain<T>>().write(plain);
        }
    }

    /// Raises a string that starts with the caller's line, as `error` does.
    #[cold]
    pub(crate) fn raise(self, message: String) -> ! {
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
pub struct Argument<'a> {
    pub call: Call<'a>,
    pub index: usize,
}

impl<'a> Argument<'a> {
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

    /// What [`Call::push_plain`] was given, if it was a `T`.
    pub fn plain<T: 'static>(self) -> Option<&'a RefCell<T>> {
        self.raw()?;
        // SAFETY: the slot is on the stack. A userdata with this tag starts with its type's id.
        unsafe {
            let place = ffi::lua_touserdatatagged(self.call.thread, self.position(), PLAIN_TAG);
            let is_one = place.cast::<TypeId>().as_ref() == Some(&TypeId::of::<T>());
            is_one.then(|| &(*place.cast::<Plain<T>>()).1)
        }
    }

    /// The value for mlua's safe functions.
    pub fn value(self) -> Value {
        if self.is_nil() {
            return Value::Nil;
        }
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
