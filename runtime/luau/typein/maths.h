// Puts the functions of src/maths.rs in the place of the system's, whose last bits vary.
// Those that are left, such as `sqrt`, `floor` and `fmod`, have only one right answer.
#pragma once

#include <math.h>

extern "C"
{
double typein_acos(double);
double typein_asin(double);
double typein_atan(double);
double typein_cos(double);
double typein_cosh(double);
double typein_exp(double);
double typein_log(double);
double typein_log10(double);
double typein_log2(double);
double typein_sin(double);
double typein_sinh(double);
double typein_tan(double);
double typein_tanh(double);
double typein_atan2(double, double);
double typein_pow(double, double);
double typein_frexp(double, int*);
}

#define acos typein_acos
#define asin typein_asin
#define atan typein_atan
#define cos typein_cos
#define cosh typein_cosh
#define exp typein_exp
#define log typein_log
#define log10 typein_log10
#define log2 typein_log2
#define sin typein_sin
#define sinh typein_sinh
#define tan typein_tan
#define tanh typein_tanh
#define atan2 typein_atan2
#define pow typein_pow
#define frexp typein_frexp
