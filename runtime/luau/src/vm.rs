//! One Luau: making it, loading code into it, and running its threads.

use std::ffi::c_int;

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Lua, LuaOptions, StdLib, Thread, Value, ffi};

use crate::brake::Brake;
use crate::host::{typein_all, typein_make_native, typein_prepare, typein_resume, typein_seal};

/// How a cart is run. None of it can change what the cart does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Engine {
    /// Whether to make native code, where the processor allows.
    pub native: bool,
    /// How large the heap may grow before a collection ends, in percent of what is alive.
    pub goal: u16,
    /// The collector's work for each byte that is allocated, in percent.
    pub effort: u16,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            native: true,
            goal: 150,
            effort: 300,
        }
    }
}

pub struct Vm {
    lua: Lua,
    brake: Brake,
    native: bool,
    with_census: bool,
    /// All that was loaded. A snapshot has no native code, so none may ever be freed.
    chunks: Vec<Function>,
}

/// The compiler of a VM, which for a census keeps every local and says where it is.
pub fn compiler(with_census: bool) -> Compiler {
    Compiler::new()
        .set_optimization_level(2)
        .set_type_info_level(1)
        .set_debug_level(if with_census { 2 } else { 1 })
}

impl Vm {
    /// Without a census, code is a little quicker, but weak tables keep all that is put in them, and
    /// `collectgarbage` must not be called.
    pub fn new(engine: Engine, with_census: bool) -> mlua::Result<Self> {
        let libraries = StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8;
        let libraries = libraries | StdLib::BIT | StdLib::MATH | StdLib::BUFFER | StdLib::VECTOR;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        // The limit is not mlua's to keep, but without one it takes it that no allocation can fail.
        lua.set_memory_limit(usize::MAX)?;
        for name in ["require", "loadstring"] {
            lua.globals().raw_remove(name)?;
        }
        let (goal, effort) = (engine.goal.max(100).into(), engine.effort.max(100).into());
        // SAFETY: `exec_raw` protects the call.
        unsafe { lua.exec_raw::<()>((), |thread| typein_prepare(thread, goal, effort)) }?;
        Ok(Self {
            brake: Brake::fit(&lua),
            lua,
            native: engine.native,
            with_census,
            chunks: Vec::new(),
        })
    }

    pub fn lua(&self) -> &Lua {
        &self.lua
    }

    pub fn brake(&self) -> &Brake {
        &self.brake
    }

    /// Has running Lua call `poll` now and then, for a host with no thread to pull the brake.
    pub fn poll_with(&self, poll: impl Fn() + 'static) {
        self.brake.poll_with(&self.lua, poll);
    }

    /// What is loaded from now on is left to the interpreter.
    pub fn stop_making_native_code(&mut self) {
        self.native = false;
    }

    pub fn load(&mut self, name: &str, text: &str) -> mlua::Result<Function> {
        // The only bytecode that is ever loaded is what this has just made from text.
        let chunk = self.lua.load(compiler(self.with_census).compile(text)?);
        let chunk = chunk
            .set_name(format!("={name}"))
            .set_mode(ChunkMode::Binary);
        let function = chunk.into_function()?;
        self.chunks.push(function.clone());
        if self.native {
            let compile = |thread| {
                // SAFETY: a Lua function is on top of the stack.
                unsafe { typein_make_native(thread, self.with_census) }
            };
            // SAFETY: `exec_raw` protects the call, and pushes the function.
            unsafe { self.lua.exec_raw::<()>(&function, compile) }?;
        }
        Ok(function)
    }

    /// The function behind `all`, from `typein/lists.cpp`.
    pub fn all_items(&self) -> mlua::Result<Function> {
        // SAFETY: it is an ordinary C function for Lua.
        unsafe { self.lua.create_c_function(typein_all) }
    }

    /// Ends the setting up. From now on mlua can make no callback or userdata, which would own Rust
    /// memory, and so a snapshot can be taken.
    pub fn seal(&mut self) -> mlua::Result<()> {
        // SAFETY: `exec_raw` protects the call.
        unsafe { (self.lua).exec_raw((), |thread| typein_seal(thread, self.with_census)) }
    }

    /// Runs `thread` until it ends or yields, and gives its first two results; or else what it raised,
    /// which may be any value. A thread that has failed keeps its [`callers`](crate::callers).
    pub fn resume(&self, thread: &Thread, argument: Option<&Value>) -> Result<[Value; 2], Value> {
        let thread = thread.state();
        // SAFETY: both threads are live, and each is given room before anything is pushed on it.
        self.lua.exec_raw_lua(|raw| unsafe {
            let (main, mut arguments) = (raw.state(), 0);
            assert_eq!(ffi::lua_mainthread(thread), main, "a thread of another VM");
            ffi::lua_rawcheckstack(main, 3);
            ffi::lua_rawcheckstack(thread, 1);
            if argument.is_some_and(|value| raw.push_value(value).is_ok()) {
                ffi::lua_xmove(main, thread, 1);
                arguments = 1;
            }
            let status = typein_resume(thread, arguments);
            let value = |at: c_int| {
                if at.abs() > ffi::lua_gettop(thread) {
                    return Value::Nil;
                }
                ffi::lua_xpush(thread, main, at);
                raw.pop_value()
            };
            if status != ffi::LUA_OK && status != ffi::LUA_YIELD {
                return Err(value(-1));
            }
            let results = [1, 2].map(value);
            ffi::lua_settop(thread, 0);
            Ok(results)
        })
    }

    /// The bytes of all its objects, garbage included.
    pub fn memory(&self) -> usize {
        // SAFETY: the VM is live, and -1 asks for the total.
        (self.lua).exec_raw_lua(|raw| unsafe { ffi::lua_totalbytes(raw.state(), -1) })
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        self.brake.detach();
    }
}
