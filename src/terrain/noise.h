/* Random numbers that depend only on a seed and a place. */
#pragma once

#include <stdint.h>

/* Every island depends on this and the next two: they can never change. */
static inline uint32_t sk_scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

static inline uint32_t sk_hash(uint32_t seed, int x, int z)
{
    return sk_scramble(sk_scramble(((uint32_t)z << 16) + (uint32_t)x + 0x9e3779b9u) ^
                       sk_scramble(seed));
}

/* From -1 to 1. */
static inline float sk_random(uint32_t seed, int x, int z)
{
    return (float)(sk_hash(seed, x, z) >> 8) * 0x1p-23f - 1.0f;
}
