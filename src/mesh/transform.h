/* Affine maps of space. */
#pragma once

#include <glib.h>

/* Three rows, whose last column is the move. In double, as that may be in map coordinates. */
typedef struct {
    double rows[3][4];
} SkTransform;

SkTransform sk_transform_identity(void);

/* Scales, then turns about an axis, then moves. An axis of no length does not turn. */
SkTransform sk_transform_new(const double scale[3], double degrees, const double axis[3],
                             const double move[3]);

/* `inner` first, then `outer`. */
SkTransform sk_transform_multiply(const SkTransform *outer, const SkTransform *inner);

void sk_transform_point(const SkTransform *transform, double point[3]);

/* The result is of any length. */
void sk_transform_normal(const SkTransform *transform, float normal[3]);

gboolean sk_transform_mirrors(const SkTransform *transform);
