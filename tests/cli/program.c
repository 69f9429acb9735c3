#include "program.h"

#include "support/scratch.h"

#include <png.h>
#include <sys/wait.h>

Outcome run_script(const char *script)
{
    g_autofree char *path = g_strconcat(g_test_get_filename(G_TEST_BUILT, "..", "src", NULL), ":",
                                        g_getenv("PATH"), NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "PATH", path, TRUE);
    environment = g_environ_unsetenv(environment, "DISPLAY");
    environment = g_environ_unsetenv(environment, "WAYLAND_DISPLAY");
    environment =
        g_environ_setenv(environment, "SAMPLES",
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

GBytes *read_pixels(const char *name, unsigned *width, unsigned *height)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    g_assert_true(png_image_begin_read_from_file(&image, sk_test_path(name)));
    image.format = PNG_FORMAT_RGBA;
    *width = image.width;
    *height = image.height;
    const size_t size = (size_t)image.width * image.height * 4;
    void *pixels = g_malloc(size);
    g_assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    return g_bytes_new_take(pixels, size);
}

gboolean same_pixels(const char *a, const char *b)
{
    unsigned width, height;
    g_autoptr(GBytes) first = read_pixels(a, &width, &height);
    g_autoptr(GBytes) second = read_pixels(b, &width, &height);
    return g_bytes_equal(first, second);
}
