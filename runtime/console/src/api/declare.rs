//! The one declaration of each function. Argument decoding, error messages, the
//! reference, the editor's help and the stub file all come from it.

use std::fmt::Write;

use super::types::{Constant, Refusal};
use crate::binding::{Entrance, Slot};

/// Related functions, as the reference lists them.
#[derive(Debug)]
pub struct Group {
    pub title: &'static str,
    pub(super) intro: &'static str,
    pub entries: &'static [Entry],
}

/// One name that a cart can use, or define.
#[derive(Debug)]
pub struct Entry {
    /// Such as `spr` or `ai.path`.
    pub name: &'static str,
    pub params: &'static [Parameter],
    /// The Lua type of each result; for a value, its own type.
    pub results: &'static [&'static str],
    pub(super) doc: &'static str,
    /// A whole cart.
    pub example: &'static str,
    pub(crate) body: Body,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    /// A Lua type, `any`, or `...` for all the remaining arguments.
    pub kind: &'static str,
    pub optional: bool,
    /// As Lua spells it.
    pub default: Option<&'static str>,
}

#[derive(Debug)]
pub(crate) enum Body {
    Native(Entrance),
    /// The statements of a function, for work on tables, where Lua is quicker.
    Lua(&'static str),
    /// Another name for a standard function.
    Alias(&'static str),
    Value(Constant),
    /// The cart defines it.
    Callback,
}

impl Group {
    pub fn intro(&self) -> &'static str {
        self.intro.trim_start()
    }
}

impl Entry {
    /// The standard function that this is another name for: `math.floor`, for `flr`.
    pub fn alias_of(&self) -> Option<&'static str> {
        match self.body {
            Body::Alias(standard) => Some(standard),
            _ => None,
        }
    }

    pub fn doc(&self) -> &'static str {
        self.doc.trim_start()
    }

    pub fn is_function(&self) -> bool {
        !matches!(self.body, Body::Value(_))
    }

    /// Whether the cart defines it, for the console to call.
    pub fn is_callback(&self) -> bool {
        matches!(self.body, Body::Callback)
    }

    /// Such as `spr(n, x, y, [w=1], [h=1])`.
    pub fn signature(&self) -> String {
        if !self.is_function() {
            return self.name.into();
        }
        let shown = self.params.iter().map(|param| match param.default {
            _ if param.kind == "..." => "...".into(),
            Some(default) if default != "false" => format!("[{}={default}]", param.name),
            _ if param.optional => format!("[{}]", param.name),
            _ => param.name.into(),
        });
        format!(
            "{}({})",
            self.name,
            shown.collect::<Vec<String>>().join(", ")
        )
    }

    /// The message for an argument that was not taken.
    #[cold]
    pub(super) fn refusal(&self, slot: Slot<'_>, refusal: Refusal) -> String {
        match refusal {
            Refusal::Because(reason) => format!("{} {reason}", self.argument(slot.index)),
            _ => format!("{} {}", self.wrong_type(slot.index), slot.type_name()),
        }
    }

    fn argument(&self, index: usize) -> String {
        format!(
            "{}: argument {} ({})",
            self.name,
            index + 1,
            self.params[index].name
        )
    }

    fn wrong_type(&self, index: usize) -> String {
        format!(
            "{} must be a {}, but is",
            self.argument(index),
            self.params[index].kind
        )
    }

    /// Lua's text for a function with these statements, after checks of its arguments.
    pub(crate) fn lua_function(&self, statements: &str) -> String {
        let names: Vec<_> = self.params.iter().map(|param| param.name).collect();
        let mut text = format!("function({})\n", names.join(", "));
        for (
            index,
            Parameter {
                name,
                kind,
                optional,
                default,
            },
        ) in self.params.iter().enumerate()
        {
            if let Some(default) = default {
                let _ = writeln!(text, "if {name} == nil then {name} = {default} end");
            }
            if *kind != "any" {
                let given = if *optional {
                    format!(" and {name} ~= nil")
                } else {
                    String::new()
                };
                let message = self.wrong_type(index);
                let _ = writeln!(
                    text,
                    "if type({name}) ~= '{kind}'{given} then error('{message} ' .. type({name}), 2) end"
                );
            }
        }
        text + statements + "\nend"
    }
}

/// Declares a [`Group`] named `GROUP`. Each entry has a doc comment, an example,
/// typed parameters (see `types`) with defaults, and one of these bodies:
///
/// - `{ |m| ... }` or `{ |m, call| ... }`: Rust, with the machine's `State` and the
///   `Call`. It may use `?` on a `Failure`, a string or an mlua error.
/// - `{ lua "..." }`, `{ alias "math.floor" }`, `{ value |lua, launch| ... }`, `{ callback }`.
macro_rules! declare {
    (
        $(#[doc = $intro:literal])* group $title:literal;
        $(
            $(#[doc = $doc:literal])+
            #[example = $example:literal]
            fn $name:ident $(. $member:ident)? ($($param:ident: $type:ty $(= $default:literal)?),*) $(-> $results:ty)?
            { $($body:tt)* }
        )*
    ) => {
        pub const GROUP: $crate::api::Group = $crate::api::Group {
            title: $title,
            intro: concat!($($intro),*),
            entries: &[$({
                type Output = declare!(@or [$($results)?] [()]);
                const ENTRY: $crate::api::Entry = $crate::api::Entry {
                    name: concat!(stringify!($name) $(, ".", stringify!($member))?),
                    params: &[$($crate::api::Parameter {
                        name: stringify!($param),
                        kind: <$type as $crate::api::types::Param>::TYPE,
                        optional: declare!(@or [$({ let _ = $default; true })?] [<$type as $crate::api::types::Param>::OPTIONAL]),
                        default: declare!(@or [$(Some(stringify!($default)))?] [None]),
                    }),*],
                    results: <Output as $crate::api::types::Results>::TYPES,
                    doc: concat!($($doc),+),
                    example: $example,
                    body: declare!(@body ($($param: $type $(= $default)?),*) { $($body)* }),
                };
                ENTRY
            }),*],
        };
    };
    (@or [] [$($otherwise:tt)*]) => { $($otherwise)* };
    (@or [$($given:tt)+] $otherwise:tt) => { $($given)+ };
    (@body $params:tt { callback }) => { $crate::api::Body::Callback };
    (@body $params:tt { lua $text:literal }) => { $crate::api::Body::Lua($text) };
    (@body $params:tt { alias $name:literal }) => { $crate::api::Body::Alias($name) };
    (@body $params:tt { value $make:expr }) => { $crate::api::Body::Value($make) };
    (@body ($($param:ident: $type:ty $(= $default:literal)?),*) { |$state:pat_param $(, $call:ident)?| $($code:tt)* }) => {{
        use $crate::api::types::{Failure, Results};
        use $crate::binding::{Call, Native};

        #[inline(always)]
        #[allow(clippy::too_many_arguments)]
        fn run($state: &mut $crate::state::State, _call: Call<'_>, $($param: $type),*) -> Result<Output, Failure> {
            $(let $call = _call;)?
            let output = { $($code)* };
            Ok(output)
        }

        struct Declared;
        impl Native for Declared {
            #[inline(always)]
            fn call(call: Call<'_>) -> Result<std::ffi::c_int, String> {
                let named = |Failure(message)| format!("{}: {message}", ENTRY.name);
                let mut _index = 0;
                $(
                    let slot = call.argument(_index);
                    _index += 1;
                    let $param = match <$type as $crate::api::types::Param>::decode_or(slot, declare!(@or [$(Some(<$type>::from($default)))?] [None])) {
                        Ok(value) => value,
                        Err($crate::api::types::Refusal::Nowhere) => return Output::default().push(call).map_err(named),
                        Err(refusal) => return Err(ENTRY.refusal(slot, refusal)),
                    };
                )*
                let output = run(&mut *call.state().map_err(Failure).map_err(named)?, call, $($param),*);
                output.and_then(|output| output.push(call)).map_err(named)
            }
        }
        $crate::api::Body::Native($crate::binding::Entrance::to::<Declared>())
    }};
}
