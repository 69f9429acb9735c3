#include "mesh/solid.h"

#include "base/disjoint-sets.h"
#include "base/parallel.h"
#include "mesh/area-vector.h"

#include <stdatomic.h>

#define SAMPLED_FACES 40000
/* A ball has 0.28 and a coin about 0.05; a sample errs by about 0.002. */
#define CLEAR_BULK 0.03

/* The flux of (point - centroid), which is three times a closed shape's volume, over area^1.5.
 * Of each `stride` faces one counts. Sets how far the shape is from closed, from 0 to 1. */
static double measure_bulk(const SkMesh *mesh, size_t stride, double *openness)
{
    const float *anchor = mesh->positions + (size_t)3 * mesh->triangles[0];
    double opening[3] = {0}, moment[3] = {0}, flux = 0.0, area = 0.0;
    for (size_t block = 0; block < mesh->triangle_count / stride; block++) {
        /* Not always the first, which may be the same side of a repeated part. */
        const size_t face = block * stride + ((block * 0x9e3779b9u & 0xffffffffu) * stride >> 32);
        const uint32_t *corners = mesh->triangles + 3 * face;
        double normal[3];
        sk_area_vector(mesh->positions, corners, normal);
        const double size = sqrt(sk_dot(normal, normal));
        for (size_t axis = 0; axis < 3; axis++) {
            const float *along = mesh->positions + axis;
            const double centre = ((double)along[(size_t)3 * corners[0]] +
                                   along[(size_t)3 * corners[1]] + along[(size_t)3 * corners[2]]) *
                                      (1.0 / 3.0) -
                                  anchor[axis];
            opening[axis] += normal[axis];
            moment[axis] += centre * size;
            flux += normal[axis] * centre;
        }
        area += size;
    }
    if (area <= 0.0)
        return 0.0;
    *openness = sqrt(sk_dot(opening, opening)) / area;
    return (flux - sk_dot(opening, moment) / area) / (area * sqrt(area * stride / 2.0));
}

gboolean sk_mesh_is_inside_out(const SkMesh *mesh)
{
    const size_t stride = MAX(mesh->triangle_count / SAMPLED_FACES, 1);
    double openness = 0.0, bulk = measure_bulk(mesh, stride, &openness);
    if (stride > 1 && fabs(bulk) < CLEAR_BULK + 0.05 * openness)
        bulk = measure_bulk(mesh, 1, &openness);
    /* The more open the shape, the more clearly negative it must be: a nearly flat sheet has no
     * inside, and is left as it is. */
    return bulk < -(0.028 * openness + 1e-7);
}

/* A hash of the edge that its twin, which runs the other way, cancels. */
static uint64_t weigh_edge(uint64_t from, uint64_t to)
{
    const uint64_t mixed = (MIN(from, to) << 32 | MAX(from, to)) * 0x9e3779b97f4a7c15u;
    return (mixed ^ mixed >> 32) * mixed * (uint64_t)((from < to) - (from > to));
}

typedef struct {
    const uint32_t *vertices;
    atomic_uint_fast64_t balance;
} Edges;

static void weigh_edges(size_t begin, size_t end, void *data)
{
    Edges *edges = data;
    uint64_t balance = 0;
    for (const uint32_t *face = edges->vertices + 3 * begin; face < edges->vertices + 3 * end;
         face += 3)
        balance += weigh_edge(face[0], face[1]) + weigh_edge(face[1], face[2]) +
                   weigh_edge(face[2], face[0]);
    edges->balance += balance;
}

gboolean sk_mesh_is_closed(const SkMesh *mesh, const uint32_t *vertices)
{
    Edges edges = {.vertices = vertices};
    sk_parallel_for(mesh->triangle_count, 65536, weigh_edges, &edges);
    return edges.balance == 0;
}

gboolean sk_mesh_is_one_shell(const SkMesh *mesh, const uint32_t *vertices)
{
    g_autoptr(GError) error = NULL;
    g_autofree uint32_t *parents = sk_sets_new(mesh->vertex_count, &error);
    if (!parents)
        return FALSE;
    const uint32_t *end = vertices + (size_t)3 * mesh->triangle_count;
    for (const uint32_t *face = vertices; face < end; face += 3) {
        sk_sets_join(parents, face[0], face[1]);
        sk_sets_join(parents, face[0], face[2]);
    }
    /* An unused vertex is a set of its own, and no shell. */
    const uint32_t shell = sk_sets_find(parents, vertices[0]);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        if (parents[vertex] != vertex && sk_sets_find(parents, vertex) != shell)
            return FALSE;
    return TRUE;
}
