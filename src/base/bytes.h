/* Values in binary files, at any alignment and in either byte order. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

static inline uint16_t sk_load_u16(const void *bytes, gboolean big_endian)
{
    uint16_t value;
    memcpy(&value, bytes, sizeof value);
    return big_endian ? GUINT16_FROM_BE(value) : GUINT16_FROM_LE(value);
}

static inline uint32_t sk_load_u32(const void *bytes, gboolean big_endian)
{
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return big_endian ? GUINT32_FROM_BE(value) : GUINT32_FROM_LE(value);
}

static inline uint64_t sk_load_u64(const void *bytes, gboolean big_endian)
{
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return big_endian ? GUINT64_FROM_BE(value) : GUINT64_FROM_LE(value);
}

static inline float sk_load_float(const void *bytes, gboolean big_endian)
{
    const uint32_t bits = sk_load_u32(bytes, big_endian);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double sk_load_double(const void *bytes, gboolean big_endian)
{
    const uint64_t bits = sk_load_u64(bytes, big_endian);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
