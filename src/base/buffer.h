/* An array that grows as far as the input says. Unlike a GArray it survives running out of memory.
 * Starts zeroed. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
    void *data;
    size_t size, capacity; /* in bytes */
    gboolean failed;       /* memory ran out at some time, so something is missing */
} SkBuffer;

#define sk_buffer_count(buffer, type) ((buffer)->size / sizeof(type))

/* Tries to raise the capacity to `capacity`. Failing changes nothing. */
gboolean sk_buffer_reserve(SkBuffer *buffer, size_t capacity);

/* The slow half of sk_buffer_extend(). */
gboolean sk_buffer_grow(SkBuffer *buffer, size_t extra);

/* Adds `size` uninitialised bytes, at least one, and returns them, or NULL. */
static inline void *sk_buffer_extend(SkBuffer *buffer, size_t size)
{
    if (G_UNLIKELY(size > buffer->capacity - buffer->size) && !sk_buffer_grow(buffer, size))
        return NULL;
    buffer->size += size;
    return (char *)buffer->data + buffer->size - size;
}

static inline void sk_buffer_append(SkBuffer *buffer, const void *bytes, size_t size)
{
    void *room = size > 0 ? sk_buffer_extend(buffer, size) : NULL;
    if (room)
        memcpy(room, bytes, size);
}

/* Lengthens the buffer to `size` with copies of `byte`. */
void sk_buffer_pad(SkBuffer *buffer, size_t size, int byte);

/* Hands over the content for g_free(), or NULL where there is none, and empties the buffer. */
void *sk_buffer_steal(SkBuffer *buffer);

void sk_buffer_clear(SkBuffer *buffer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SkBuffer, sk_buffer_clear)
