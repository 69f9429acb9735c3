#include "base/lines.h"

#include "base/digits.h"
#include "base/error.h"
#include "base/memory.h"

/* How far before a line's start its predecessor's backslash is looked for. */
#define LOOK_BACK ((size_t)128)
#define LOOK_AHEAD ((size_t)512)

size_t sk_chunk_count(const SkSource *source)
{
    return (source->size + sk_source_chunk_size() - 1) / sk_source_chunk_size();
}

/* Whether a chunk may start at text[at]. Both chunks that meet there must give the same answer. */
static gboolean may_start(const char *text, size_t at)
{
    if (text[at - 1] != '\n' && (text[at - 1] != '\r' || sk_is_line_end(text[at])))
        return FALSE;
    for (size_t back = 2; back <= MIN(at, LOOK_BACK); back++)
        if (!sk_ends_word(text[at - back]))
            return text[at - back] != '\\';
    return TRUE;
}

/* Adds up to `size` bytes to `storage`, which holds the file from `offset` on. */
static gboolean read_more(const SkSource *source, uint64_t offset, size_t size, SkBuffer *storage,
                          GError **error)
{
    const uint64_t from = offset + storage->size;
    size = MIN(size, source->size - from);
    char *room = sk_buffer_extend(storage, size + 1 + SK_TEXT_SLACK);
    if (!room)
        return sk_fail_memory(error);
    storage->size -= 1 + SK_TEXT_SLACK;
    return sk_source_read(source, from, room, size, error);
}

gboolean sk_chunk_read(const SkSource *source, size_t index, SkBuffer *storage, SkText *text,
                       GError **error)
{
    const uint64_t nominal = (uint64_t)index * sk_source_chunk_size();
    const uint64_t offset = nominal - MIN(nominal, LOOK_BACK);
    size_t begin = nominal - offset;
    size_t end = MIN(nominal + sk_source_chunk_size(), source->size) - offset;
    storage->size = 0;
    if (!read_more(source, offset, end + LOOK_AHEAD, storage, error))
        return FALSE;

    while (index > 0 && begin < end && !may_start(storage->data, begin))
        begin++;
    for (; begin < end && offset + end < source->size; end++) {
        if (end == storage->size && end >= (size_t)SK_MAX_LINE_MIB << 20)
            return sk_fail_at(error, source->path, 0, _("a line is longer than %d MiB"),
                              SK_MAX_LINE_MIB);
        if (end == storage->size && !read_more(source, offset, end / 4 + 1, storage, error))
            return FALSE;
        if (may_start(storage->data, end))
            break;
    }
    char *bytes = storage->data;
    memset(bytes + end, '\n', 1 + SK_TEXT_SLACK);
    *text = (SkText){bytes + begin, bytes + end};
    return TRUE;
}

gboolean sk_lines_next(SkLines *lines, SkText *line)
{
    while (!sk_text_line(&lines->rest, line)) {
        const size_t count = sk_chunk_count(lines->source);
        if (lines->next_chunk >= count || lines->error ||
            sk_progress_cancelled(lines->progress, &lines->error) ||
            !sk_chunk_read(lines->source, lines->next_chunk, &lines->storage, &lines->rest,
                           &lines->error))
            return FALSE;
        if (!lines->quiet)
            sk_progress_report(lines->progress, (float)lines->next_chunk / (float)count);
        lines->next_chunk++;
    }
    lines->number++;
    return TRUE;
}

gboolean sk_lines_next_data(SkLines *lines, SkText *line)
{
    while (sk_lines_next(lines, line))
        if (sk_text_keep_data(line))
            return TRUE;
    return FALSE;
}

gboolean sk_lines_check(SkLines *lines, GError **error)
{
    if (lines->error)
        g_propagate_error(error, g_error_copy(lines->error));
    return !lines->error;
}

gboolean sk_lines_fail(SkLines *lines, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return sk_lines_check(lines, error) &&
           sk_fail_at(error, lines->source->path, lines->number, "%s", text);
}

void sk_lines_clear(SkLines *lines)
{
    g_clear_error(&lines->error);
    sk_buffer_clear(&lines->storage);
}
