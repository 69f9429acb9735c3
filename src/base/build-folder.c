#include "base/build-folder.h"

#include <glib.h>

/* How far below the top of the build folder a program may lie. */
#define BUILD_DEPTH 3

char *sk_build_folder(void)
{
    g_autofree char *path = g_file_read_link("/proc/self/exe", NULL);
    for (int depth = 0; path && depth < BUILD_DEPTH; depth++) {
        g_autofree char *below = path;
        path = g_path_get_dirname(below);
        g_autofree char *mark = g_build_filename(path, SK_BUILD_MARK, NULL);
        if (g_file_test(mark, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return NULL;
}
