#include "gui/application.h"

int sk_application_run(const SkRequest *request)
{
    g_printerr("skerry: the window is not built yet\n");
    return 1;
}
