#include "mesh/material.h"

SkMaterial sk_material_default(void)
{
    return (SkMaterial){
        .ambient = sk_grey(0.2f),
        .diffuse = sk_grey(0.8f),
        .opacity = 1.0f,
        .uv_scale = {{1.0f, 1.0f}},
    };
}

SkMaterial sk_material_copy(const SkMaterial *material)
{
    SkMaterial copy = *material;
    copy.name = g_strdup(material->name);
    copy.texture = material->texture ? sk_image_ref(material->texture) : NULL;
    return copy;
}

void sk_material_clear(SkMaterial *material)
{
    g_clear_pointer(&material->name, g_free);
    g_clear_pointer(&material->texture, sk_image_unref);
}
