#include "scene/island-scene.h"

#include "scene/builder.h"
#include "terrain/fractal.h"
#include "terrain/ground-mesh.h"

#include <glib/gi18n.h>

struct SkIsland {
    SkRecipe recipe;
    SkSurface *surface;
};

static SkRecipe recipe_of(const SkOptions *options)
{
    return (SkRecipe){options->level,  options->seed,      options->roughness,
                      options->height, options->sea_level, options->erosion};
}

SkIsland *sk_island_make(const SkIsland *previous, const SkOptions *options, SkPurpose purpose,
                         SkProgress *progress, GError **error)
{
    const SkRecipe recipe = recipe_of(options);
    g_autoptr(SkGrid) heights = sk_fractal_new(&recipe, error);
    SkSurface *surface =
        heights ? sk_ground_mesh_new(heights, SK_SURFACE_NORMALS | SK_SURFACE_COLORS, error) : NULL;
    if (!surface)
        return NULL;
    for (size_t i = 0; i < surface->vertex_count; i++) {
        const uint8_t rise = (uint8_t)CLAMP(heights->values[i] * 400.0f, 0.0f, 200.0f);
        memcpy(surface->colors + 4 * i, (uint8_t[]){50 + rise, 150 + rise / 2, 50 + rise, 255}, 4);
    }
    SkIsland *island = g_new(SkIsland, 1);
    *island = (SkIsland){recipe, surface};
    return island;
}

SkGap sk_island_gap(const SkIsland *island, const SkOptions *options)
{
    const SkRecipe recipe = recipe_of(options);
    return memcmp(&recipe, &island->recipe, sizeof recipe) == 0 ? SK_GAP_NONE : SK_GAP_PREVIEW;
}

void sk_island_unref(SkIsland *island)
{
    sk_surface_unref(island->surface);
    g_free(island);
}

void sk_island_scene_build(SkScene *scene, const SkIsland *island, const SkOptions *options)
{
    sk_scene_orbit(scene, options, sk_grey(0.0f), sk_vec3(0.0f, 1.0f, 0.0f), 3.0f, 40.0f);
    scene->ambient = scene->ambient_below = sk_grey(0.3f);
    sk_scene_add_light(scene, options, _("Sun"),
                       (SkLight){.position = {{-0.6f, 0.64f, 0.48f, 0.0f}},
                                 .diffuse = sk_grey(0.9f),
                                 .casts_shadow = TRUE});
    SkDrawable *ground =
        sk_scene_add(scene, options, SK_KIND_SURFACE, island->surface, glms_mat4_identity());
    ground->material.ambient = ground->material.diffuse = sk_grey(1.0f);
    ground->casts_shadow = TRUE;
    SkDrawable *sea =
        sk_scene_add(scene, options, SK_KIND_SURFACE, sk_unit_square(), glms_mat4_identity());
    sea->material.ambient = sea->material.diffuse = sk_vec3(0.1f, 0.3f, 0.8f);
}

void sk_island_starting_values(SkOptions *options)
{
    if (options->style == SK_STYLE_CLASSIC) {
        options->shading = SK_SHADING_FLAT;
        options->erosion = 0.0;
    }
}
