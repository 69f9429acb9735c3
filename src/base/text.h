/* Lines and words of a text file, whatever its line ends and blanks. */
#pragma once

#include <glib.h>
#include <string.h>

/* Borrowed bytes in no particular encoding, not terminated. */
typedef struct {
    const char *at, *end;
} SkText;

static inline SkText sk_text(const char *string)
{
    return (SkText){string, string + strlen(string)};
}

static inline size_t sk_text_size(SkText text)
{
    return (size_t)(text.end - text.at);
}

static inline gboolean sk_is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

/* From a line's end, at `p`, to the next line's start. */
static inline const char *sk_skip_line_end(const char *p, const char *end)
{
    if (end - p >= 2 && p[0] == '\r' && p[1] == '\n')
        return p + 2;
    /* This is what a text-mode transfer makes of CR LF. */
    if (end - p >= 3 && p[0] == '\r' && p[1] == '\r' && p[2] == '\n')
        return p + 3;
    return p < end ? p + 1 : end;
}

/* Takes a line off `rest`, with its LF, CR LF or CR. FALSE where nothing is left. */
gboolean sk_text_line(SkText *rest, SkText *line);

/* The same, passing over empty lines and leaving out # comments. */
gboolean sk_text_data_line(SkText *rest, SkText *line);

/* Cuts off a line's # comment, and says whether more than blanks is left. */
gboolean sk_text_keep_data(SkText *line);

/* Takes a word off `rest`. Unicode spaces and byte-order marks are blanks too. */
gboolean sk_text_word(SkText *rest, SkText *word);

/* Takes the letters and underscores that `rest` starts with, after any blanks. */
SkText sk_text_keyword(SkText *rest);

/* Without blanks, or NUL padding, at either end. */
SkText sk_text_trim(SkText text);

/* Trimmed, and without quotation marks round the whole. */
SkText sk_text_unquote(SkText text);

/* What comes before the first `marker`, or all of it. */
SkText sk_text_before(SkText text, const char *marker);

static inline gboolean sk_text_holds(SkText text, const char *marker)
{
    return sk_text_before(text, marker).end < text.end;
}

/* What comes before a # that stands after a blank and before one, as names may hold a #. */
SkText sk_text_before_remark(SkText text);

/* In any letter case. */
gboolean sk_text_is(SkText text, const char *word);
gboolean sk_text_starts(SkText text, const char *prefix);

/* The place of `text` in a list that ends with NULL, in any letter case, or -1. */
int sk_text_find(SkText text, const char *const *words);

/* The same bytes as a string. */
char *sk_text_dup(SkText text);

/* Valid UTF-8 without control characters, cut to `limit` bytes, to show to the user. */
char *sk_text_show(SkText text, size_t limit);
