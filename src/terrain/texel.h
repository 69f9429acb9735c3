#pragma once

#include "base/image.h"
#include "terrain/blend.h"

/* Stores four values from 0 to 1. */
static inline void sk_bytes_put(uint8_t *bytes, float red, float green, float blue, float alpha)
{
    const float values[4] = {red, green, blue, alpha};
    for (size_t i = 0; i < 4; i++)
        bytes[i] = (uint8_t)lrintf(sk_saturate(values[i]) * 255.0f);
}

static inline void sk_texel_put(const SkImage *image, size_t index, float red, float green,
                                float blue, float alpha)
{
    sk_bytes_put(image->pixels + 4 * index, red, green, blue, alpha);
}

/* From -1 to 1, into 0 to 1. */
static inline float sk_unsigned(float value)
{
    return 0.5f + 0.5f * value;
}
