#pragma once

#include "mesh/surface.h"

#include <stdio.h>

/* Positions and triangles only. Fails only when cancelled; the stream's errors are its owner's. */
gboolean sk_obj_write(const SkSurface *surface, FILE *stream, SkProgress *progress, GError **error);
