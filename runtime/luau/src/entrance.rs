//! Making Lua functions of Rust ones, with a state that they all share. mlua's own way costs more
//! than a pixel or a sprite does, and leaves Rust memory in the heap.

use std::cell::{RefCell, RefMut};
use std::ffi::c_int;
use std::marker::PhantomData;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua};

use crate::call::Call;

/// A function of the API, as its declaration expands.
pub trait Native {
    type State: 'static;
    /// Returns how many results it pushed, or the message of a Lua error.
    fn call<'a>(call: Call<'a>, state: StateHandle<'a, Self::State>) -> Result<c_int, String>;
}

/// The way to the state of the running [`Native`].
pub struct StateHandle<'a, S> {
    call: Call<'a>,
    state: PhantomData<&'a RefCell<S>>,
}

impl<'a, S> StateHandle<'a, S> {
    /// Gives `None` to a call that Lua makes while another call holds the state.
    #[inline(always)]
    pub fn borrow(self) -> Option<RefMut<'a, S>> {
        // SAFETY: `Entrance::<S>::function` stored this pointer, and the VM keeps its target alive.
        let state = unsafe { &*self.call.upvalue().cast::<RefCell<S>>() };
        state.try_borrow_mut().ok()
    }
}

/// Where Luau comes in to call a [`Native`] whose state is an `S`.
pub struct Entrance<S>(ffi::lua_CFunction, PhantomData<fn(S) -> S>);

impl<S: 'static> Entrance<S> {
    pub const fn to<N: Native<State = S>>() -> Self {
        Self(enter::<N>, PhantomData)
    }

    pub fn function(&self, lua: &Lua, state: &Rc<RefCell<S>>) -> mlua::Result<Function> {
        // The VM's own share keeps the pointer below alive for as long as Lua can run.
        let kept = lua
            .app_data_ref::<Rc<RefCell<S>>>()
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

impl<S> std::fmt::Debug for Entrance<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

unsafe extern "C-unwind" fn enter<N: Native>(thread: *mut lua_State) -> c_int {
    // SAFETY: Luau is calling a closure that `Entrance::function` made.
    let call = unsafe { Call::new(thread) };
    let state = PhantomData;
    N::call(call, StateHandle { call, state }).unwrap_or_else(|message| call.raise(message))
}
