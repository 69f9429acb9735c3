#include "render/frame.h"

/* Small enough that a software rasteriser keeps a step's triangles in the cache. */
#define WORK_PER_STEP 40000.0

void sk_frame_plan(SkFrame *frame, SkStepFunc run, int index, double work)
{
    const int slices = frame->quality.moving ? 1 : MAX((int)ceil(work / WORK_PER_STEP), 1);
    for (int slice = 0; slice < slices; slice++) {
        const SkStep step = {run, index, slice, slices};
        g_array_append_val(frame->steps, step);
    }
}

void sk_frame_aim(const SkFrame *frame)
{
    sk_framebuffer_aim(frame->framebuffer, &frame->targets->color, &frame->targets->depth, 0);
}

void sk_frame_use(const SkFrame *frame, const char *shader, SkVariant variant)
{
    if (frame->scene->style == SK_STYLE_MODERN)
        variant |= SK_WITH_MODERN;
    if (frame->quality.moving)
        variant |= SK_WITH_QUICK;
    if (frame->block.light_count <= SK_FEW_LIGHTS && frame->block.caster_count <= 1)
        variant |= SK_WITH_FEW_LIGHTS;
    sk_programs_use(frame->programs, shader, variant);
}

void sk_step_scissor(const SkStep *step)
{
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    const int bottom = viewport[3] * step->slice / step->slices;
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, bottom, viewport[2], viewport[3] * (step->slice + 1) / step->slices - bottom);
}

void sk_frame_fill(const SkFrame *frame)
{
    glBindVertexArray(frame->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

uint64_t sk_key_add(uint64_t key, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        key = (key ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u + 1;
    return key;
}
