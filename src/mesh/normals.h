/* Normals for a mesh of triangles whose file gives none. */
#pragma once

#include "mesh/mesh.h"

/* By the right-hand rule; zero for a triangle without area. */
vec3s sk_triangle_normal(const float *positions, const uint32_t *corners);

/* Whether the faces mostly point toward the middle of the shape, which need not be closed. */
gboolean sk_mesh_is_inside_out(const SkMesh *mesh);

/* Gives each corner the sum of the unit normals of the faces round its vertex, as far as they
 * are joined by edges that bend no more than `crease_degrees` and lie in one smoothing group.
 * `vertices` stands in for the mesh's triangles, and says which corners share a vertex. The
 * caller frees the arrays of `normals`, also on failure. */
gboolean sk_mesh_compute_normals(const SkMesh *mesh, const uint32_t *vertices,
                                 double crease_degrees, SkAttribute *normals, GError **error);
