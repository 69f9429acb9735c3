#include "base/buffer.h"

#include "base/memory.h"

gboolean sk_buffer_reserve(SkBuffer *buffer, size_t capacity)
{
    if (capacity <= buffer->capacity)
        return TRUE;
    void *data = sk_memory_has_room(capacity - buffer->capacity)
                     ? g_try_realloc(buffer->data, capacity)
                     : NULL;
    if (!data)
        return FALSE;
    sk_prefer_huge_pages(data, capacity);
    buffer->data = data;
    buffer->capacity = capacity;
    return TRUE;
}

gboolean sk_buffer_grow(SkBuffer *buffer, size_t extra)
{
    const size_t needed = buffer->size + extra;
    if (buffer->failed || needed < extra ||
        !sk_buffer_reserve(buffer, MAX(needed, buffer->capacity + buffer->capacity / 2 + 256)))
        buffer->failed = TRUE;
    return !buffer->failed;
}

void sk_buffer_pad(SkBuffer *buffer, size_t size, int byte)
{
    if (size <= buffer->size)
        return;
    const size_t extra = size - buffer->size;
    void *room = sk_buffer_extend(buffer, extra);
    if (room)
        memset(room, byte, extra);
}

void *sk_buffer_steal(SkBuffer *buffer)
{
    void *data = NULL;
    if (buffer->size > 0) {
        data = g_try_realloc(buffer->data, buffer->size);
        data = data ? data : buffer->data;
        buffer->data = NULL;
    }
    sk_buffer_clear(buffer);
    return data;
}

void sk_buffer_clear(SkBuffer *buffer)
{
    g_free(buffer->data);
    *buffer = (SkBuffer){0};
}
