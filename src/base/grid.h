/* A square of samples. The first and last of a row lie on the square's edges. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    int side;
    float *values; /* rows along +z, columns along +x */
} SkGrid;

/* The values are uninitialised. `error` is as for sk_alloc(). */
SkGrid *sk_grid_new(int side, GError **error);
void sk_grid_free(SkGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SkGrid, sk_grid_free)

/* The same square with another number of samples, interpolated bilinearly. Samples that both
 * grids have keep their values exactly. */
SkGrid *sk_grid_resample(const SkGrid *grid, int side, GError **error);

void sk_grid_range(const SkGrid *grid, float *lowest, float *highest);

static inline size_t sk_grid_count(const SkGrid *grid)
{
    return (size_t)grid->side * (size_t)grid->side;
}

static inline float *sk_grid_row(const SkGrid *grid, int row)
{
    return grid->values + (size_t)row * (size_t)grid->side;
}

/* Past an edge, the edge's value. */
static inline float sk_grid_at(const SkGrid *grid, int column, int row)
{
    return sk_grid_row(grid, CLAMP(row, 0, grid->side - 1))[CLAMP(column, 0, grid->side - 1)];
}

/* Bilinear; past an edge, the edge's value. */
static inline float sk_grid_sample(const SkGrid *grid, float column, float row)
{
    const int last = grid->side - 1;
    const float x = CLAMP(column, 0.0f, (float)last), z = CLAMP(row, 0.0f, (float)last);
    const int left = MIN((int)x, last - 1), top = MIN((int)z, last - 1);
    const float u = x - (float)left, v = z - (float)top;
    const float *upper = sk_grid_row(grid, top) + left, *lower = upper + grid->side;
    return (upper[0] * (1.0f - u) + upper[1] * u) * (1.0f - v) +
           (lower[0] * (1.0f - u) + lower[1] * u) * v;
}
