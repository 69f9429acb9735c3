/* Normals for a mesh of triangles whose file gives none. */
#pragma once

#include "mesh/mesh.h"

/* Gives each corner the sum of the unit normals of the faces round its vertex, as far as they
 * are joined by edges that bend no more than `crease_degrees` and lie in one smoothing group.
 * `vertices` stands in for the mesh's triangles, and says which corners share a vertex. The
 * caller supplies normals->corners, and frees normals->values, also on failure. */
gboolean sk_mesh_compute_normals(const SkMesh *mesh, const uint32_t *vertices,
                                 double crease_degrees, SkAttribute *normals, GError **error);
