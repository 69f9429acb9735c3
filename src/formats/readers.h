/* One reader for each format. Each returns a mesh that is yet to be finished. */
#pragma once

#include "formats/reading.h"
#include "mesh/mesh.h"

typedef SkMesh *SkReader(SkSource *source, SkReading *reading, GError **error);

/* Whether a file of `size` bytes that starts with `head` is of one format, whatever its name. */
typedef gboolean SkRecogniser(SkText head, uint64_t size);

SkReader sk_obj_read, sk_stl_read, sk_ply_read, sk_off_read, sk_sphere_read, sk_import_read;
SkRecogniser sk_obj_recognise, sk_stl_recognise, sk_ply_recognise, sk_off_recognise,
    sk_sphere_recognise;
