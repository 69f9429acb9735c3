#include "scratch.h"

#include "base/language.h"

#include <ftw.h>
#include <stdio.h>

/* Not GLib's isolated folders, which leak on purpose and would blind the leak checker. */
static char *test_folder;

void sk_test_init(int *argc, char ***argv)
{
    sk_language_init();
    g_test_init(argc, argv, NULL);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    return remove(path);
}

static void remove_folder(void *unused)
{
    g_assert_no_errno(nftw(test_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS));
    g_clear_pointer(&test_folder, g_free);
}

const char *sk_test_path(const char *name)
{
    if (!test_folder) {
        test_folder = g_dir_make_tmp("skerry-test-XXXXXX", NULL);
        g_test_queue_destroy(remove_folder, NULL);
    }
    char *path = g_build_filename(test_folder, name, NULL);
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
