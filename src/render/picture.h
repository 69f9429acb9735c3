/* A picture of any size, drawn into memory a tile at a time. It keeps the renderer busy from
 * start to end, so a window uses a second one. The context must be current for every call. */
#pragma once

#include "render/renderer.h"

typedef struct SkPicture SkPicture;

SkPicture *sk_picture_new(SkRenderer *renderer, SkScene *scene, int width, int height,
                          GError **error);
void sk_picture_free(SkPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SkPicture, sk_picture_free)

/* As sk_renderer_step(). Afterwards, ask sk_renderer_check() whether all went well. */
gboolean sk_picture_step(SkPicture *picture);
float sk_picture_progress(const SkPicture *picture);

/* The picture's own; take a reference to keep it. */
SkImage *sk_picture_image(const SkPicture *picture);

/* All the steps at once. */
SkImage *sk_picture_draw(SkRenderer *renderer, SkScene *scene, int width, int height,
                         GError **error);
