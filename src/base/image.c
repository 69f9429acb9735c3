#include "base/image.h"

#include "base/identity.h"
#include "base/memory.h"

SkImage *sk_image_new(uint32_t width, uint32_t height, GError **error)
{
    uint8_t *pixels = sk_alloc((size_t)width * height, 4, error);
    if (!pixels)
        return NULL;
    SkImage *image = g_atomic_rc_box_new(SkImage);
    *image =
        (SkImage){.id = sk_identity_next(), .width = width, .height = height, .pixels = pixels};
    return image;
}

SkImage *sk_image_ref(SkImage *image)
{
    return g_atomic_rc_box_acquire(image);
}

static void clear(void *data)
{
    g_free(((SkImage *)data)->pixels);
}

void sk_image_unref(SkImage *image)
{
    g_atomic_rc_box_release_full(image, clear);
}

void sk_image_classify_alpha(SkImage *image)
{
    size_t empty = 0, partial = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint8_t alpha = image->pixels[4 * i + 3];
        empty += alpha < 8;
        partial += alpha >= 8 && alpha < 248;
    }
    /* A cut-out's partial pixels are only the rim of its holes. */
    image->alpha = empty + partial == 0  ? SK_ALPHA_OPAQUE
                   : partial * 4 < empty ? SK_ALPHA_CUTOUT
                                         : SK_ALPHA_BLENDED;
}
