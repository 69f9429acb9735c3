/* Which side of a mesh is its outside. */
#pragma once

#include "mesh/mesh.h"

/* Whether the faces mostly point toward the middle of the shape, which need not be closed. */
gboolean sk_mesh_is_inside_out(const SkMesh *mesh);

/* Whether the faces make one closed shell, all wound alike. `vertices` stands in for the mesh's
 * triangles. FALSE also where there is no memory to tell. */
gboolean sk_mesh_is_one_solid(const SkMesh *mesh, const uint32_t *vertices);
