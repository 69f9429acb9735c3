/* A text file in chunks of whole lines. A chunk never ends after a backslash. */
#pragma once

#include "base/buffer.h"
#include "base/progress.h"
#include "base/source.h"
#include "base/text.h"

#define SK_MAX_LINE_MIB 256

size_t sk_chunk_count(const SkSource *source);

/* Gives the lines that start in chunk `index`, which may be none. They live in `storage`, and are
 * followed by a line feed and SK_TEXT_SLACK more bytes. */
gboolean sk_chunk_read(const SkSource *source, size_t index, SkBuffer *storage, SkText *text,
                       GError **error);

/* One line after another. Starts zeroed but for its first three fields. */
typedef struct {
    const SkSource *source;
    SkProgress *progress;
    gboolean quiet;  /* a side file: it may be cancelled, but reports no progress */
    uint64_t number; /* of the last line given, from 1 */
    GError *error;   /* why the lines ended early */
    size_t next_chunk;
    SkBuffer storage;
    SkText rest;
} SkLines;

/* The line is valid until the next call. */
gboolean sk_lines_next(SkLines *lines, SkText *line);

/* The next line that has more than blanks and a # comment, without the comment. */
gboolean sk_lines_next_data(SkLines *lines, SkText *line);

/* FALSE, with the error, where reading failed or was cancelled. */
gboolean sk_lines_check(SkLines *lines, GError **error);

/* Fails as sk_lines_check() does or, where that has nothing to say, at the last line given. */
gboolean sk_lines_fail(SkLines *lines, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

void sk_lines_clear(SkLines *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SkLines, sk_lines_clear)
