//! The functions that `typein/maths.h` gives Luau in the place of the system's.

use std::ffi::c_int;

macro_rules! lend {
    ($($name:ident = $function:ident($($argument:ident),+);)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: f64),+) -> f64 {
            libm::$function($($argument),+)
        }
    )*};
}

lend! {
    typein_acos = acos(x);
    typein_asin = asin(x);
    typein_atan = atan(x);
    typein_atan2 = atan2(y, x);
    typein_cos = cos(x);
    typein_cosh = cosh(x);
    typein_exp = exp(x);
    typein_log = log(x);
    typein_log10 = log10(x);
    typein_log2 = log2(x);
    typein_pow = pow(x, y);
    typein_sin = sin(x);
    typein_sinh = sinh(x);
    typein_tan = tan(x);
    typein_tanh = tanh(x);
}

/// C leaves the exponent of an infinity or a NaN open.
#[unsafe(no_mangle)]
unsafe extern "C" fn typein_frexp(x: f64, exponent: *mut c_int) -> f64 {
    let (fraction, power) = libm::frexp(x);
    // SAFETY: as for C's `frexp`, the caller gives a place for it.
    unsafe { exponent.write(power) };
    fraction
}
