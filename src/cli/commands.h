/* The commands that need no window. */
#pragma once

#include "cli/arguments.h"

gboolean sk_commands_wanted(const SkArguments *arguments);

/* Returns the exit status. */
int sk_commands_run(const SkArguments *arguments);

/* Prints the error, and returns the exit status that it calls for. */
int sk_report_error(const GError *error);
