#include "mesh/weld.h"

#include "base/memory.h"

#include <string.h>

/* The table is far larger than the cache, so slots are fetched this many vertices early. */
#define LOOK_AHEAD 16

static uint64_t hash_place(const float *place)
{
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float unsigned_zero = place[axis] + 0.0f;
        uint32_t bits;
        memcpy(&bits, &unsigned_zero, sizeof bits);
        hash = (hash ^ (hash >> 29) ^ bits) * 0x9e3779b97f4a7c15u;
    }
    return hash;
}

uint32_t *sk_weld_positions(const float *positions, uint32_t count, GError **error)
{
    const unsigned bits = g_bit_storage((gulong)count + count / 2);
    const size_t mask = ((size_t)1 << bits) - 1;
    g_autofree uint32_t *table = sk_new(uint32_t, mask + 1, error);
    uint32_t *first = sk_new(uint32_t, count, error);
    if (!first)
        return NULL;
    memset(table, 0xff, (mask + 1) * sizeof *table);

    for (size_t vertex = 0; vertex < count; vertex++) {
        const float *place = positions + 3 * vertex;
        if (vertex + LOOK_AHEAD < count)
            __builtin_prefetch(&table[hash_place(place + (size_t)3 * LOOK_AHEAD) >> (64 - bits)]);
        size_t slot = hash_place(place) >> (64 - bits);
        while (table[slot] != SK_NO_INDEX &&
               !glms_vec3_eqv(sk_vec3_at(positions, table[slot]), sk_vec3_at(place, 0)))
            slot = (slot + 1) & mask;
        if (table[slot] == SK_NO_INDEX)
            table[slot] = (uint32_t)vertex;
        first[vertex] = table[slot];
    }
    return first;
}
