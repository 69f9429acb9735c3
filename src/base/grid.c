#include "base/grid.h"

#include "base/memory.h"
#include "base/parallel.h"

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
