#include "gui/locations.h"

#include "config.h"

/* Written by data/meson.build; it holds the path of the source tree's `data`. */
#define BUILD_MARK "skerry-source-folder"

/* How far below the top of the build folder a program may lie. */
#define BUILD_DEPTH 3

/* The build folder's `data`, or NULL in an installed program. */
static char *find_built_data(char **source)
{
    g_autofree char *path = g_file_read_link("/proc/self/exe", NULL);
    for (int depth = 0; path && depth < BUILD_DEPTH; depth++) {
        g_autofree char *below = path;
        path = g_path_get_dirname(below);
        g_autofree char *mark = g_build_filename(path, "data", BUILD_MARK, NULL);
        if (g_file_get_contents(mark, source, NULL, NULL))
            return g_path_get_dirname(mark);
    }
    return NULL;
}

char *sk_data_folder(void)
{
    char *source = NULL;
    g_autofree char *built = find_built_data(&source);
    return built ? g_strchomp(source) : g_strdup(SK_DATA_DIR "/skerry");
}

GSettings *sk_store_open(void)
{
    g_autofree char *source = NULL;
    g_autofree char *built = find_built_data(&source);
    /* GLib alone would miss a prefix that is not in XDG_DATA_DIRS. */
    g_autoptr(GSettingsSchemaSource) schemas = g_settings_schema_source_new_from_directory(
        built ? built : SK_DATA_DIR "/glib-2.0/schemas", NULL, FALSE, NULL);
    g_autoptr(GSettingsSchema) schema =
        schemas ? g_settings_schema_source_lookup(schemas, SK_APP_ID, FALSE) : NULL;
    return schema ? g_settings_new_full(schema, NULL, NULL) : NULL;
}
