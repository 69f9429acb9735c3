/* Cutting polygons into triangles. */
#pragma once

#include "base/progress.h"
#include "mesh/mesh.h"

/* A polygon that a mesh holds, for now, as a fan of `corners` - 2 triangles. */
typedef struct {
    uint32_t first_triangle, corners;
} SkPolygon;

/* Cuts anew each fan that does not cover its polygon exactly, and reorders the corners of normals
 * and texture coordinates to match. A polygon may be concave, and may reach its holes by bridges.
 * One that crosses itself still gets its number of triangles. */
gboolean sk_mesh_triangulate(SkMesh *mesh, const SkPolygon *polygons, size_t count,
                             SkProgress *progress, GError **error);
