/* Which side of a mesh is its outside. */
#pragma once

#include "mesh/mesh.h"

/* Whether the faces mostly point toward the middle of the shape, which need not be closed. */
gboolean sk_mesh_is_inside_out(const SkMesh *mesh);

/* Whether each edge has a twin that runs the other way. `vertices` stands in for the triangles. */
gboolean sk_mesh_is_closed(const SkMesh *mesh, const uint32_t *vertices);

/* Whether all the faces hang together. FALSE also where there is no memory to tell. */
gboolean sk_mesh_is_one_shell(const SkMesh *mesh, const uint32_t *vertices);
