/* All that decides an island's heights. It covers x and z from -1 to 1; the sea is y = 0. */
#pragma once

#include <stdint.h>

#define SK_MAX_LEVEL 12

/* Compared as bytes. */
typedef struct {
    uint32_t level, seed;
    float roughness; /* the share of the random range that each level keeps */
    float height;    /* a factor */
    float sea_level; /* -1 to 1 */
    float erosion;   /* 0 to 1 */
} SkRecipe;

static inline int sk_level_side(unsigned level)
{
    return (1 << level) + 1;
}
