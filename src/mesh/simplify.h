/* Stand-ins for a large surface, for moving frames and for light that varies slowly. */
#pragma once

#include "mesh/surface.h"

/* Gives a surface that is not yet shared its chain of coarser ones. They keep its materials,
 * parts and colours; where a texture's seams cannot be kept, it becomes vertex colours. */
gboolean sk_surface_add_coarser(SkSurface *surface, const GArray *materials, SkProgress *progress,
                                GError **error);
