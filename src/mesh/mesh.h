/* A shape as its file gives it. Its maker fills it in and calls sk_mesh_finish(); from then on it
 * is immutable and shared between threads. The mesh frees each array with g_free(). */
#pragma once

#include "mesh/material.h"

#define SK_NO_INDEX UINT32_MAX

/* The most vertices, and the most triangles or lines, in one mesh. */
#define SK_MAX_ELEMENTS 1000000000u
#define SK_MAX_COORDINATE 1e30

/* The value is the number of corners. */
typedef enum {
    SK_POINTS = 1,
    SK_LINES = 2,
    SK_TRIANGLES = 3,
} SkPrimitive;

/* Consecutive triangles that share these values. */
typedef struct {
    uint32_t first, count;
    uint32_t material, part;
    uint32_t smoothing; /* triangles share computed normals within one group; 0 is faceted */
} SkRun;

/* Values that a corner picks for itself: normals or texture coordinates. */
typedef struct {
    float *values; /* finite; NULL where the file has none */
    uint32_t count;
    /* One for each entry of the mesh's `triangles`, below `count` or SK_NO_INDEX for none.
     * NULL where there is a value for each vertex and corners use their vertex's. */
    uint32_t *corners;
} SkAttribute;

typedef struct {
    double origin[3]; /* the file's coordinates are origin + position */
    uint32_t vertex_count;
    float *positions; /* x y z, finite */
    /* A maker may give the file's coordinates here instead. sk_mesh_finish() measures them,
     * chooses `origin`, fills `positions` and frees them. */
    double *precise;
    uint32_t listed_vertices; /* the file's count, where that is not `vertex_count`; or 0 */
    uint8_t *colors;          /* sRGB and alpha for each vertex, or NULL */
    SkAttribute normals;      /* x y z, of any length; a zero one counts as none */
    SkAttribute uvs;          /* u v */

    uint32_t triangle_count;
    uint32_t *triangles; /* three vertices each */
    /* Only without triangles: two vertices each. With neither, the vertices are points. */
    uint32_t line_count;
    uint32_t *lines;
    gboolean unwelded; /* the format repeats a vertex for each face, as STL does */

    uint32_t run_count;
    SkRun *runs;       /* cover the triangles in order */
    GArray *materials; /* SkMaterial: those in use; lines and points use the first */
    GPtrArray *parts;  /* UTF-8 names, which may be empty */

    /* In the file's coordinates. The box covers what faces use, or all vertices without faces. */
    double bounds[2][3];
    double area;
} SkMesh;

SkMesh *sk_mesh_new(void);
SkMesh *sk_mesh_ref(SkMesh *mesh);
void sk_mesh_unref(SkMesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SkMesh, sk_mesh_unref)

/* Measures `bounds` and `area`, and supplies a run, material and part where there is none. */
void sk_mesh_finish(SkMesh *mesh);

/* `bounds` in the coordinates of `positions`. */
void sk_mesh_local_bounds(const SkMesh *mesh, vec3s *low, vec3s *high);

/* For its maker, after sk_mesh_finish(): moves `origin` to a shape that lies far from it. */
void sk_mesh_recentre(SkMesh *mesh);

/* Supplies a run, material and part where there is none. */
void sk_mesh_supply_defaults(SkMesh *mesh);

/* FALSE, with an error, past SK_MAX_ELEMENTS. */
gboolean sk_mesh_check_counts(uint64_t vertices, uint64_t primitives, GError **error);

/* A vertex less `origin`, before or after sk_mesh_finish(). */
static inline void sk_mesh_point(const SkMesh *mesh, size_t vertex, double point[3])
{
    for (size_t axis = 0; axis < 3; axis++)
        point[axis] =
            mesh->precise ? mesh->precise[3 * vertex + axis] : mesh->positions[3 * vertex + axis];
}

/* How many positions the file lists. */
static inline uint32_t sk_mesh_listed_vertices(const SkMesh *mesh)
{
    return mesh->listed_vertices > 0 ? mesh->listed_vertices : mesh->vertex_count;
}
