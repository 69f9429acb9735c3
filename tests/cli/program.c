#include "program.h"

#include "support/scratch.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <sys/wait.h>

Outcome run_script(const char *script)
{
    g_autofree char *path = g_strconcat(g_test_get_filename(G_TEST_BUILT, "..", "src", NULL), ":",
                                        g_getenv("PATH"), NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
    environment = g_environ_unsetenv(environment, "DISPLAY");
    environment = g_environ_unsetenv(environment, "WAYLAND_DISPLAY");
    environment = g_environ_setenv(environment, "SAMPLES",
                                   g_test_get_filename(G_TEST_DIST, "..", "data", "samples", NULL), TRUE);
    const char *const argv[] = {"/bin/sh", "-ec", script, NULL};
    char *out = NULL, *err = NULL;
    int status = 0;
    g_assert_true(g_spawn_sync(sk_test_path("."), (char **)argv, environment, G_SPAWN_DEFAULT, NULL,
                               NULL, &out, &err, &status, NULL));
    g_test_queue_free(out);
    g_test_queue_free(err);
    g_test_message("%s: %s", script, err);
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -1, out, err};
}

const char *must_run(const char *script)
{
    const Outcome outcome = run_script(script);
    g_assert_cmpint(outcome.status, ==, 0);
    return outcome.out;
}

void must_fail(const char *script, int status, const char *message)
{
    const Outcome outcome = run_script(script);
    g_assert_cmpint(outcome.status, ==, status);
    g_assert_true(g_str_has_prefix(outcome.err, "skerry: "));
    g_assert_nonnull(strstr(outcome.err, message));
}

static GBytes *read_pixels(const char *name)
{
    g_autoptr(GdkPixbuf) picture = gdk_pixbuf_new_from_file(sk_test_path(name), NULL);
    g_assert_nonnull(picture);
    g_autoptr(GdkPixbuf) unpadded = gdk_pixbuf_add_alpha(picture, FALSE, 0, 0, 0);
    return gdk_pixbuf_read_pixel_bytes(unpadded);
}

gboolean same_pixels(const char *a, const char *b)
{
    g_autoptr(GBytes) first = read_pixels(a);
    g_autoptr(GBytes) second = read_pixels(b);
    return g_bytes_equal(first, second);
}
