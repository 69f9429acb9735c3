/* Triangles over a grid of heights. */
#pragma once

#include "base/grid.h"
#include "mesh/surface.h"

/* A vertex for each sample, in the grid's order, and two triangles a cell that face up.
 * Colours, if asked for, are left to the caller. */
SkSurface *sk_ground_mesh_new(const SkGrid *heights, SkSurfaceArrays arrays, GError **error);
