/* What the menus, buttons and keys do. */
#pragma once

#include "gui/window.h"

/* Adds the "win" actions, and a "set" action for each switch and choice among the settings. */
void sk_actions_add(SkWindow *window);
