/* Assertions about meshes, for the readers' tests and fuzz targets. */
#pragma once

#include "mesh/mesh.h"

/* All that mesh/mesh.h promises of a finished mesh. */
void sk_assert_mesh_sound(const SkMesh *mesh);

void sk_assert_meshes_equal(const SkMesh *a, const SkMesh *b);
