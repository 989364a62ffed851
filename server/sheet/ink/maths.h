// Arithmetic that may reach state. It uses only operations that IEEE 754 rounds exactly, so unlike libm's
// exp and log it gives the same bits on every machine. Build with -ffp-contract=off.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

static inline float maths_clamp(float value, float least, float most)
{
    return fminf(fmaxf(value, least), most);
}

static inline float maths_unit(float value)
{
    return maths_clamp(value, 0, 1);
}

static inline float maths_lerp(float from, float to, float share)
{
    return from + (to - from) * share;
}

static inline float maths_length(float x, float y)
{
    return sqrtf(x * x + y * y);
}

// e^x for |x| < 30, as (1 + x / n)^n with n = 2^24.
static inline float maths_exp(float x)
{
    double power = 1 + (double)x / (1 << 24);
    for (int i = 0; i < 24; i++)
        power *= power;
    return (float)power;
}

// ln x for x > 0, by undoing those steps.
static inline float maths_log(float x)
{
    double root = x;
    for (int i = 0; i < 24; i++)
        root = sqrt(root);
    return (float)((root - 1) * (1 << 24));
}

// A setting from 0 to 1 as a factor: `least` at 0, 1 in the middle and `most` at 1, in even ratios between.
static inline float maths_setting_factor(float setting, float least, float most)
{
    return maths_exp(fabsf(2 * setting - 1) * maths_log(setting < 0.5f ? least : most));
}

// False if any value is NaN.
static inline bool maths_all_within(const float *values, size_t count, float least, float most)
{
    for (size_t i = 0; i < count; i++)
        if (!(values[i] >= least && values[i] <= most))
            return false;
    return true;
}
