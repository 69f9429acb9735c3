/* A program of its own, since the driver reads its version only once. */
#include "gui/driver.h"

static void test_view_says_so(Driver *driver)
{
    driver_start(driver, SK_SCENE_ROLL, NULL, "");
    const GError *error = gtk_gl_area_get_error(GTK_GL_AREA(driver->viewport));
    g_assert_nonnull(strstr(error->message, "3.3"));
    driver_drag(driver->viewport, GDK_BUTTON_PRIMARY, 0.5, 0.5, 0.6, 0.6);
    g_assert_cmpfloat(driver->options->distance, ==, 0.0);

    driver_choose(driver, "win.copy-image");
    WAIT_FOR(driver->problem);
    g_assert_cmpstr(driver->problem, ==, error->message);
}

int main(int argc, char **argv)
{
    g_setenv("MESA_GL_VERSION_OVERRIDE", "3.2", TRUE);
    driver_init(&argc, &argv);
    driver_add_test("/old-opengl/view-says-so", test_view_says_so);
    return g_test_run();
}
