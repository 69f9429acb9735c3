/* Several meshes as one. */
#pragma once

#include "base/progress.h"
#include "mesh/mesh.h"
#include "mesh/transform.h"

typedef struct {
    const SkMesh *mesh; /* with its defaults supplied; finished or not */
    SkTransform transform;
    /* Of its part, or put before the names of its parts. Neighbours that share this very pointer
     * share the part. */
    const char *name;
} SkPlacement;

/* A mesh that is yet to be finished. Mirrored placements keep their outside out, and equal
 * materials become one. Where any mesh has triangles, the lines of others are left out. */
SkMesh *sk_mesh_merge(const SkPlacement *placements, size_t count, SkProgress *progress,
                      GError **error);
