//! Stopping a cart in the middle of whatever it is doing.

use std::cell::Cell;
use std::ffi::c_int;
use std::ptr::NonNull;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mlua::Lua;
use mlua::ffi::{self, lua_InterruptFunction, lua_State};

use crate::callers::{Caller, callers_of};
use crate::host::typein_raise_stop;

/// Calls and turns of loops between two polls. Reading a clock costs about as much as ten of them.
const POLL_EVERY: usize = 32;
/// One call can work through all that Lua holds, so beyond this much the polls come sooner.
const SMALL_HEAP: usize = 2 * 1024 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Quit,
    Timeout,
    OutOfMemory,
}

/// Once pulled, raises an error at each call, turn of a loop and slow operation, so that `pcall`
/// can only pass it on. Until then it costs nothing. Any thread may pull it.
#[derive(Clone)]
pub struct Brake(Arc<Mutex<Parts>>);

struct Parts {
    /// `None` once the VM has gone.
    slot: Option<InterruptSlot>,
    /// What is in the slot until the brake is pulled.
    idle: Option<lua_InterruptFunction>,
    reason: Option<Stop>,
    /// Where the cart was at the first error, or made the large object that may prove too much.
    callers: Vec<Caller>,
}

struct InterruptSlot(NonNull<Option<lua_InterruptFunction>>);

// SAFETY: Luau allows its interrupt to be set from another thread.
unsafe impl Send for InterruptSlot {}

struct Poll(Box<dyn Fn()>);

impl Parts {
    fn apply(&self) {
        if let Some(InterruptSlot(slot)) = self.slot {
            let raise: lua_InterruptFunction = raise;
            // SAFETY: the slot is in a live VM.
            unsafe { slot.write_volatile(self.reason.map(|_| raise).or(self.idle)) };
        }
    }
}

impl Brake {
    /// It must be [detached](Self::detach) before `lua` is dropped.
    pub(crate) fn fit(lua: &Lua) -> Self {
        // SAFETY: the VM is live.
        let slot = lua.exec_raw_lua(|raw| unsafe {
            NonNull::new(&raw mut (*ffi::lua_callbacks(raw.state())).interrupt)
        });
        let brake = Self(Arc::new(Mutex::new(Parts {
            slot: slot.map(InterruptSlot),
            idle: None,
            reason: None,
            callers: Vec::new(),
        })));
        lua.set_app_data(brake.clone());
        brake
    }

    pub(crate) fn detach(&self) {
        self.lock().slot = None;
    }

    /// Has running Lua call `poll` now and then, for a host with no thread to pull the brake.
    pub(crate) fn poll_with(&self, lua: &Lua, poll: impl Fn() + 'static) {
        lua.set_app_data(Poll(Box::new(poll)));
        let mut parts = self.lock();
        parts.idle = Some(count_toward_poll);
        parts.apply();
    }

    /// The first reason stands.
    pub fn pull(&self, reason: Stop) {
        let mut parts = self.lock();
        if parts.reason.is_none() {
            parts.callers.clear();
        }
        parts.reason.get_or_insert(reason);
        parts.apply();
    }

    pub fn reason(&self) -> Option<Stop> {
        self.lock().reason
    }

    /// Where the cart was when it was stopped, if that is known.
    pub fn callers(&self) -> Vec<Caller> {
        self.lock().callers.clone()
    }

    pub(crate) fn reset(&self, reason: Option<Stop>) {
        let mut parts = self.lock();
        (parts.reason, parts.callers) = (reason, Vec::new());
        parts.apply();
    }

    fn lock(&self) -> MutexGuard<'_, Parts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// # Safety
///
/// `thread` must be live.
unsafe fn with_brake(thread: *mut lua_State, work: impl FnOnce(&Brake)) {
    // SAFETY: mlua made this VM.
    if let Some(brake) = unsafe { Lua::get_or_init_from_ptr(thread) }.app_data_ref() {
        work(&brake);
    }
}

/// `collecting` is not negative when it is the collector that calls, which must not be failed.
unsafe extern "C-unwind" fn raise(thread: *mut lua_State, collecting: c_int) {
    if collecting < 0 {
        // SAFETY: Luau is running the thread, at a place where it may fail.
        unsafe {
            with_brake(thread, |brake| {
                let mut parts = brake.lock();
                if parts.callers.is_empty() {
                    parts.callers = callers_of(thread);
                }
            });
            typein_raise_stop(thread);
        }
    }
}

unsafe extern "C-unwind" fn count_toward_poll(thread: *mut lua_State, _: c_int) {
    // VMs on one thread share it, and are none the worse.
    thread_local!(static PASSED: Cell<usize> = const { Cell::new(0) });
    // SAFETY: the thread is live, and -1 asks for the total.
    PASSED.set(PASSED.get() + unsafe { ffi::lua_totalbytes(thread, -1) }.max(SMALL_HEAP));
    if PASSED.get() >= POLL_EVERY * SMALL_HEAP {
        PASSED.set(0);
        // SAFETY: mlua made this VM, and it is running.
        if let Some(poll) = unsafe { Lua::get_or_init_from_ptr(thread) }.app_data_ref::<Poll>() {
            poll.0();
        }
    }
}

/// The cart is making an object that takes the heap past its ceiling.
#[unsafe(no_mangle)]
unsafe extern "C" fn typein_suspect(thread: *mut lua_State) {
    // SAFETY: Luau is running the thread.
    unsafe {
        with_brake(thread, |brake| {
            let mut parts = brake.lock();
            if parts.reason.is_none() {
                parts.callers = callers_of(thread);
            }
        });
    }
}

/// A full collection has shown whether the cart is within its limit.
#[unsafe(no_mangle)]
unsafe extern "C" fn typein_weighed(thread: *mut lua_State, is_too_much: bool) {
    // SAFETY: Luau is running the thread.
    unsafe {
        with_brake(thread, |brake| {
            let mut parts = brake.lock();
            if parts.reason.is_some() {
                return;
            }
            if !is_too_much {
                return parts.callers.clear();
            }
            if parts.callers.is_empty() {
                parts.callers = callers_of(thread);
            }
            parts.reason = Some(Stop::OutOfMemory);
            parts.apply();
        });
    }
}
