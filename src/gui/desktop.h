/* The program as the desktop knows it. */
#pragma once

#include <gtk/gtk.h>

/* An application that, on starting up, sets its icon and style sheet. */
GtkApplication *sk_desktop_application_new(void);
