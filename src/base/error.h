/* Errors that bad input or the machine can cause. Our own bugs are assertions. */
#pragma once

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <stdint.h>

#define SK_ERROR (sk_error_quark())

typedef enum {
    SK_ERROR_FAILED, /* the machine would not: a file, memory, OpenGL */
    SK_ERROR_INPUT,  /* a file is malformed or past a limit */
    SK_ERROR_USAGE,  /* a flag or its value is wrong */
} SkError;

GQuark sk_error_quark(void);

/* "PATH:LINE: text", or "PATH: text" where line is 0. Always valid UTF-8. */
char *sk_message_at(const char *path, uint64_t line, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Sets an SK_ERROR_INPUT worded as by sk_message_at(), and returns FALSE. */
gboolean sk_fail_at(GError **error, const char *path, uint64_t line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Sets an SK_ERROR_FAILED "PATH: what errno means", and returns FALSE. */
gboolean sk_fail_errno(GError **error, const char *path, int errno_value);
