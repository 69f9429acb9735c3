/* Terrain, water and sky, which light themselves from their maps and parameters. */
#include "render/passes.h"

static const char *const shaders[] = {
    [SK_KIND_TERRAIN] = "terrain",
    [SK_KIND_WATER] = "water",
    [SK_KIND_SKY] = "sky",
};

static void draw_landscape(SkFrame *frame, const SkStep *step)
{
    const SkDrawable *drawable = sk_scene_drawable(frame->scene, step->index);
    sk_frame_aim(frame);
    sk_begin_opaque(frame);
    sk_draw(frame, drawable,
            &(SkDraw){.shader = shaders[drawable->kind], .routes = SK_ROUTE_ANY, .step = step});
}

void sk_plan_landscape(SkFrame *frame)
{
    for (guint i = 0; i < frame->scene->drawables->len; i++) {
        const SkDrawable *drawable = sk_scene_drawable(frame->scene, i);
        const SkSurface *surface = sk_surface_within(drawable->surface, frame->quality.primitives);
        if (drawable->kind >= SK_KIND_TERRAIN)
            sk_frame_plan(frame, draw_landscape, (int)i, sk_surface_primitives(surface));
    }
}
