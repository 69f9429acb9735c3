/* Geometry ready to draw: one index for all of a corner's values, sorted into batches.
 * Filled by its maker, then immutable and shared between threads. */
#pragma once

#include "base/progress.h"
#include "mesh/mesh.h"

typedef struct {
    uint32_t first, count;   /* in `indices` */
    uint32_t material, part; /* the mesh's */
} SkBatch;

typedef struct SkSurface SkSurface;
struct SkSurface {
    uint64_t id;
    SkPrimitive primitive;
    uint32_t vertex_count;
    float *positions;
    float *normals;  /* unit length, or NULL */
    float *uvs;      /* or NULL */
    uint8_t *colors; /* sRGB and alpha, or NULL */
    uint32_t index_count;
    uint32_t *indices;
    uint32_t batch_count;
    SkBatch *batches;
    vec3s low, high;     /* the bounding box */
    gboolean inside_out; /* faces point against the right-hand rule */
    gboolean solid;      /* one closed shell: from outside, no face's back can be seen */
    SkSurface *coarser;  /* the same shape with fewer primitives, owned; or NULL */
};

typedef enum {
    SK_SURFACE_NORMALS = 1 << 0,
    SK_SURFACE_UVS = 1 << 1,
    SK_SURFACE_COLORS = 1 << 2,
} SkSurfaceArrays;

/* Allocates positions, indices and the other arrays asked for, uninitialised, as one batch. */
SkSurface *sk_surface_new(SkPrimitive primitive, uint32_t vertex_count, uint32_t index_count,
                          SkSurfaceArrays arrays, GError **error);
SkSurface *sk_surface_ref(SkSurface *surface);
void sk_surface_unref(SkSurface *surface);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SkSurface, sk_surface_unref)

/* Sets the bounding box from the positions. */
void sk_surface_measure(SkSurface *surface);

/* The finest of the surface and its coarser ones within `primitives`, or else the coarsest. */
const SkSurface *sk_surface_within(const SkSurface *surface, uint32_t primitives);

static inline uint32_t sk_surface_primitives(const SkSurface *surface)
{
    return surface->index_count / surface->primitive;
}
