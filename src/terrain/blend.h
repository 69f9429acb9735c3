/* Small formulas that shape the land. */
#pragma once

#include <math.h>

static inline float sk_radius(float x, float z)
{
    return sqrtf(x * x + z * z);
}

static inline float sk_mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

static inline float sk_saturate(float value)
{
    const float positive = value > 0.0f ? value : 0.0f;
    return positive < 1.0f ? positive : 1.0f;
}

/* Eases from 0 at `from` to 1 at `to`, which may be the smaller. */
static inline float sk_ramp(float from, float to, float value)
{
    const float share = sk_saturate((value - from) / (to - from));
    return share * share * (3.0f - 2.0f * share);
}

/* The larger of the two, with the corner rounded where they are within `width`. */
static inline float sk_soft_max(float a, float b, float width)
{
    const float overlap = sk_saturate(1.0f - (a > b ? a - b : b - a) / width);
    return (a > b ? a : b) + 0.25f * width * overlap * overlap;
}
