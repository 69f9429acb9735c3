/* Runs the built program, with no display, in the test's folder. */
#pragma once

#include <glib.h>

typedef struct {
    int status;
    const char *out, *err; /* valid until the test ends */
} Outcome;

/* A shell script, in which `skerry` is the program and $SAMPLES the folder of samples. */
Outcome run_script(const char *script);

/* The same, failing the test unless it succeeds. Returns what it printed. */
const char *must_run(const char *script);

/* Fails the test unless the script ends with this status and its errors hold this text. */
void must_fail(const char *script, int status, const char *message);

GBytes *read_pixels(const char *name, unsigned *width, unsigned *height);

/* Whether two PNG files in the test's folder have the same pixels. */
gboolean same_pixels(const char *a, const char *b);
