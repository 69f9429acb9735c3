#pragma once

#include <stddef.h>
#include <stdint.h>

/* Twice a triangle's area, along its normal by the right-hand rule. In double, since the squares
 * of tiny or huge sides do not fit a float. */
static inline void sk_area_vector(const float *positions, const uint32_t *corners, double *area)
{
    double a[3], b[3];
    for (size_t axis = 0; axis < 3; axis++) {
        const double first = positions[(size_t)3 * corners[0] + axis];
        a[axis] = positions[(size_t)3 * corners[1] + axis] - first;
        b[axis] = positions[(size_t)3 * corners[2] + axis] - first;
    }
    area[0] = a[1] * b[2] - a[2] * b[1];
    area[1] = a[2] * b[0] - a[0] * b[2];
    area[2] = a[0] * b[1] - a[1] * b[0];
}

static inline double sk_dot(const double *a, const double *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
