#include "mesh/solid.h"

#include "base/disjoint-sets.h"
#include "mesh/area-vector.h"

gboolean sk_mesh_is_inside_out(const SkMesh *mesh)
{
    const float *anchor = mesh->positions + (size_t)3 * mesh->triangles[0];
    double opening[3] = {0}, moment[3] = {0}, flux = 0.0, area = 0.0;
    for (size_t face = 0; face < mesh->triangle_count; face++) {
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
    /* The flux of (point - centroid) is a closed shape's volume. The more open the shape, the more
     * clearly negative it must be: a nearly flat sheet has no inside, and is left as it is. */
    const double doubt = 0.02 * sqrt(sk_dot(opening, opening)) + 1e-7 * area;
    return area > 0.0 && flux - sk_dot(opening, moment) / area < -doubt * sqrt(area);
}

static uint64_t hash_edge(uint64_t from, uint64_t to)
{
    const uint64_t mixed = (from << 32 | to) * 0x9e3779b97f4a7c15u;
    return (mixed ^ mixed >> 32) * mixed;
}

/* Where each edge has a twin that runs the other way, their hashes cancel. */
static gboolean is_closed(const uint32_t *vertices, size_t triangle_count)
{
    uint64_t balance = 0;
    for (const uint32_t *face = vertices; face < vertices + 3 * triangle_count; face += 3)
        for (int k = 0; k < 3; k++)
            balance +=
                hash_edge(face[k], face[(k + 1) % 3]) - hash_edge(face[(k + 1) % 3], face[k]);
    return balance == 0;
}

gboolean sk_mesh_is_one_solid(const SkMesh *mesh, const uint32_t *vertices)
{
    g_autoptr(GError) error = NULL;
    g_autofree uint32_t *parents =
        is_closed(vertices, mesh->triangle_count) ? sk_sets_new(mesh->vertex_count, &error) : NULL;
    if (!parents)
        return FALSE;
    const uint32_t *end = vertices + (size_t)3 * mesh->triangle_count;
    for (const uint32_t *face = vertices; face < end; face += 3) {
        sk_sets_join(parents, face[0], face[1]);
        sk_sets_join(parents, face[0], face[2]);
    }
    const uint32_t shell = sk_sets_find(parents, vertices[0]);
    for (const uint32_t *face = vertices; face < end; face += 3)
        if (sk_sets_find(parents, face[0]) != shell)
            return FALSE;
    return TRUE;
}
