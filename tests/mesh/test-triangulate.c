#include "mesh/ear-clip.h"
#include "mesh/triangulate.h"
#include "support/scratch.h"

/* The triangles cover the outline exactly if their unsigned areas add up to its area. It is tried
 * in each plane, both ways round, and from each of its first corners. */
static void assert_covers(const SkPoint2 *outline, uint32_t count)
{
    double area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += sk_turn(outline[0], outline[i - 1], outline[i]) / 2;
    for (uint32_t start = 0; start < (count < 100 ? count : 1); start++) {
        g_autoptr(SkMesh) mesh = sk_mesh_new();
        mesh->vertex_count = count;
        mesh->triangle_count = count - 2;
        mesh->precise = g_new0(double, (size_t)count * 3);
        mesh->triangles = g_new0(uint32_t, (size_t)count * 3);
        for (size_t i = 0; i < count; i++) {
            const SkPoint2 point = outline[(start + (start % 2 ? count - i : i)) % count];
            mesh->precise[3 * i + start % 3] = point.x;
            mesh->precise[3 * i + (start + 1) % 3] = point.y;
            mesh->triangles[3 * i + 1] = i + 1;
            mesh->triangles[3 * i + 2] = i + 2;
        }
        g_autoptr(GError) error = NULL;
        g_assert_true(sk_mesh_triangulate(mesh, &(SkPolygon){0, count}, 1, NULL, &error));
        sk_mesh_finish(mesh);
        g_assert_cmpfloat_with_epsilon(mesh->area, area, area * 1e-9);
    }
}

#define COVERS(...)                                                                                \
    assert_covers((SkPoint2[]){__VA_ARGS__}, sizeof((SkPoint2[]){__VA_ARGS__}) / sizeof(SkPoint2))

static void test_awkward_outlines(void)
{
    /* A bridged hole; two holes; straight and repeated corners; a spike; squares that touch. */
    COVERS({0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1});
    COVERS({0, 0}, {7, 0}, {7, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {4, 2}, {5, 2}, {5, 1},
           {4, 1}, {4, 2}, {2, 2}, {2, 1}, {1, 1});
    COVERS({0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}, {0, 0});
    COVERS({0, 0}, {4, 0}, {4, 2}, {1, 2}, {4, 2}, {4, 4}, {6, 6}, {4, 4}, {0, 4});
    COVERS({0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1});
}

static void test_random_rings(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 200; trial++) {
        SkPoint2 points[64] = {0};
        uint32_t count = 0;
        for (int ring = 0; ring < 2; ring++) {
            const uint32_t first = count, corners = g_rand_int_range(random, 6, 30);
            for (uint32_t i = 0; i < corners; i++) {
                const double angle = (ring ? -2 : 2) * G_PI * i / corners;
                const double radius = g_rand_double_range(random, ring ? 8 : 40, ring ? 30 : 99);
                points[count++] =
                    (SkPoint2){round(radius * cos(angle)), round(radius * sin(angle))};
            }
            points[count] = points[first];
            count++;
        }
        assert_covers(points, count);
    }
}

static void test_long_spiral(void)
{
    const uint32_t count = 20000;
    g_autofree SkPoint2 *points = g_new0(SkPoint2, count);
    for (uint32_t i = 0; i < count; i++) {
        const double angle = 0.05 * MIN(i, count - 1 - i),
                     radius = angle + (i < count / 2 ? 13 : 10);
        points[i] = (SkPoint2){radius * cos(angle), radius * sin(angle)};
    }
    assert_covers(points, count);
}

static void test_tangle_uses_every_corner(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    SkPoint2 points[500];
    uint32_t triangles[3 * 498], uses[500] = {0};
    for (int i = 0; i < 500; i++)
        points[i] = (SkPoint2){g_rand_double(random), g_rand_double(random)};
    g_auto(SkBuffer) scratch = {0};
    g_assert_true(sk_ear_clip(points, 500, triangles, &scratch, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(triangles); i++)
        uses[triangles[i]]++;
    for (int i = 0; i < 500; i++)
        g_assert_cmpuint(uses[i], >, 0);
}

int main(int argc, char **argv)
{
    sk_test_init(&argc, &argv);
    g_test_add_func("/triangulate/awkward-outlines", test_awkward_outlines);
    g_test_add_func("/triangulate/random-rings", test_random_rings);
    g_test_add_func("/triangulate/long-spiral", test_long_spiral);
    g_test_add_func("/triangulate/tangle-uses-every-corner", test_tangle_uses_every_corner);
    return g_test_run();
}
