/* Each switch changes the picture, in each scene and style. */
#include "studio.h"

typedef struct {
    const char *sample, *flags, *style;
} Subject;

static SkImage *draw(const Subject *subject, const char *flags)
{
    return studio_draw("%s %s --style=%s --no-antialias --no-occlusion --no-shadow %s",
                       subject->sample ? studio_sample(subject->sample) : "", subject->flags,
                       subject->style, flags);
}

static void test_switches(const void *data)
{
    static const char *const pairs[][2] = {
        {"--shading=phong", "--shading=smooth"},
        {"--shading=phong", "--shading=flat"},
        {"--shading=smooth", "--shading=flat"},
        {"--shading=flat", "--shading=wireframe"},
        {"", "--no-lighting"},
        {"", "--lights=1:off"},
        {"", "--lights=1:#ff0000"},
        {"", "--shadow"},
        {"", "--occlusion"},
        {"", "--antialias"},
        {"", "--edges"},
        {"", "--orthographic"},
        {"--axes", "--no-axes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(SkImage) one = draw(data, pairs[i][0]);
        g_autoptr(SkImage) other = draw(data, pairs[i][1]);
        g_assert_cmpuint(studio_differing(one, other, 2), >=, 15);
    }
}

int main(int argc, char **argv)
{
    static const char *const names[] = {"model", "view", "island", "roll"};
    static const Subject subjects[] = {
        {"gear.stl", "--up=+Z --elevation=30 --shininess=30", "classic"},
        {"gear.stl", "--crease-angle=100", "modern"},
        {"shrine.view", "", "classic"},
        {"shrine.view", "", "modern"},
        {NULL, "5 3 --time-of-day=17", "classic"},
        {NULL, "5 3 --time-of-day=17", "modern"},
        {NULL, "--roll --sphere=8 --distance=8", "classic"},
        {NULL, "--roll --sphere=8 --distance=8", "modern"},
    };
    studio_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++) {
        g_autofree char *path = g_strdup_printf("/switches/%s/%s", names[i / 2], subjects[i].style);
        g_test_add_data_func(path, &subjects[i], test_switches);
    }
    return studio_run();
}
