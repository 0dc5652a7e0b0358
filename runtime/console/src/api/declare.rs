//! The one declaration of each function. Argument decoding, error messages, the
//! reference, the editor's help and the stub file all come from it.

/// Declares a `Group` named `GROUP`. Each entry has a doc comment, an example,
/// typed parameters (see `types`) with defaults, and one of these bodies:
///
/// - `{ |m| ... }` or `{ |m, call| ... }`: Rust, with the machine's `State` and the
///   `Call`. It may use `?` on an `ApiError`, a string or an mlua error.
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
        pub const GROUP: $crate::api::entry::Group = $crate::api::entry::Group {
            title: $title,
            intro: concat!($($intro),*),
            entries: &[$({
                type Output = declare!(@or [$($results)?] [()]);
                const ENTRY: $crate::api::entry::Entry = $crate::api::entry::Entry {
                    name: concat!(stringify!($name) $(, ".", stringify!($member))?),
                    params: &[$($crate::api::entry::Parameter {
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
    (@body $params:tt { callback }) => { $crate::api::entry::Body::Callback };
    (@body $params:tt { lua $text:literal }) => { $crate::api::entry::Body::Lua($text) };
    (@body $params:tt { alias $name:literal }) => { $crate::api::entry::Body::Alias($name) };
    (@body $params:tt { value $make:expr }) => { $crate::api::entry::Body::Value($make) };
    (@body ($($param:ident: $type:ty $(= $default:literal)?),*) { |$state:pat_param $(, $call:ident)?| $($code:tt)* }) => {{
        use $crate::api::types::Results;
        use $crate::api_error::ApiError;
        use ::typein_luau::{Call, Native, StateHandle};

        #[inline(always)]
        #[allow(clippy::too_many_arguments)]
        fn run($state: &mut $crate::state::State, _call: Call<'_>, $($param: $type),*) -> Result<Output, ApiError> {
            $(let $call = _call;)?
            let output = { $($code)* };
            Ok(output)
        }

        struct Declared;
        impl Native for Declared {
            type State = $crate::state::State;

            #[inline(always)]
            fn call<'a>(call: Call<'a>, state: StateHandle<'a, Self::State>) -> Result<std::ffi::c_int, String> {
                let named = |error| ENTRY.failure(call, error);
                let mut _index = 0;
                $(
                    let argument = call.argument(_index);
                    _index += 1;
                    let $param = match <$type as $crate::api::types::Param>::decode_or(argument, declare!(@or [$(Some(<$type>::from($default)))?] [None])) {
                        Ok(value) => value,
                        Err($crate::api::types::Refusal::Nowhere) => return Output::default().push(call).map_err(named),
                        Err(refusal) => return Err(ENTRY.refusal(argument, refusal)),
                    };
                )*
                let busy = || named("cannot be called from inside another of the console's functions".into());
                let output = run(&mut *state.borrow().ok_or_else(busy)?, call, $($param),*);
                output.and_then(|output| output.push(call)).map_err(named)
            }
        }
        $crate::api::entry::Body::Native(::typein_luau::Entrance::to::<Declared>())
    }};
}
