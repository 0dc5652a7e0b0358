//! From a cart's text to a function.

use std::collections::BTreeSet;

use mlua::Function;
use mlua::chunk::Compiler;
use typein_cart::Problem;
use typein_cart::lexer::{self, TokenKind};
use typein_luau::{CART_CHUNK, Vm};

use crate::api;
use crate::api_error::bare_message;
use crate::fault::Fault;

/// Some forty times the largest bundled cart. Nothing can interrupt the making of native code,
/// which takes a kilobyte of memory for each token of a function.
const MOST_NATIVE_TOKENS: usize = 200_000;

/// A cart's text, and what must be known of it before it is compiled.
pub struct Program<'a> {
    source: &'a str,
    /// The console's own globals that it may replace through `_G`.
    replaced: BTreeSet<&'static str>,
}

impl<'a> Program<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut members = Vec::new();
        if source.contains("_G") {
            let mut words = code(source).map(|token| (token.kind, token.text(source)));
            while words.any(|word| word == (TokenKind::Name, "_G")) {
                let is_dotted = words.next().is_some_and(|(_, word)| word == ".");
                members.push(
                    is_dotted
                        .then(|| words.next())
                        .flatten()
                        .map(|(_, word)| word),
                );
            }
        }
        // With `_G` as a value, it may be any of them.
        let members: BTreeSet<_> = members.into_iter().collect();
        let reaches_all = members.contains(&None) || members.contains(&Some("_G"));
        let names =
            api::global_names().filter(|&name| reaches_all || members.contains(&Some(name)));
        Self {
            source,
            replaced: names.collect(),
        }
    }

    /// Whether it could tell garbage from what is alive.
    pub fn needs_census(&self) -> bool {
        let words = ["__mode", "collectgarbage"];
        self.replaced.contains("collectgarbage")
            || words.iter().any(|word| self.source.contains(word))
    }

    pub fn load(&self, vm: &mut Vm) -> Result<Function, Fault> {
        if code(self.source).nth(MOST_NATIVE_TOKENS).is_some() {
            vm.stop_making_native_code();
        }
        let loaded = with_stack(|| vm.load(CART_CHUNK, &self.prefaced()));
        loaded.map_err(|error| match error {
            mlua::Error::SyntaxError { .. } => complaint(&error).into(),
            _ => error.into(),
        })
    }

    fn compile(&self, compiler: &Compiler) -> Result<(), Problem> {
        let compiled = with_stack(|| compiler.compile(self.prefaced()));
        compiled.map(drop).map_err(|error| complaint(&error))
    }

    /// Luau reads a global once and for all, as it loads, unless the text assigns to it. And it makes
    /// a fast call of `math.sin`, or of a local that stands for it, but not of a global that does.
    /// All that is added goes on the first line, so that no line moves.
    fn prefaced(&self) -> String {
        let assigned = self.replaced.iter().chain(&["args"]);
        let assignments: String = assigned.map(|name| format!("{name} = nil ")).collect();
        let locals: String = api::entries()
            .filter(|entry| self.source.contains(entry.name) && !self.replaced.contains(entry.name))
            .filter_map(|entry| Some(format!("local {} = {}; ", entry.name, entry.alias_of()?)))
            .collect();
        format!("if false then {assignments}end; {locals}{}", self.source)
    }
}

/// Gives the compiler's complaint about a cart as it would be run. That can differ from
/// [`compile`]'s, since optimising changes what fits in Luau's registers.
pub fn compile_as_run(source: &str) -> Result<(), Problem> {
    let program = Program::new(source);
    program.compile(&typein_luau::compiler(program.needs_census()))
}

/// Gives the compiler's own complaint, quickly.
pub fn compile(source: &str) -> Result<(), Problem> {
    Program::new(source).compile(&typein_luau::compiler(false).set_optimization_level(0))
}

fn code(source: &str) -> impl Iterator<Item = lexer::Token> {
    lexer::tokens(source).filter(|token| !token.is_comment())
}

fn complaint(error: &mlua::Error) -> Problem {
    let message = format!(
        "{CART_CHUNK}:{}",
        bare_message(error).trim_start_matches(':')
    );
    Fault::raised(&message, Vec::new()).problem
}

/// Runs `work` with room to recurse through the deepest syntax tree. Only the part of the stack
/// that is used takes memory.
fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(not(target_family = "wasm"))]
    return stacker::maybe_grow(4 << 20, 8 << 20, work);
    #[cfg(target_family = "wasm")]
    work()
}
