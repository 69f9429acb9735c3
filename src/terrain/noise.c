#include "terrain/noise.h"

#include "terrain/blend.h"

static inline float corner(uint32_t bits, float dx, float dz)
{
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return (float)(int8_t)(bits >> 24) * dx + (float)(int8_t)(bits >> 16) * dz;
}

static inline float gradient_noise(uint32_t seed, float x, float z, uint32_t mask)
{
    const int left = (int)x - (x < 0.0f), top = (int)z - (z < 0.0f);
    const float u = x - (float)left, v = z - (float)top;
    const uint32_t salt = seed * 0x9e3779b1u;
    const uint32_t x0 = (left & mask) * 0x8da6b343u + salt, z0 = (top & mask) * 0xd8163841u;
    const uint32_t x1 = ((left + 1) & mask) * 0x8da6b343u + salt;
    const uint32_t z1 = ((top + 1) & mask) * 0xd8163841u;
    const float across = u * u * (3.0f - 2.0f * u), down = v * v * (3.0f - 2.0f * v);
    return sk_mix(sk_mix(corner(x0 ^ z0, u, v), corner(x1 ^ z0, u - 1.0f, v), across),
                  sk_mix(corner(x0 ^ z1, u, v - 1.0f), corner(x1 ^ z1, u - 1.0f, v - 1.0f), across),
                  down) /
           64.0f;
}

float sk_noise(uint32_t seed, float x, float z)
{
    /* Turned and moved, so that its lattice never lines up with the grid's. */
    return gradient_noise(seed, 0.866f * x + 0.5f * z + 0.37f, 0.866f * z - 0.5f * x + 0.61f,
                          UINT32_MAX);
}

float sk_fractal_noise(uint32_t seed, float x, float z, int octaves, float gain)
{
    float sum = 0.0f, strength = 1.0f;
    for (int octave = 0; octave < octaves; octave++) {
        sum += strength * sk_noise(seed + 0x1000193u * (uint32_t)octave, x, z);
        const float turned = 1.6f * x + 1.2f * z + 3.3f;
        z = 1.6f * z - 1.2f * x + 7.7f;
        x = turned;
        strength *= gain;
    }
    return sum;
}

float sk_tiled_noise(uint32_t seed, float x, float z, int period)
{
    return gradient_noise(seed, x, z, (uint32_t)period - 1);
}
