#include "base/grid.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <math.h>

SkGrid *sk_grid_new(int side, GError **error)
{
    g_assert(side >= 2);
    float *values = sk_new(float, (size_t)side *(size_t)side, error);
    if (!values)
        return NULL;
    SkGrid *grid = g_new(SkGrid, 1);
    *grid = (SkGrid){side, values};
    return grid;
}

void sk_grid_free(SkGrid *grid)
{
    g_free(grid->values);
    g_free(grid);
}

typedef struct {
    const SkGrid *from;
    SkGrid *to;
} Resampling;

static void resample_rows(size_t begin, size_t end, void *data)
{
    const Resampling *job = data;
    const double step = (job->from->side - 1.0) / (job->to->side - 1.0);
    for (int z = (int)begin; z < (int)end; z++) {
        float *row = sk_grid_row(job->to, z);
        for (int x = 0; x < job->to->side; x++)
            row[x] = sk_grid_sample(job->from, (float)(x * step), (float)(z * step));
    }
}

SkGrid *sk_grid_resample(const SkGrid *grid, int side, GError **error)
{
    Resampling job = {grid, sk_grid_new(side, error)};
    if (job.to)
        sk_parallel_for((size_t)side, 128, resample_rows, &job);
    return job.to;
}

typedef struct {
    SkGrid *grid;
    float keep; /* how much of the running value outlasts a step */
} Blur;

/* Smooths `lanes` lines at once, there and back, twice. */
static void blur_lines(const Blur *blur, float *first, size_t step, size_t lanes, size_t lane_step)
{
    const size_t last = (size_t)blur->grid->side - 1;
    const float keep = blur->keep;
    for (int pass = 0; pass < 4; pass++)
        for (size_t i = 1; i <= last; i++) {
            float *now = first + (pass % 2 ? last - i : i) * step;
            const float *before = pass % 2 ? now + step : now - step;
            for (size_t k = 0; k < lanes * lane_step; k += lane_step) {
                const float value = now[k] + (before[k] - now[k]) * keep;
                now[k] = ABS(value) < 1e-20f ? 0.0f : value; /* subnormals are slow */
            }
        }
}

static void blur_rows(size_t begin, size_t end, void *data)
{
    const Blur *blur = data;
    blur_lines(blur, sk_grid_row(blur->grid, (int)begin), 1, end - begin, (size_t)blur->grid->side);
}

static void blur_columns(size_t begin, size_t end, void *data)
{
    const Blur *blur = data;
    blur_lines(blur, blur->grid->values + begin, (size_t)blur->grid->side, end - begin, 1);
}

void sk_grid_blur(SkGrid *grid, float radius)
{
    /* Each of the four passes has a variance of keep / (1 - keep)^2. */
    const float cells = radius / sk_grid_cell(grid), variance = cells * cells / 4.0f;
    Blur blur = {grid, 1.0f + (1.0f - sqrtf(1.0f + 4.0f * variance)) / (2.0f * variance)};
    sk_parallel_for((size_t)grid->side, 8, blur_rows, &blur);
    sk_parallel_for((size_t)grid->side, 256, blur_columns, &blur);
}

/* Catmull-Rom, for the four samples round a place that is `past` the second. */
static inline void spline_weights(float past, float weights[4])
{
    const float t = CLAMP(past, 0.0f, 1.0f), rest = 1.0f - t;
    weights[0] = -0.5f * t * rest * rest;
    weights[1] = 1.0f + t * t * (1.5f * t - 2.5f);
    weights[2] = 1.0f + rest * rest * (1.5f * rest - 2.5f);
    weights[3] = -0.5f * rest * t * t;
}

float sk_grid_sample_smooth(const SkGrid *grid, float column, float row)
{
    const int left = CLAMP((int)column, 1, grid->side - 3),
              top = CLAMP((int)row, 1, grid->side - 3);
    float across[4], down[4], sums[4] = {0};
    spline_weights(column - (float)left, across);
    spline_weights(row - (float)top, down);
    for (int z = 0; z < 4; z++)
        for (int x = 0; x < 4; x++)
            sums[x] += down[z] * sk_grid_row(grid, top - 1 + z)[left - 1 + x];
    return sums[0] * across[0] + sums[1] * across[1] + sums[2] * across[2] + sums[3] * across[3];
}

typedef struct {
    int side;
    SkCellFunc func;
    void *data;
} Visit;

static void visit_rows(size_t begin, size_t end, void *data)
{
    const Visit *visit = data;
    const float size = 2.0f / (float)(visit->side - 1);
    SkCell cell = {.index = begin * (size_t)visit->side};
    for (cell.row = (int)begin; cell.row < (int)end; cell.row++) {
        cell.z = (float)cell.row * size - 1.0f;
        for (cell.column = 0; cell.column < visit->side; cell.column++, cell.index++) {
            cell.x = (float)cell.column * size - 1.0f;
            visit->func(&cell, visit->data);
        }
    }
}

void sk_grid_visit(int side, SkCellFunc func, void *data)
{
    sk_parallel_for((size_t)side, 32, visit_rows, &(Visit){side, func, data});
}

void sk_grid_range(const SkGrid *grid, float *lowest, float *highest)
{
    float low = grid->values[0], high = low;
    for (size_t i = 1; i < sk_grid_count(grid); i++) {
        low = MIN(low, grid->values[i]);
        high = MAX(high, grid->values[i]);
    }
    *lowest = low;
    *highest = high;
}
