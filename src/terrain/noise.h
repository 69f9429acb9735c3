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

/* Smooth noise from about -1 to 1, with features about 1 apart. */
float sk_noise(uint32_t seed, float x, float z);

/* Octaves of it, each twice as fine as the last and `gain` times as strong. */
float sk_fractal_noise(uint32_t seed, float x, float z, int octaves, float gain);

/* Smooth noise that repeats every `period`, a power of two. */
float sk_tiled_noise(uint32_t seed, float x, float z, int period);
