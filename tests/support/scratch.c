#include "scratch.h"

#include "base/language.h"

void sk_test_init(int *argc, char ***argv)
{
    sk_language_init();
    g_test_init(argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

const char *sk_test_path(const char *name)
{
    char *path = g_build_filename(g_get_home_dir(), name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
    g_test_queue_free(path);
    return path;
}

const char *sk_test_write(const char *name, const void *bytes, gssize length)
{
    const char *path = sk_test_path(name);
    g_autoptr(GError) error = NULL;
    g_file_set_contents_full(path, bytes, length, G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error);
    g_assert_no_error(error);
    return path;
}
