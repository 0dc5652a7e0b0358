//! The parts of Luau's own structures that are read in place. `typein/host.cpp` asserts the offsets.

use std::ffi::{c_int, c_void};

/// The start of Luau's `lua_State`, from `lstate.h`.
#[repr(C)]
pub struct RawThread {
    header: [u8; 7],
    pub top: *const RawValue,
    pub base: *const RawValue,
}

/// Luau's `TValue`, from `lobject.h`.
#[repr(C)]
pub struct RawValue {
    pub payload: Payload,
    extra: c_int,
    pub tag: c_int,
}

#[repr(C)]
pub union Payload {
    pub number: f64,
    pub pointer: *const c_void,
}

/// Luau's `Closure` for a C function, from `lobject.h`.
#[repr(C)]
pub struct RawClosure {
    header: [u8; 7],
    pointers: [*const c_void; 2],
    serial: u32,
    pub body: RawBody,
}

#[repr(C)]
pub struct RawBody {
    pointers: [*const c_void; 3],
    pub upvalue: RawValue,
}
