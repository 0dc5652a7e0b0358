//! From Lua's text to a function that can be stopped.

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Lua};
use typein_cart::Problem;

use crate::api::{self, Body};
use crate::api_error::bare_message;
use crate::bytecode;
use crate::compile_level::CompileLevel;
use crate::fault::{CHUNK, Fault};

const STACK_FOR_NESTING: usize = 4 * 1024 * 1024;
const STACK_PER_BYTE: usize = 256;

pub fn load_cart(lua: &Lua, source: &str) -> mlua::Result<Function> {
    let level = CompileLevel::affordable(source);
    #[cfg(not(target_family = "wasm"))]
    lua.enable_jit(level != CompileLevel::Interpreted);
    with_stack_for(source, || load(lua, CHUNK, &prefaced(source, level), level))
}

/// Runs `work` with room to recurse through the syntax tree of `source`. Luau limits nesting, and
/// chains of operators, but not the two together: `((a+a+...)+a+...)` is as deep as it is long.
/// Only the part of the stack that is used takes memory.
fn with_stack_for<T>(source: &str, work: impl FnOnce() -> T) -> T {
    let size = STACK_FOR_NESTING + STACK_PER_BYTE * source.len();
    #[cfg(not(target_family = "wasm"))]
    return stacker::maybe_grow(size, size, work);
    #[cfg(target_family = "wasm")]
    (size, work()).1
}

/// Gives the compiler's complaint about a cart as it would be run. That can differ from
/// [`compile`]'s, since optimising changes what fits in Luau's registers.
pub fn compile_as_run(source: &str) -> Result<(), Problem> {
    let level = CompileLevel::affordable(source);
    compile_with(&compiler(level), level, source)
}

/// Gives the compiler's own complaint, quickly.
pub fn compile(source: &str) -> Result<(), Problem> {
    let level = CompileLevel::Interpreted;
    compile_with(&compiler(level).set_optimization_level(0), level, source)
}

fn compile_with(compiler: &Compiler, level: CompileLevel, source: &str) -> Result<(), Problem> {
    let compiled = with_stack_for(source, || compiler.compile(prefaced(source, level)));
    compiled.map(drop).map_err(|error| {
        let message = bare_message(&error);
        Fault::from(mlua::Error::runtime(format!(
            "{CHUNK}:{}",
            message.trim_start_matches(':')
        )))
        .problem
    })
}

/// Luau turns `math.sin` into a fast call, and a local that stands for it, but
/// not a global that does. The locals go on the first line, so none moves.
fn prefaced(source: &str, level: CompileLevel) -> String {
    let locals = api::entries().filter_map(|entry| match entry.body {
        Body::Alias(standard) if source.contains(entry.name) => {
            Some(format!("local {} = {standard}; ", entry.name))
        }
        _ => None,
    });
    // A cart can raise the level with `--!optimize` or `@native`, but at no level does Luau inline
    // in a text that mentions `getfenv`.
    let restraint = (level != CompileLevel::Inlined).then(|| "do local _ = getfenv end ".into());
    locals.chain(restraint).collect::<String>() + source
}

fn compiler(level: CompileLevel) -> Compiler {
    Compiler::new()
        .set_optimization_level(if level == CompileLevel::Inlined { 2 } else { 1 })
        .set_type_info_level(1)
        .add_mutable_global("args")
}

pub fn load(lua: &Lua, name: &str, text: &str, level: CompileLevel) -> mlua::Result<Function> {
    // The only bytecode that is ever loaded is what this has just made from text.
    lua.load(bytecode::stoppable(&compiler(level).compile(text)?)?)
        .set_name(format!("={name}"))
        .set_mode(ChunkMode::Binary)
        .into_function()
}
