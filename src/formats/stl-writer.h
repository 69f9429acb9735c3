#pragma once

#include "mesh/surface.h"

#include <stdio.h>

/* Binary STL. Fails only when cancelled; the stream's errors are its owner's. */
gboolean sk_stl_write(const SkSurface *surface, FILE *stream, SkProgress *progress, GError **error);
