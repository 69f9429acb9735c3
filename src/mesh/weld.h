#pragma once

#include "mesh/mesh.h"

/* For each vertex, the lowest-numbered one at the same place. Free with g_free(). */
uint32_t *sk_weld_positions(const float *positions, uint32_t count, GError **error);
