// Conversions that processors disagree on. They are as on x86-64, whose own instructions native code uses.
#pragma once

#include <limits.h>
#include <math.h>

namespace typein
{
inline int toInt(double number)
{
    return fabs(number) < 0x1p31 ? int(number) : INT_MIN;
}

inline long long toLong(double number)
{
    return fabs(number) < 0x1p63 ? (long long)number : LLONG_MIN;
}

inline unsigned long long toUnsignedLong(double number)
{
    return number >= 0 && number < 0x1p64 ? (unsigned long long)number : toLong(number);
}

// The same number, but every NaN is the quiet one with no sign and no payload.
inline double settled(double number)
{
    return number == number ? number : double(NAN);
}
} // namespace typein
