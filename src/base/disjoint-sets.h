/* Union-find over an array in which each member starts as its own parent. */
#pragma once

#include "base/memory.h"

#include <stdint.h>

static inline uint32_t *sk_sets_new(size_t count, GError **error)
{
    uint32_t *parents = sk_new(uint32_t, count, error);
    for (size_t i = 0; parents && i < count; i++)
        parents[i] = (uint32_t)i;
    return parents;
}

/* The lowest member of the set. */
static inline uint32_t sk_sets_find(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

/* FALSE where they were one already. */
static inline gboolean sk_sets_join(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = sk_sets_find(parents, a);
    b = sk_sets_find(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
    return a != b;
}
