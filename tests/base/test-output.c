#include "base/error.h"
#include "base/output.h"
#include "support/scratch.h"

#include <unistd.h>

static void write_new(const char *path, gboolean commit)
{
    g_autoptr(SkOutput) output = sk_output_open(path, NULL);
    fputs("new", sk_output_stream(output));
    if (commit)
        g_assert_true(sk_output_commit(output, NULL));
}

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, expected);
}

static void test_abandoned(void)
{
    const char *path = sk_test_write("out/file", "old", -1);
    write_new(path, FALSE);
    assert_holds(path, "old");
    g_autoptr(GDir) folder = g_dir_open(sk_test_path("out"), 0, NULL);
    g_assert_cmpstr(g_dir_read_name(folder), ==, "file");
    g_assert_null(g_dir_read_name(folder));
}

static void test_through_link(void)
{
    const char *path = sk_test_write("file", "old", -1);
    g_assert_no_errno(symlink(path, sk_test_path("link")));
    write_new(sk_test_path("link"), TRUE);
    assert_holds(path, "new");
}

static void test_missing_folder(void)
{
    g_autofree char *path = g_build_filename(sk_test_path("absent"), "file", NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(sk_output_open(path, &error));
    g_assert_true(g_str_has_prefix(error->message, path));
}

int main(int argc, char **argv)
{
    sk_test_init(&argc, &argv);
    g_test_add_func("/output/abandoned-leaves-the-old-file", test_abandoned);
    g_test_add_func("/output/writes-through-a-link", test_through_link);
    g_test_add_func("/output/missing-folder-is-named", test_missing_folder);
    return g_test_run();
}
