/* Between sRGB, as files and screens have it, and linear light. Channels run from 0 to 1. */
#pragma once

#include "base/vector.h"

#include <stdint.h>

static inline vec3s sk_color_from_bytes(const uint8_t *rgb)
{
    return sk_vec3(rgb[0] / 255.0f, rgb[1] / 255.0f, rgb[2] / 255.0f);
}

static inline float sk_to_linear(float level)
{
    return level <= 0.04045f ? level / 12.92f : powf((level + 0.055f) / 1.055f, 2.4f);
}

static inline float sk_to_srgb(float level)
{
    return level <= 0.0031308f ? level * 12.92f : 1.055f * powf(level, 1.0f / 2.4f) - 0.055f;
}

static inline vec3s sk_color_to_linear(vec3s srgb)
{
    return sk_vec3(sk_to_linear(srgb.x), sk_to_linear(srgb.y), sk_to_linear(srgb.z));
}

static inline vec3s sk_color_to_srgb(vec3s linear)
{
    return sk_vec3(sk_to_srgb(linear.x), sk_to_srgb(linear.y), sk_to_srgb(linear.z));
}
