#include "base/error.h"

G_DEFINE_QUARK(sk_error, sk_error)

G_GNUC_PRINTF(3, 0)
static char *locate(const char *path, uint64_t line, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *message =
        line > 0 ? g_strdup_printf("%s:%" G_GUINT64_FORMAT ": %s", path, line, text)
                 : g_strdup_printf("%s: %s", path, text);
    return g_utf8_make_valid(message, -1);
}

char *sk_message_at(const char *path, uint64_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = locate(path, line, format, arguments);
    va_end(arguments);
    return message;
}

gboolean sk_fail_at(GError **error, const char *path, uint64_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = locate(path, line, format, arguments);
    va_end(arguments);
    g_set_error_literal(error, SK_ERROR, SK_ERROR_INPUT, message);
    return FALSE;
}

gboolean sk_fail_errno(GError **error, const char *path, int errno_value)
{
    g_autofree char *message = sk_message_at(path, 0, "%s", g_strerror(errno_value));
    g_set_error_literal(error, SK_ERROR, SK_ERROR_FAILED, message);
    return FALSE;
}
