/* Lines of exactly three numbers in their plainest spelling, as fill the largest files. One look at
 * the line finds where all its digits end. Each function returns the line's end, or NULL for any
 * other line, which is then for base/digits.h. */
#pragma once

#include "base/digits.h"

#ifdef __SSE2__
#include <emmintrin.h>

/* A bit for each of `size` bytes that is no digit, and all the bits above them. */
static inline uint64_t sk_non_digits(const char *p, int size)
{
    uint64_t digits = 0;
    for (int i = 0; i < size; i += 16) {
        const __m128i bytes = _mm_loadu_si128((const __m128i *)(p + i));
        const __m128i lowered = _mm_add_epi8(bytes, _mm_set1_epi8(0x80 - '0'));
        const __m128i is_digit = _mm_cmplt_epi8(lowered, _mm_set1_epi8(INT8_MIN + 10));
        digits |= (uint64_t)_mm_movemask_epi8(is_digit) << i;
    }
    return ~digits;
}

static inline size_t sk_take_lowest(uint64_t *bits)
{
    const size_t place = (size_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return place;
}

/* One to eight digits, moved to the top. */
static inline int64_t sk_top_digits(const char *p, size_t count)
{
    return (int64_t)((sk_load_u64(p, FALSE) & 0x0f0f0f0f0f0f0f0fu) << (-8 * count & 63));
}

/* The values of two such runs, in the two lowest 32-bit lanes. */
static inline __m128i sk_join_digits(int64_t first, int64_t second)
{
    const __m128i digits = _mm_set_epi64x(second, first);
    const __m128i pairs = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)), 8);
    const __m128i fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
    return _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10000));
}

/* As in "12 345 6". */
static inline const char *sk_scan_three_integers(const char *p, uint32_t values[3])
{
    uint64_t ends = sk_non_digits(p, 32);
    const size_t a = sk_take_lowest(&ends), b = sk_take_lowest(&ends), c = sk_take_lowest(&ends);
    if (((a - 1) | (b - a - 2) | (c - b - 2)) >= 8 || p[a] != ' ' || p[b] != ' ' ||
        !sk_is_line_end(p[c]))
        return NULL;
    const __m128i two = sk_join_digits(sk_top_digits(p, a), sk_top_digits(p + a + 1, b - a - 1));
    values[0] = (uint32_t)_mm_cvtsi128_si32(two);
    values[1] = (uint32_t)_mm_cvtsi128_si32(_mm_srli_epi64(two, 32));
    values[2] = (uint32_t)_mm_cvtsi128_si32(sk_join_digits(sk_top_digits(p + b + 1, c - b - 1), 0));
    return p + c;
}

/* As in "-1.25 0.5 30.0". */
static inline const char *sk_scan_three_decimals(const char *p, double values[3])
{
    uint64_t ends = sk_non_digits(p, 48);
    size_t end = SIZE_MAX;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const size_t negative = p[end + 1] == '-', start = end + 1 + negative;
        ends &= ends - negative;
        const size_t point = sk_take_lowest(&ends);
        end = sk_take_lowest(&ends);
        const size_t count = point - start, places = end - point - 1;
        if (count - 1 >= 7 || places - 1 >= 8 || p[point] != '.' ||
            (i < 2 ? p[end] != ' ' : !sk_is_line_end(p[end])))
            return NULL;
        const __m128d parts = _mm_cvtepi32_pd(
            sk_join_digits(sk_top_digits(p + start, count), sk_top_digits(p + point + 1, places)));
        values[i] = sk_join_decimal(parts[0], parts[1], places, negative);
    }
    return p + end;
}

#else

static inline const char *sk_scan_three_integers(const char *p, uint32_t values[3])
{
    return NULL;
}

static inline const char *sk_scan_three_decimals(const char *p, double values[3])
{
    return NULL;
}

#endif
