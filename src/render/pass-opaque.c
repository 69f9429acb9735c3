/* Opaque surfaces: deferred where lighting is costly, forward where it is not. */
#include "render/passes.h"

void sk_begin_opaque(const SkFrame *frame)
{
    glEnable(GL_DEPTH_TEST);
    for (guint i = 0; i < frame->scene->drawables->len; i++) {
        const SkDrawable *drawable = sk_scene_drawable(frame->scene, i);
        if (drawable->shows_edges || drawable->surface->primitive != SK_TRIANGLES ||
            drawable->kind == SK_KIND_MARKER) {
            glEnable(GL_POLYGON_OFFSET_FILL);
            glPolygonOffset(1.0f, 2.0f);
        }
    }
}

static void draw_surfaces(const SkFrame *frame, const SkStep *step, SkRoute route)
{
    const SkDraw draw = {
        .shader = "surface", .paint = SK_PAINT_SHADED, .routes = route, .step = step};
    sk_begin_opaque(frame);
    /* The stencil costs a software rasteriser a little for every triangle. */
    if (sk_draw_work(frame, SK_KIND_DECAL, SK_ROUTE_ANY) > 0.0)
        glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    for (guint i = 0; i < frame->scene->drawables->len; i++) {
        const SkDrawable *drawable = sk_scene_drawable(frame->scene, i);
        glStencilFunc(GL_ALWAYS, drawable->takes_decals ? SK_STENCIL_DECAL : 0, 0xff);
        if (drawable->kind == SK_KIND_SURFACE)
            sk_draw(frame, drawable, &draw);
    }
}

static void draw_geometry(SkFrame *frame, const SkStep *step)
{
    sk_framebuffer_aim(frame->framebuffer, &frame->targets->geometry, &frame->targets->depth, 0);
    /* Only the search for crevices reads pixels that nothing covers. */
    if (step->slice == 0 && (frame->effects & SK_WITH_OCCLUSION) && !frame->quality.moving)
        glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    draw_surfaces(frame, step, SK_ROUTE_DEFERRED);
}

static void light_geometry(SkFrame *frame, const SkStep *step)
{
    sk_frame_aim(frame);
    sk_step_scissor(step);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glDepthMask(GL_FALSE);
    sk_texture_bind(&frame->targets->geometry, SK_UNIT_SOURCE);
    sk_frame_use(frame, "deferred", frame->effects);
    sk_frame_fill(frame);
}

void sk_plan_deferred(SkFrame *frame)
{
    const double work = sk_draw_work(frame, SK_KIND_SURFACE, SK_ROUTE_DEFERRED);
    if (work == 0.0)
        return;
    sk_texture_shape(&frame->targets->geometry, GL_TEXTURE_2D, GL_RGBA32UI, frame->width,
                     frame->height, 1);
    sk_frame_plan(frame, draw_geometry, 0, work);
    sk_frame_plan(frame, light_geometry, 0, (frame->effects ? 3 : 1) * sk_frame_pixel_work(frame));
}

static void draw_forward(SkFrame *frame, const SkStep *step)
{
    sk_frame_aim(frame);
    draw_surfaces(frame, step, SK_ROUTE_FORWARD);
}

void sk_plan_forward(SkFrame *frame)
{
    const double work = sk_draw_work(frame, SK_KIND_SURFACE, SK_ROUTE_FORWARD);
    if (work > 0.0)
        sk_frame_plan(frame, draw_forward, 0, (frame->effects ? 3 : 1) * work);
}
