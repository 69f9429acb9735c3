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

/* The same square with another number of samples, by sk_grid_sample(). Samples that both grids
 * have keep their values exactly. */
SkGrid *sk_grid_resample(const SkGrid *grid, int side, GError **error);

/* A near-Gaussian blur, in place. `radius` is the standard deviation where the square is 2 wide;
 * the time taken does not depend on it. */
void sk_grid_blur(SkGrid *grid, float radius);

/* Cubic. Within a cell of an edge, and past it, the value one cell in. */
float sk_grid_sample_smooth(const SkGrid *grid, float column, float row);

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

/* Linear over two triangles a cell, whose diagonal runs toward +x +z. Past an edge, the edge's
 * value. */
static inline float sk_grid_sample(const SkGrid *grid, float column, float row)
{
    const int last = grid->side - 1;
    const float x = CLAMP(column, 0.0f, (float)last), z = CLAMP(row, 0.0f, (float)last);
    const int left = MIN((int)x, last - 1), top = MIN((int)z, last - 1);
    const float u = x - (float)left, v = z - (float)top;
    const float more = MAX(u, v), less = MIN(u, v);
    const float *corner = sk_grid_row(grid, top) + left;
    return corner[0] * (1.0f - more) + corner[u > v ? 1 : grid->side] * (more - less) +
           corner[grid->side + 1] * less;
}

/* The distance between samples, where the square runs from -1 to 1. */
static inline float sk_grid_cell(const SkGrid *grid)
{
    return 2.0f / (float)(grid->side - 1);
}

/* sk_grid_sample() at a place in that square. */
static inline float sk_grid_lookup(const SkGrid *grid, float x, float z)
{
    const float half = 0.5f * (float)(grid->side - 1);
    return sk_grid_sample(grid, (x + 1.0f) * half, (z + 1.0f) * half);
}

typedef struct {
    int column, row;
    size_t index;
    float x, z; /* from -1 to 1 */
} SkCell;

typedef void (*SkCellFunc)(const SkCell *cell, void *data);

/* Visits every sample of a grid of this side, on all cores. */
void sk_grid_visit(int side, SkCellFunc func, void *data);
