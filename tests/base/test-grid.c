#include "base/grid.h"
#include "support/scratch.h"

static void tilt(const SkCell *cell, void *data)
{
    ((SkGrid *)data)->values[cell->index] = 2.0f * cell->x - cell->z;
}

static void test_sampling_keeps_a_plane(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SkGrid) plane = sk_grid_new(9, &error);
    sk_grid_visit(9, tilt, plane);
    g_autoptr(SkGrid) resized = sk_grid_resample(plane, 14, &error);
    g_assert_cmpfloat_with_epsilon(sk_grid_lookup(resized, 0.31f, -0.77f), 1.39, 1e-5);
    g_assert_cmpfloat(sk_grid_lookup(resized, 5.0f, -5.0f), ==, 3.0f);
    g_assert_cmpfloat_with_epsilon(sk_grid_sample_smooth(plane, 5.2f, 2.4f), 1.0, 1e-5);
}

static void test_blur_has_its_radius(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SkGrid) grid = sk_grid_new(201, &error);
    memset(grid->values, 0, sk_grid_count(grid) * sizeof(float));
    sk_grid_row(grid, 100)[100] = 1.0f;
    sk_grid_blur(grid, 0.08f);
    double sum = 0.0, across = 0.0, down = 0.0;
    for (int z = -100; z <= 100; z++)
        for (int x = -100; x <= 100; x++) {
            const double value = sk_grid_at(grid, x + 100, z + 100);
            sum += value;
            across += value * x * x;
            down += value * z * z;
        }
    g_assert_cmpfloat_with_epsilon(sum, 1.0, 1e-3);
    g_assert_cmpfloat_with_epsilon(across, 64.0, 0.1);
    g_assert_cmpfloat_with_epsilon(down, 64.0, 0.1);
}

int main(int argc, char **argv)
{
    sk_test_init(&argc, &argv);
    g_test_add_func("/grid/sampling-keeps-a-plane", test_sampling_keeps_a_plane);
    g_test_add_func("/grid/blur-has-its-radius", test_blur_has_its_radius);
    return g_test_run();
}
