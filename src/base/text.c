#include "base/text.h"

#define LATIN1_HARD_SPACE '\xa0'

gboolean sk_text_line(SkText *rest, SkText *line)
{
    if (rest->at == rest->end)
        return FALSE;
    const char *p = rest->at;
    while (p < rest->end && !sk_is_line_end(*p))
        p++;
    *line = (SkText){rest->at, p};
    rest->at = sk_skip_line_end(p, rest->end);
    return TRUE;
}

/* The size of the blank at `p`, or 0. */
static inline size_t blank_size(const char *p, const char *end)
{
    if ((signed char)*p > ' ')
        return 0;
    if ((signed char)*p >= 0)
        return *p == ' ' || (*p >= '\t' && *p <= '\r');
    const gunichar c = g_utf8_get_char_validated(p, end - p);
    if (!g_unichar_validate(c))
        return *p == LATIN1_HARD_SPACE;
    const gboolean blank = g_unichar_isspace(c) || g_unichar_type(c) == G_UNICODE_FORMAT;
    return blank ? (size_t)(g_utf8_next_char(p) - p) : 0;
}

static inline const char *skip_blanks(const char *p, const char *end)
{
    for (size_t size; p < end && (size = blank_size(p, end)) > 0;)
        p += size;
    return p;
}

static inline const char *skip_character(const char *p, const char *end)
{
    if ((signed char)*p >= 0 || !g_unichar_validate(g_utf8_get_char_validated(p, end - p)))
        return p + 1;
    return g_utf8_next_char(p);
}

gboolean sk_text_word(SkText *rest, SkText *word)
{
    const char *p = word->at = skip_blanks(rest->at, rest->end);
    while (p < rest->end && blank_size(p, rest->end) == 0)
        p = skip_character(p, rest->end);
    rest->at = word->end = p;
    return word->at < word->end;
}

gboolean sk_text_keep_data(SkText *line)
{
    *line = sk_text_before(*line, "#");
    return skip_blanks(line->at, line->end) < line->end;
}

gboolean sk_text_data_line(SkText *rest, SkText *line)
{
    while (sk_text_line(rest, line))
        if (sk_text_keep_data(line))
            return TRUE;
    return FALSE;
}

SkText sk_text_keyword(SkText *rest)
{
    const char *start = skip_blanks(rest->at, rest->end), *p = start;
    while (p < rest->end && (g_ascii_isalpha(*p) || *p == '_'))
        p++;
    rest->at = p;
    return (SkText){start, p};
}

SkText sk_text_trim(SkText text)
{
    while (text.end > text.at && (text.end[-1] == '\0' || text.end[-1] == ' '))
        text.end--;
    SkText trimmed, word;
    sk_text_word(&text, &trimmed);
    while (sk_text_word(&text, &word))
        trimmed.end = word.end;
    return trimmed;
}

SkText sk_text_unquote(SkText text)
{
    text = sk_text_trim(text);
    const size_t size = sk_text_size(text);
    if (size >= 2 && (*text.at == '"' || *text.at == '\'') &&
        memchr(text.at + 1, *text.at, size - 1) == text.end - 1)
        return (SkText){text.at + 1, text.end - 1};
    return text;
}

SkText sk_text_before(SkText text, const char *marker)
{
    const char *found = memmem(text.at, sk_text_size(text), marker, strlen(marker));
    return (SkText){text.at, found ? found : text.end};
}

SkText sk_text_before_remark(SkText text)
{
    SkText rest = text, word;
    while (sk_text_word(&rest, &word))
        if (sk_text_is(word, "#"))
            return (SkText){text.at, word.at};
    return text;
}

gboolean sk_text_starts(SkText text, const char *prefix)
{
    for (; *prefix; prefix++, text.at++)
        if (text.at == text.end ||
            (*text.at != *prefix && g_ascii_tolower(*text.at) != g_ascii_tolower(*prefix)))
            return FALSE;
    return TRUE;
}

gboolean sk_text_is(SkText text, const char *word)
{
    return sk_text_size(text) == strlen(word) && sk_text_starts(text, word);
}

int sk_text_find(SkText text, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (sk_text_is(text, words[i]))
            return i;
    return -1;
}

char *sk_text_dup(SkText text)
{
    return g_strndup(text.at ? text.at : "", sk_text_size(text));
}

char *sk_text_show(SkText text, size_t limit)
{
    char *shown = g_utf8_make_valid(text.at ? text.at : "", (gssize)MIN(sk_text_size(text), limit));
    for (char *p = shown; *p; p++)
        if (g_ascii_iscntrl(*p))
            *p = ' ';
    return shown;
}
