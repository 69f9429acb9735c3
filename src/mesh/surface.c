#include "mesh/surface.h"

#include "base/identity.h"
#include "base/memory.h"

SkSurface *sk_surface_new(SkPrimitive primitive, uint32_t vertex_count, uint32_t index_count,
                          SkSurfaceArrays arrays, GError **error)
{
    g_autoptr(SkSurface) surface = g_atomic_rc_box_new0(SkSurface);
    surface->id = sk_identity_next();
    surface->primitive = primitive;
    surface->vertex_count = vertex_count;
    surface->index_count = index_count;
    surface->batch_count = 1;
    surface->batches = g_new0(SkBatch, 1);
    surface->batches[0].count = index_count;
    surface->positions = sk_alloc(vertex_count, 3 * sizeof(float), error);
    if (arrays & SK_SURFACE_NORMALS)
        surface->normals = sk_alloc(vertex_count, 3 * sizeof(float), error);
    if (arrays & SK_SURFACE_UVS)
        surface->uvs = sk_alloc(vertex_count, 2 * sizeof(float), error);
    if (arrays & SK_SURFACE_COLORS)
        surface->colors = sk_alloc(vertex_count, 4, error);
    surface->indices = sk_new(uint32_t, index_count, error);
    return surface->indices ? g_steal_pointer(&surface) : NULL;
}

SkSurface *sk_surface_ref(SkSurface *surface)
{
    return g_atomic_rc_box_acquire(surface);
}

static void clear(void *data)
{
    SkSurface *surface = data;
    g_free(surface->positions);
    g_free(surface->uvs);
    g_free(surface->colors);
    g_free(surface->indices);
    g_free(surface->normals);
    g_free(surface->batches);
    g_clear_pointer(&surface->coarser, sk_surface_unref);
}

void sk_surface_unref(SkSurface *surface)
{
    g_atomic_rc_box_release_full(surface, clear);
}

void sk_surface_measure(SkSurface *surface)
{
    surface->low = sk_grey(FLT_MAX);
    surface->high = sk_grey(-FLT_MAX);
    for (size_t i = 0; i < surface->vertex_count; i++) {
        surface->low = glms_vec3_minv(surface->low, sk_vec3_at(surface->positions, i));
        surface->high = glms_vec3_maxv(surface->high, sk_vec3_at(surface->positions, i));
    }
}

const SkSurface *sk_surface_within(const SkSurface *surface, uint32_t primitives)
{
    while (surface->coarser && sk_surface_primitives(surface) > primitives)
        surface = surface->coarser;
    return surface;
}
