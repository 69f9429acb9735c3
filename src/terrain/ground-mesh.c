#include "terrain/ground-mesh.h"

static void put_vertex(SkSurface *surface, const SkGrid *heights, const SkCell *cell)
{
    const int x = cell->column, z = cell->row;
    sk_vec3_store(surface->positions, cell->index,
                  sk_vec3(cell->x, heights->values[cell->index], cell->z));
    if (surface->uvs) {
        surface->uvs[2 * cell->index] = 0.5f + 0.5f * cell->x;
        surface->uvs[2 * cell->index + 1] = 0.5f - 0.5f * cell->z;
    }
    if (surface->normals) {
        const vec3s normal = sk_vec3(sk_grid_at(heights, x - 1, z) - sk_grid_at(heights, x + 1, z),
                                     2.0f * sk_grid_cell(heights),
                                     sk_grid_at(heights, x, z - 1) - sk_grid_at(heights, x, z + 1));
        sk_vec3_store(surface->normals, cell->index, glms_vec3_normalize(normal));
    }
}

static void put_cell(uint32_t *indices, uint32_t near, uint32_t side)
{
    const uint32_t far = near + side, corners[6] = {near, far, far + 1, near, far + 1, near + 1};
    memcpy(indices, corners, sizeof corners);
}

typedef struct {
    const SkGrid *heights;
    SkSurface *surface;
} Meshing;

static void mesh_cell(const SkCell *cell, void *data)
{
    const Meshing *job = data;
    const int side = job->heights->side;
    put_vertex(job->surface, job->heights, cell);
    if (MAX(cell->column, cell->row) < side - 1)
        put_cell(job->surface->indices + 6 * (cell->index - cell->row), (uint32_t)cell->index,
                 (uint32_t)side);
}

/* With room at the end for more vertices and triangles. */
static SkSurface *mesh_with_room(const SkGrid *heights, SkSurfaceArrays arrays, uint32_t vertices,
                                 uint32_t triangles, GError **error)
{
    const uint32_t cells = (uint32_t)heights->side - 1;
    SkSurface *surface = sk_surface_new(SK_TRIANGLES, (uint32_t)sk_grid_count(heights) + vertices,
                                        6 * cells * cells + 3 * triangles, arrays, error);
    if (!surface)
        return NULL;
    sk_grid_visit(heights->side, mesh_cell, &(Meshing){heights, surface});
    surface->low = sk_grey(-1.0f);
    surface->high = sk_grey(1.0f);
    sk_grid_range(heights, &surface->low.y, &surface->high.y);
    return surface;
}

SkSurface *sk_ground_mesh_new(const SkGrid *heights, SkSurfaceArrays arrays, GError **error)
{
    return mesh_with_room(heights, arrays, 0, 0, error);
}

static gboolean holds_land(const SkGrid *heights, int left, int top, int size)
{
    for (int z = top; z <= top + size; z++)
        for (int x = left; x <= left + size; x++)
            if (sk_grid_row(heights, z)[x] > 0.0f)
                return TRUE;
    return FALSE;
}

static void put_land_last(SkSurface *surface, int side, const SkGrid *finest)
{
    const int size = (finest->side - 1) / (side - 1);
    uint32_t sea = 0, land = surface->index_count;
    for (int z = 0; z < side - 1; z++)
        for (int x = 0; x < side - 1; x++) {
            const gboolean is_land = holds_land(finest, x * size, z * size, size);
            land -= is_land ? 6 : 0;
            put_cell(surface->indices + (is_land ? land : sea), (uint32_t)(z * side + x),
                     (uint32_t)side);
            sea += is_land ? 0 : 6;
        }
    surface->batch_count = 2;
    surface->batches = g_renew(SkBatch, surface->batches, 2);
    surface->batches[0] = (SkBatch){.count = sea};
    surface->batches[1] = (SkBatch){.first = land, .count = surface->index_count - land};
}

SkSurface *sk_ground_mesh_chain(const SkGrid *heights, int side, int least_side,
                                SkSurfaceArrays arrays, GError **error)
{
    g_autoptr(SkSurface) finest = NULL;
    side = MIN(side, heights->side);
    for (SkSurface **link = &finest; !finest || side >= least_side; link = &(*link)->coarser) {
        g_autoptr(SkGrid) fewer = sk_grid_resample(heights, side, error);
        *link = fewer ? sk_ground_mesh_new(fewer, arrays, error) : NULL;
        if (!*link)
            return NULL;
        put_land_last(*link, side, heights);
        side = side / 2 + 1;
    }
    return g_steal_pointer(&finest);
}

/* The border's vertices in the order in which the ground's triangles pass them. */
static uint32_t border_vertex(uint32_t side, uint32_t step)
{
    const uint32_t last = side - 1, along = step % last;
    const uint32_t edges[4] = {along * side, last * side + along, (last - along) * side + last,
                               last - along};
    return edges[step / last % 4];
}

SkSurface *sk_ground_solid_new(const SkGrid *heights, float width, float base, GError **error)
{
    const uint32_t side = (uint32_t)heights->side, rim = 4 * (side - 1);
    SkSurface *solid = mesh_with_room(heights, 0, rim + 1, 3 * rim, error);
    if (!solid)
        return NULL;
    const uint32_t foot = side * side, centre = foot + rim;
    const float scale = 0.5f * width;
    for (size_t i = 0; i < foot; i++) {
        const vec3s at = sk_vec3_at(solid->positions, i);
        sk_vec3_store(solid->positions, i,
                      sk_vec3((1.0f + at.x) * scale, (1.0f - at.z) * scale,
                              (at.y - solid->low.y) * scale + base));
    }
    sk_vec3_store(solid->positions, centre, sk_vec3(scale, scale, 0.0f));
    for (uint32_t step = 0; step < rim; step++) {
        const uint32_t a = border_vertex(side, step), b = border_vertex(side, step + 1);
        const uint32_t under_a = foot + step, under_b = foot + (step + 1) % rim;
        const vec3s above = sk_vec3_at(solid->positions, a);
        sk_vec3_store(solid->positions, under_a, sk_vec3(above.x, above.y, 0.0f));
        const uint32_t corners[9] = {b, a, under_a, b, under_a, under_b, under_b, under_a, centre};
        memcpy(solid->indices + solid->index_count - (size_t)9 * (step + 1), corners,
               sizeof corners);
    }
    sk_surface_measure(solid);
    return solid;
}
