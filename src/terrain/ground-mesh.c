#include "terrain/ground-mesh.h"

#include "base/parallel.h"

typedef struct {
    const SkGrid *heights;
    SkSurface *surface;
} Meshing;

static void put_vertex(const Meshing *job, int x, int z)
{
    const SkGrid *heights = job->heights;
    const float last = (float)(heights->side - 1), u = (float)x / last, v = (float)z / last;
    const size_t vertex = (size_t)z * heights->side + x;
    sk_vec3_store(job->surface->positions, vertex,
                  sk_vec3(2.0f * u - 1.0f, heights->values[vertex], 2.0f * v - 1.0f));
    if (job->surface->uvs) {
        job->surface->uvs[2 * vertex] = u;
        job->surface->uvs[2 * vertex + 1] = 1.0f - v;
    }
    if (job->surface->normals) {
        const vec3s normal =
            sk_vec3(sk_grid_at(heights, x - 1, z) - sk_grid_at(heights, x + 1, z), 4.0f / last,
                    sk_grid_at(heights, x, z - 1) - sk_grid_at(heights, x, z + 1));
        sk_vec3_store(job->surface->normals, vertex, glms_vec3_normalize(normal));
    }
}

static void put_cell(const Meshing *job, uint32_t x, uint32_t z)
{
    const uint32_t side = (uint32_t)job->heights->side, near = z * side + x, far = near + side;
    const uint32_t corners[6] = {near, far, far + 1, near, far + 1, near + 1};
    memcpy(job->surface->indices + 6 * ((size_t)z * (side - 1) + x), corners, sizeof corners);
}

static void mesh_rows(size_t begin, size_t end, void *data)
{
    const Meshing *job = data;
    const int last = job->heights->side - 1;
    for (int z = (int)begin; z < (int)end; z++)
        for (int x = 0; x <= last; x++) {
            put_vertex(job, x, z);
            if (x < last && z < last)
                put_cell(job, (uint32_t)x, (uint32_t)z);
        }
}

SkSurface *sk_ground_mesh_new(const SkGrid *heights, SkSurfaceArrays arrays, GError **error)
{
    const uint32_t cells = (uint32_t)heights->side - 1;
    Meshing job = {heights, sk_surface_new(SK_TRIANGLES, (uint32_t)sk_grid_count(heights),
                                           6 * cells * cells, arrays, error)};
    if (job.surface) {
        sk_parallel_for((size_t)heights->side, 64, mesh_rows, &job);
        sk_surface_measure(job.surface);
    }
    return job.surface;
}
