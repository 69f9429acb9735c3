#pragma once

#include "base/image.h"
#include "base/vector.h"

/* Vertex colours multiply `diffuse`; the texture multiplies `diffuse` and `opacity`. */
typedef struct {
    char *name; /* UTF-8; NULL stands for "the file gives no material" */
    vec3s ambient, diffuse, specular, emission;
    float shininess, opacity, metallic;
    gboolean linear; /* the colours are linear light, as in glTF, not sRGB */
    gboolean unlit;
    SkImage *texture; /* sRGB; v = 0 is its bottom row, as in OBJ */
    vec2s uv_scale, uv_offset;
    gboolean clamp; /* instead of repeating */
} SkMaterial;

/* OpenGL's defaults, with no name. */
SkMaterial sk_material_default(void);
SkMaterial sk_material_copy(const SkMaterial *material);
void sk_material_clear(SkMaterial *material);
