//! The types that declarations use for parameters and results.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::ffi::c_int;

use mlua::{Function, Lua, Table, Value};
use typein_ai::bomber::Brain;
use typein_machine::{Color, Key, Px, floor};

use crate::api_error::ApiError;
use typein_luau::{Argument, Call};

/// Why an argument was not taken.
pub enum Refusal {
    /// NaN or an infinity where a whole number belongs: the call does nothing.
    Nowhere,
    WrongType,
    /// The right type with a wrong value; the text follows the parameter's name.
    Because(String),
}

pub trait Param<'a>: Sized {
    /// The type as Lua knows it.
    const TYPE: &'static str;
    const OPTIONAL: bool = false;
    fn decode(argument: Argument<'a>) -> Result<Self, Refusal>;

    #[inline(always)]
    fn decode_or(argument: Argument<'a>, default: Option<Self>) -> Result<Self, Refusal> {
        default
            .filter(|_| argument.is_nil())
            .map_or_else(|| Self::decode(argument), Ok)
    }
}

macro_rules! params {
    ($($(#[$doc:meta])* $type:ty as $name:literal, |$argument:ident| $decode:expr;)*) => {$(
        $(#[$doc])*
        impl<'a> Param<'a> for $type {
            const TYPE: &'static str = $name;
            #[inline(always)]
            fn decode($argument: Argument<'a>) -> Result<Self, Refusal> {
                $decode
            }
        }
    )*};
}

params! {
    f64 as "number", |argument| argument.number().ok_or(Refusal::WrongType);
    /// Floored.
    Px as "number", |argument| floor(f64::decode(argument)?).ok_or(Refusal::Nowhere);
    Color as "number", |argument| f64::decode(argument).map(Color::from_number);
    bool as "boolean", |argument| Ok(argument.is_true());
    Text<'a> as "string", |argument| argument.string().map(text).ok_or(Refusal::WrongType);
    Shown<'a> as "any", |argument| Ok(Shown(text(argument.shown())));
    Bytes<'a> as "buffer", |argument| argument.buffer().ok_or(Refusal::WrongType);
    Value as "any", |argument| Ok(argument.value());
    Table as "table", |argument| argument.value().as_table().cloned().ok_or(Refusal::WrongType);
    Function as "function", |argument| argument.value().as_function().cloned().ok_or(Refusal::WrongType);
    &'a RefCell<Brain> as "userdata", |argument| argument.plain().ok_or(Refusal::WrongType);
    Key as "string", |argument| key_named(&Text::decode(argument)?);
    Rest<'a> as "...", |argument| {
        let arguments = (argument.index..argument.call.count()).map(|index| argument.call.argument(index));
        Ok(Rest(arguments.map(Argument::shown).collect()))
    };
}

impl<'a, T: Param<'a>> Param<'a> for Option<T> {
    const TYPE: &'static str = T::TYPE;
    const OPTIONAL: bool = true;
    #[inline(always)]
    fn decode(argument: Argument<'a>) -> Result<Self, Refusal> {
        if argument.is_nil() {
            Ok(None)
        } else {
            T::decode(argument).map(Some)
        }
    }
}

/// A string. Bytes that are not UTF-8 become a replacement character.
pub type Text<'a> = Cow<'a, str>;
/// Any value, as `tostring` gives it.
pub struct Shown<'a>(pub Text<'a>);
/// A Lua `buffer`.
pub type Bytes<'a> = &'a [Cell<u8>];
/// All the remaining arguments, as `tostring` gives them.
pub struct Rest<'a>(pub Vec<&'a [u8]>);

#[inline]
fn text(bytes: &[u8]) -> Text<'_> {
    // The lossy decoder alone is several times slower on good text.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

fn key_named(name: &str) -> Result<Key, Refusal> {
    Key::from_name(name).ok_or_else(|| {
        let near = typein_cart::closest(name, Key::all().map(Key::name));
        let advice = near.map_or(String::new(), |near| format!("; did you mean \"{near}\"?"));
        Refusal::Because(format!("is not the name of a key{advice}"))
    })
}

/// What a function gives back. `Default` is what it gives when it does nothing.
pub trait Results: Default {
    const TYPES: &'static [&'static str];
    /// Returns what the C function should.
    fn push(self, call: Call<'_>) -> Result<c_int, ApiError>;
}

macro_rules! results {
    ($($type:ty as $name:literal, |$value:ident, $call:ident| $push:expr;)*) => {$(
        impl Results for $type {
            const TYPES: &'static [&'static str] = &[$name];
            #[inline(always)]
            fn push(self, $call: Call<'_>) -> Result<c_int, ApiError> {
                let $value = self;
                $push;
                Ok(1)
            }
        }
    )*};
}

results! {
    f64 as "number", |number, call| call.push_number(number);
    Px as "number", |number, call| call.push_number(number as f64);
    u8 as "number", |number, call| call.push_number(number.into());
    Color as "number", |color, call| call.push_number(color.index().into());
    bool as "boolean", |value, call| call.push_boolean(value);
    String as "string", |text, call| call.push_string(text.as_bytes());
    Value as "any", |value, call| call.push_value(&value)?;
}

/// A userdata. It is `None` only as the default.
#[derive(Default)]
pub struct NewBrain(pub Option<Brain>);

impl Results for NewBrain {
    const TYPES: &'static [&'static str] = &["any"];
    fn push(self, call: Call<'_>) -> Result<c_int, ApiError> {
        Ok(self.0.map(|brain| call.push_plain(brain)).map_or(0, |()| 1))
    }
}

/// One result, or nil.
impl<T: Results> Results for Option<T> {
    const TYPES: &'static [&'static str] = T::TYPES;
    fn push(self, call: Call<'_>) -> Result<c_int, ApiError> {
        match self {
            Some(value) => value.push(call),
            None => {
                call.push_nil();
                Ok(1)
            }
        }
    }
}

macro_rules! tuples {
    ($(($($type:ident $index:tt),*))*) => {$(
        impl<$($type: Results),*> Results for ($($type,)*) {
            const TYPES: &'static [&'static str] = &[$($type::TYPES[0]),*];
            #[inline(always)]
            fn push(self, _call: Call<'_>) -> Result<c_int, ApiError> {
                Ok(0 $(+ self.$index.push(_call)?)*)
            }
        }
    )*};
}

tuples!(() (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3, E 4));

/// Suspends the cart until a later step, which resumes it with a `T`.
#[derive(Default)]
pub struct Later<T>(std::marker::PhantomData<T>);

impl<T: Results> Results for Later<T> {
    const TYPES: &'static [&'static str] = T::TYPES;
    fn push(self, call: Call<'_>) -> Result<c_int, ApiError> {
        Ok(call.suspend())
    }
}

/// Makes the Lua value of a declaration that is not a function.
pub type Constant = fn(&Lua, &crate::Launch) -> mlua::Result<Value>;
