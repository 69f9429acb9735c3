/* A folder for each test, removed when it ends. Needs sk_test_init(). */
#pragma once

#include <glib.h>

void sk_test_init(int *argc, char ***argv);

/* A path in the test's folder, valid until the test ends. */
const char *sk_test_path(const char *name);

/* Writes a file there, and any folders above it. A length of -1 means a string. */
const char *sk_test_write(const char *name, const void *bytes, gssize length);
