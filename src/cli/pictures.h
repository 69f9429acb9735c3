#pragma once

#include "cli/arguments.h"

/* Carries out --output. It goes on past a bad model, printing each error and warning, and
 * returns whether all pictures were written. */
gboolean sk_write_pictures(const SkArguments *arguments);

/* "skerry: message" on standard error. */
void sk_print_message(const char *message);
