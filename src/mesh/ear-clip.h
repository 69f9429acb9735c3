/* Triangles for one flat polygon, in about n log n steps. */
#pragma once

#include "base/buffer.h"
#include "base/progress.h"

#include <stdint.h>

typedef struct {
    double x, y;
} SkPoint2;

/* Positive where a, b, c turn left. */
static inline double sk_turn(SkPoint2 a, SkPoint2 b, SkPoint2 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Writes 3 (count - 2) indices of `points`, which run anticlockwise. `scratch` may be kept for the
 * next call. FALSE where memory runs out. Once cancelled, it cuts the rest without care. */
gboolean sk_ear_clip(const SkPoint2 *points, uint32_t count, uint32_t *triangles, SkBuffer *scratch,
                     const SkProgress *progress);
