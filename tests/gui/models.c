#include "gui/models.h"

#include "support/scratch.h"

const char *models_box(const char *name)
{
    return sk_test_write(name,
                         "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nv 0 0 1\nv 2 0 1\nv 2 1 1\nv 0 1 1\n"
                         "o lid\nf 4 8 7 3\n"
                         "o tub\nf 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 1 5 8 4\nf 2 3 7 6\n",
                         -1);
}

const char *models_sheet(const char *name, int side)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int z = 0; z <= side; z++)
        for (int x = 0; x <= side; x++)
            g_string_append_printf(text, "v %d %d %d\n", 8 * x, (x * x + z * z) % 7, 8 * z);
    for (int z = 0; z < side; z++)
        for (int x = 0, a = z * (side + 1) + 1; x < side; x++, a++)
            g_string_append_printf(text, "f %d %d %d %d\n", a, a + side + 1, a + side + 2, a + 1);
    return sk_test_write(name, text->str, -1);
}

const char *models_view(const char *stem, int lights)
{
    g_autofree char *model = g_strconcat(stem, ".obj", NULL);
    g_autofree char *view = g_strconcat(stem, ".view", NULL);
    g_autoptr(GString) text = g_string_new("eye 4 3 5\nvat 1 0.5 0.5\nvup 0 1 0\nfovy 40\n"
                                           "dnear 1\ndfar 50\nviewport 0 0 400 300\n");
    for (int i = 0; i < lights; i++)
        g_string_append_printf(text, "light %d 6 4  0 0 0  0.4 0.3 0.2  0 0 0\n", i);
    models_box(model);
    return sk_test_write(view, text->str, -1);
}
