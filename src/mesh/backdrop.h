#pragma once

#include "mesh/surface.h"

/* Whether a ground or a wall is part of the surface: near one side of its box, faces that look
 * inward cover half of that side. */
gboolean sk_surface_has_backdrop(const SkSurface *surface);
