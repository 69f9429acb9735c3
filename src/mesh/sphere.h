#pragma once

#include "mesh/mesh.h"

/* A unit sphere wound outward: a double pyramid on `sides` sides, whose triangles are split in
 * four `splits` times. */
SkMesh *sk_sphere_new(unsigned sides, unsigned splits);
