/* The table of formats that can be opened. */
#pragma once

#include <glib.h>

typedef enum {
    SK_ROLE_MODEL,
    SK_ROLE_VIEW,
    SK_ROLE_LIGHTS,
    SK_ROLE_SCENE,
} SkFormatRole;

typedef struct {
    const char *title;      /* untranslated */
    const char *endings[3]; /* lower case, with the dot; NULL after the last */
    SkFormatRole role;
} SkFormat;

/* NULL past the last. */
const SkFormat *sk_format_at(size_t index);

/* The format that the name's ending stands for, in any letter case, or NULL. */
const SkFormat *sk_format_for_name(const char *path);
