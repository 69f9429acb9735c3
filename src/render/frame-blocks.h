/* The uniform blocks that every shader reads. */
#pragma once

#include "render/frame.h"

/* Fills in the frame's block from its scene, and uploads the lights, casters first. */
void sk_frame_blocks_begin(SkFrame *frame);

/* The light that casts the shadows of this slot, in world coordinates. */
SkLight sk_frame_caster(const SkFrame *frame, int slot);

/* Shifts the camera for a sample, and uploads the frame's block. */
void sk_frame_blocks_select_sample(SkFrame *frame, int sample);

/* The camera's rectangle of the whole picture: x, y, width and height in whole pixels. */
vec4s sk_frame_viewport(const SkFrame *frame);

/* Binds the blocks and baked textures, which another renderer may have displaced. */
void sk_frame_blocks_bind(const SkFrame *frame);
