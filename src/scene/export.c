#include "scene/export.h"

#include "base/error.h"
#include "base/output.h"
#include "formats/obj-writer.h"
#include "terrain/fractal.h"
#include "terrain/ground-mesh.h"

gboolean sk_export_island(const SkOptions *options, const SkExport *target, SkProgress *progress,
                          GError **error)
{
    if (!g_str_has_suffix(target->path, ".obj")) {
        g_set_error(error, SK_ERROR, SK_ERROR_USAGE, "%s: only .obj is written", target->path);
        return FALSE;
    }
    const SkRecipe recipe = {options->level,  options->seed,      options->roughness,
                             options->height, options->sea_level, options->erosion};
    g_autoptr(SkOutput) output = sk_output_open(target->path, error);
    g_autoptr(SkGrid) heights = output ? sk_fractal_new(&recipe, error) : NULL;
    g_autoptr(SkSurface) surface = heights ? sk_ground_mesh_new(heights, 0, error) : NULL;
    return surface && sk_obj_write(surface, sk_output_stream(output), progress, error) &&
           sk_output_commit(output, error);
}
